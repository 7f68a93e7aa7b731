#include "base/table.h"

#include <fmt/core.h>

#include <cmath>

namespace lorimer {
namespace {

std::string one_line(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
  return text;
}

std::string markdown_row(const Strings& cells) {
  std::string line = "|";
  for (const std::string& cell : cells) line += fmt::format(" {} |", markdown_text(cell));
  return line + "\n";
}

std::string csv_row(Strings cells) {
  for (std::string& cell : cells) {
    // A spreadsheet would run a cell that starts like a formula.
    if (cell.find_first_of("=+-@\t\r") == 0) cell.insert(0, "'");
    if (cell.find_first_of(",\"\r\n") != std::string::npos)
      cell = fmt::format("\"{}\"", replace_all(cell, "\"", "\"\""));
  }
  return join(cells, ",") + "\r\n";
}

}  // namespace

bool Table::is_numeric(size_t column) const {
  return std::all_of(rows.begin(), rows.end(), [column](const Strings& row) {
    const std::string& cell = row.at(column);
    return cell.empty() || cell == kNoFigure || cell.find_first_of("0123456789<") == 0;
  });
}

std::string plain_text(const Table& table) {
  std::vector<Strings> rows = {table.header};
  append(rows, table.rows);
  Strings lines(rows.size());
  for (size_t column = 0; column < table.header.size(); ++column) {
    size_t width = 0;
    for (const Strings& row : rows) width = std::max(width, row.at(column).size());
    const bool numeric = table.is_numeric(column);
    for (size_t row = 0; row < rows.size(); ++row) {
      const std::string cell = one_line(rows[row][column]);
      lines[row] += numeric ? fmt::format("  {:>{}}", cell, width) : fmt::format("  {:<{}}", cell, width);
    }
  }
  std::string text = table.title + "\n";
  for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  return text;
}

std::string markdown(const Table& table) {
  std::string text = table.title.empty() ? "" : fmt::format("## {}\n\n", markdown_text(table.title));
  if (!table.note.empty()) text += markdown_text(table.note) + "\n\n";
  text += markdown_row(table.header) + "|";
  for (size_t column = 0; column < table.header.size(); ++column)
    text += table.is_numeric(column) ? "--:|" : "---|";
  text += "\n";
  for (const Strings& row : table.rows) text += markdown_row(row);
  return text;
}

std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char c : one_line(std::string(text))) {
    if (has_text("\\`*_[]<>|&~$", {&c, 1})) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string csv(const Table& table) {
  std::string text = csv_row(table.header);
  for (const Strings& row : table.rows) text += csv_row(row);
  return text;
}

std::string count_text(double count) {
  const long halves = std::lround(2 * count);
  std::string text = std::to_string(halves / 2);
  for (auto comma = std::ssize(text) - 3; comma > 0; comma -= 3) text.insert(comma, ",");
  return halves % 2 == 0 ? text : text + ".5";
}

std::string counted(long number, std::string_view noun) {
  const std::string_view plural = noun.ends_with('s') || noun.ends_with("ch") ? "es" : "s";
  return fmt::format("{} {}{}", count_text(number), noun, number == 1 ? "" : plural);
}

}  // namespace lorimer
