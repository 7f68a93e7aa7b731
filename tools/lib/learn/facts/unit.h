// What is in scope while one translation unit is read.
#pragma once

#include "learn/facts/declarations.h"
#include "learn/facts/preprocess.h"
#include "learn/facts/value_graph.h"

namespace lorimer::facts {

struct Global {
  /// Its name, or "file:name" for a static.
  std::string key;
  Type type;
  bool is_function = false;
};

struct Unit {
  const Preprocessed& source;
  Originals& originals;
  /// The public types and constants.
  const Facts& api;
  ValueGraph& graph;
  Types types;
  std::unordered_map<std::string, Global> globals;

  const std::string& file_of(Node node) const { return *source.places.at(node.row()).file; }

  /// The public constant that `node` was before preprocessing, found among the names on its line.
  std::string constant_name(Node node) const;
};

/// Adds a unit's functions and tables to the graph. Adds to `api` the count of its definitions, and the
/// `standard` types that it mentions.
void read_unit(const Preprocessed& source, const Types& standard, Originals& originals, Facts& api,
               ValueGraph& graph);

/// Copies a type from the standard ones, with all that it is made of, unless `types` has that name.
void adopt_type(const std::string& name, const Types& standard, Types& types);

}  // namespace lorimer::facts
