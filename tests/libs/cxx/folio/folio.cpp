#include "folio.h"

#include <cctype>
#include <cmath>

namespace folio {
namespace {

bool matches(const char* pattern, const std::string& word) {
  size_t at = 0;
  for (; *pattern != '\0' && *pattern != '|'; ++pattern, ++at) {
    if (*pattern == '*') return true;
    if (at == word.size()) return false;
    if (*pattern == '?') continue;
    if (*pattern != word[at]) return false;
  }
  return at == word.size();
}

}  // namespace

int Text::search(const char* pattern) const {
  std::vector<const char*> alternatives = {pattern};
  for (const char* letter = pattern; *letter != '\0'; ++letter) {
    if (*letter == '|') alternatives.push_back(letter + 1);
    if (*letter == '*' && letter[1] != '\0' && letter[1] != '|') return -1;
    if (*letter < ' ') return -2;
    if (*letter == ' ') return -3;
    if (*letter >= 'A' && *letter <= 'Z') return -4;
  }
  int count = 0;
  for (const std::string& word : words_) {
    for (const char* alternative : alternatives) count += matches(alternative, word) ? 1 : 0;
  }
  return count;
}

int Text::weight(int otherwise) const {
  if (words_.empty()) return otherwise;
  return words_[0].size() > 3 ? 2 : 1;
}

size_t Text::width(const char* gap, int margin) const {
  size_t all = margin > 1 ? 2 * margin : 0;
  for (const std::string& word : words_) all += (word + gap).size();
  return all;
}

void Text::note(int number) {
  if (number > 1000000) ++odd_notes_;
}

void Text::note(double number) {
  if (std::isnan(number)) --odd_notes_;
}

void Printer::insert(const char* remark) {
  for (; *remark != '\0'; ++remark) printed_ += *remark == '\n' ? ' ' : *remark;
}

void Printer::word(const std::string& word) {
  for (const char letter : word) {
    if (letter == '-') {
      printed_ += "--";
    } else if (letter >= '0' && letter <= '9') {
      printed_ += '#';
    } else if (letter == '\'') {
      printed_ += "\\'";
    } else if (shouting_) {
      printed_ += static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    } else {
      printed_ += letter;
    }
  }
  if (word.size() > 8) printed_ += '\n';
}

bool Page::load(const char* data, size_t size) {
  if (size < 2 || data[0] != 'P' || data[1] != ':') return false;
  words_.emplace_back();
  for (size_t i = 2; i < size; ++i) {
    if (data[i] == '\n') break;
    if (data[i] == '\\' && ++i == size) return false;
    if (data[i] == '\t') continue;
    if (data[i] == ' ') {
      words_.emplace_back();
    } else {
      words_.back() += data[i];
    }
  }
  return true;
}

void Page::print(Printer* printer) const {
  if (is_void_) return;
  for (const std::string& word : words_) {
    if (word.empty()) continue;
    if (word[0] == 't') printer->word("T");
    if (word.back() == 'n') printer->word("N");
    if (word.size() == 1) printer->word(".");
    if (word.size() == 2) printer->word(":");
    if (word.find('o') != std::string::npos) printer->word("O");
    printer->word(word);
  }
}

void Page::clear() {
  is_void_ = true;
}

}  // namespace folio
