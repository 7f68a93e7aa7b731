// Pages of words, which can be searched and printed.
#pragma once

#include <string>
#include <vector>

namespace folio {

class Text {
 public:
  /// How many words match. In a pattern, ? is any letter, * is any rest, and | divides alternatives.
  int search(const char* pattern) const;
  int weight(int otherwise = 0) const;
  size_t width(const char* gap = " ", int margin = 1) const;
  void note(int number);
  void note(double number);

 protected:
  std::vector<std::string> words_;
  int odd_notes_ = 0;
};

class Printer {
 public:
  void set_shouting(bool shouting) { shouting_ = shouting; }
  /// Only between two words.
  void insert(const char* remark);
  void word(const std::string& word);

 private:
  bool shouting_ = false;
  std::string printed_;
};

class Page : public Text {
 public:
  bool load(const char* data, size_t size);
  void print(Printer* printer) const;
  void clear();

 private:
  bool is_void_ = false;
};

}  // namespace folio
