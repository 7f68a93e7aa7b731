// The facts, with the indexes that every judgement about them needs.
#pragma once

#include "learn/flow/examples.h"
#include "learn/flow/objects.h"
#include "learn/flow/reach.h"

namespace lorimer::flow {

inline facts::Facts only_plain_functions(facts::Facts known) {
  std::erase_if(known.functions, [](const facts::Function& function) { return !function.target.empty(); });
  return known;
}

struct Api {
  explicit Api(facts::Facts known)
      : facts(only_plain_functions(std::move(known))), graph(facts), examples(facts), objects(facts) {}
  Api(const Api&) = delete;
  Api& operator=(const Api&) = delete;

  facts::Shape shape(const facts::Type& type) const { return facts.types.shape_of(type); }

  const facts::Facts facts;
  const CallGraph graph;
  const Examples examples;
  const Objects objects;
};

}  // namespace lorimer::flow
