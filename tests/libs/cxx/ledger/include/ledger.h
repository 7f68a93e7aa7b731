// Reads lines such as "rent -120 #home".
#pragma once

#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ledger {

enum class Dialect { kStrict, kLenient };

struct SyntaxError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Entry {
 public:
  Entry(std::string name, long amount, std::string tag);
  /// It lives as long as the entry.
  std::string_view name() const { return name_; }
  long amount() const { return amount_; }
  char initial() const;
  std::string summary() const;
  [[deprecated]] std::string label() const { return name_; }

 private:
  std::string name_;
  long amount_;
  std::string tag_;
};

class Auditor {
 public:
  virtual ~Auditor() = default;
  virtual bool debit(const Entry& entry) = 0;
  virtual void credit(const Entry& entry) = 0;
};

class Book {
 public:
  /// Throws SyntaxError.
  static std::unique_ptr<Book> read(std::string_view text, Dialect dialect = Dialect::kStrict);

  std::vector<Entry>::const_iterator begin() const { return entries_.begin(); }
  std::vector<Entry>::const_iterator end() const { return entries_.end(); }
  std::optional<Entry> largest() const;
  void audit(Auditor& auditor) const;
  int count(const std::function<bool(const Entry&)>& test) const;

 private:
  Book() = default;
  std::vector<Entry> entries_;
};

std::ostream& operator<<(std::ostream& stream, const Book& book);

}  // namespace ledger
