// Contracts that a model or an agent proposes, one to a line. Each becomes the first hypothesis of its
// claim. Unlike a hint it removes no other, and nobody vouches for it.
#pragma once

#include "learn/contracts/api.h"
#include "learn/contracts/contract.h"

namespace lorimer::contracts {

/// "function.place: verb words", where the place is a parameter or `return`.
struct Suggestion {
  std::string function;
  std::string place;
  std::string verb;
  Strings words;

  std::string text() const;
  /// What its hypothesis is known by.
  std::string evidence() const;
};

/// None for a line of any other form.
std::optional<Suggestion> suggestion_in(const std::string& line);

/// Throws an Error that says why it cannot be meant, and then changes nothing.
void apply_suggestion(const Api& api, Contracts& contracts, const Suggestion& suggestion);

/// Whether its hypothesis is the one that stands. It must have been applied.
bool stands(const Api& api, const Contracts& contracts, const Suggestion& suggestion);

/// Holds those that were confirmed.
Path suggestions_in(const project::Layout& layout);

/// Applies those, and notes any that no longer fits the project. Returns their functions.
Strings apply_stored_suggestions(const project::Layout& layout, const Api& api, Contracts& contracts);

}  // namespace lorimer::contracts
