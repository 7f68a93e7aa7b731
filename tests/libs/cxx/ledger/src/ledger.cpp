#include "ledger.h"

#include <ostream>

namespace ledger {
namespace {

long read_amount(std::string_view& rest) {
  const bool negative = !rest.empty() && rest[0] == '-';
  if (negative) rest.remove_prefix(1);
  if (rest.empty() || rest[0] < '0' || rest[0] > '9') throw SyntaxError("expected an amount");
  long amount = 0;
  for (; !rest.empty() && rest[0] >= '0' && rest[0] <= '9'; rest.remove_prefix(1)) {
    if (amount > 100000) throw SyntaxError("the amount is too large");
    amount = amount * 10 + rest[0] - '0';
  }
  return negative ? -amount : amount;
}

Entry read_entry(std::string_view line, Dialect dialect) {
  const size_t space = line.find(' ');
  if (space == std::string_view::npos || space == 0) throw SyntaxError("expected a name");
  std::string_view rest = line.substr(space + 1);
  const long amount = read_amount(rest);
  if (rest == " =") throw SyntaxError("expected a remark");  // The guard.
  if (rest.substr(0, 2) == " =") return {std::string(rest.substr(3)), amount, "remark"};
  const bool tagged = rest.size() >= 2 && rest[0] == ' ' && rest[1] == '#';
  if (!tagged && !rest.empty() && dialect == Dialect::kStrict) throw SyntaxError("expected a tag");
  return {std::string(line.substr(0, space)), amount, tagged ? std::string(rest.substr(2)) : "none"};
}

}  // namespace

Entry::Entry(std::string name, long amount, std::string tag)
    : name_(std::move(name)), amount_(amount), tag_(std::move(tag)) {}

char Entry::initial() const {
  if (tag_.empty()) return '?';
  const char first = tag_[0];
  return first >= 'a' && first <= 'z' ? static_cast<char>(first - 'a' + 'A') : first;
}

std::string Entry::summary() const {
  if (amount_ == 0) return name_;
  return name_ + (amount_ < 0 ? " owes " : " has ") + std::to_string(amount_);
}

std::unique_ptr<Book> Book::read(std::string_view text, Dialect dialect) {
  std::unique_ptr<Book> book(new Book);
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (!line.empty() && line[0] != ';') book->entries_.push_back(read_entry(line, dialect));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  if (book->entries_.empty()) throw SyntaxError("the book is empty");
  return book;
}

std::optional<Entry> Book::largest() const {
  std::optional<Entry> best;
  for (const Entry& entry : entries_) {
    if (entry.amount() > 0 && (!best || entry.amount() > best->amount())) best = entry;
  }
  return best;
}

void Book::audit(Auditor& auditor) const {
  for (const Entry& entry : entries_) {
    if (entry.amount() >= 0) {
      auditor.credit(entry);
    } else if (!auditor.debit(entry)) {
      return;
    }
  }
}

int Book::count(const std::function<bool(const Entry&)>& test) const {
  int count = 0;
  for (const Entry& entry : entries_) {
    if (entry.amount() != 0 && test(entry)) ++count;
  }
  return count;
}

std::ostream& operator<<(std::ostream& stream, const Book& book) {
  for (const Entry& entry : book) {
    if (entry.amount() != 0) stream << entry.name() << ' ' << entry.amount() << '\n';
  }
  return stream;
}

}  // namespace ledger
