// What the project's own clients and wrapper macros show about calling each function.
#pragma once

#include "learn/facts/facts.h"

namespace lorimer::flow {

/// A public macro that is one call of a function.
struct Wrapper {
  const facts::Macro* macro = nullptr;
  std::string function;
  Strings arguments;

  /// Which of the macro's parameters is passed at this position; none if the macro supplies it.
  std::optional<size_t> parameter_at(size_t position) const;
};

class Examples {
 public:
  explicit Examples(const facts::Facts& facts);

  /// The macro that supplies this function's version or size arguments.
  const Wrapper* wrapper_of(const std::string& function) const;

  /// What callers pass at this position, as they write it, the commonest first.
  Strings arguments(const std::string& function, size_t position) const;

  /// The constants that callers pass to a variadic function before nothing but addresses, each with the
  /// number of those.
  std::map<std::string, size_t> selectors(const std::string& function) const;

  /// The public constants that clients put into fields of this name.
  Strings constants_for(const std::string& field) const;

  /// Whether some client calls the first function, and later one of the others.
  bool precedes(const std::string& function, const Strings& others) const;

  /// The clients, each call under its function's name even where a macro stood.
  const std::vector<facts::Client>& clients() const { return clients_; }

  /// The number of clients that call it.
  int popularity(const std::string& function) const;

 private:
  const facts::Facts& facts_;
  std::map<std::string, Wrapper> wrappers_;
  std::vector<facts::Client> clients_;
  std::map<std::pair<std::string, size_t>, std::map<std::string, int>> arguments_;
  std::map<std::string, int> popularity_;
};

}  // namespace lorimer::flow
