#include "prove/coverage/export.h"

#include <utility>

#include "base/json.h"

namespace lorimer::coverage {
namespace {

// A large project's export has millions of numbers, so it is read as events instead of as a tree:
//   {"data": [{"files": [{"filename": ..., "segments": [[row], ...]}],
//              "functions": [{"name": ..., "count": ..., "filenames": [...], "regions": [[row], ...],
//                             "branches": [[row], ...]}]}]}
class Reader final : public nlohmann::json_sax<Json> {
 public:
  Export result;

  bool key(string_t& name) override {
    if (depth_ == kSectionDepth) in_functions_ = name == "functions";
    if (depth_ == kRecordDepth) field_ = name;
    return true;
  }

  bool string(string_t& text) override {
    if (depth_ != kRecordDepth) return true;
    if (field_ == "filename") file_.name = text;
    if (field_ == "filenames") function_.files.push_back(text);
    if (field_ == "name") function_.name = text;
    return true;
  }

  bool number_unsigned(number_unsigned_t number) override {
    row_.push_back(number);
    if (depth_ == kRecordDepth && field_ == "count") function_.executed = number > 0;
    return true;
  }

  bool start_object(size_t /*size*/) override {
    ++depth_;
    return true;
  }

  bool end_object() override {
    if (depth_-- != kRecordDepth) return true;
    if (!file_.name.empty()) result.files.push_back(std::move(file_));
    if (!function_.name.empty()) result.functions.push_back(std::move(function_));
    file_ = {};
    function_ = {};
    return true;
  }

  bool start_array(size_t /*size*/) override {
    row_.clear();
    return true;
  }

  bool end_array() override {
    if (depth_ == kRecordDepth && !row_.empty()) take_row();
    row_.clear();
    return true;
  }

  bool boolean(bool value) override { return number_unsigned(value ? 1 : 0); }
  bool number_integer(number_integer_t number) override { return number_unsigned(number); }
  bool number_float(number_float_t /*number*/, const string_t& /*text*/) override { return true; }
  bool null() override { return true; }
  bool binary(binary_t& /*bytes*/) override { return true; }

  bool parse_error(size_t /*at*/, const std::string& /*token*/, const Json::exception& error) override {
    throw Error("cannot read the output of llvm-cov: {}", error.what());
  }

 private:
  // In objects; arrays do not count.
  static constexpr int kSectionDepth = 2;
  static constexpr int kRecordDepth = 3;

  int at(size_t column) const { return static_cast<int>(row_.at(column)); }
  bool is_set(size_t column) const { return row_.at(column) != 0; }

  void take_row() {
    if (field_ == "segments") {
      file_.segments.push_back({.line = at(0),
                                .executed = is_set(2),
                                .has_count = is_set(3),
                                .starts_region = is_set(4),
                                .gap = is_set(5)});
    } else if (in_functions_ && field_ == "branches") {
      function_.branches.push_back({.place = {at(0), at(1), at(2), at(3)},
                                    .file = row_.at(6),
                                    .was_true = is_set(4),
                                    .was_false = is_set(5)});
    } else if (field_ == "regions" && at(5) == 0) {
      if (function_.first_line == 0) function_.first_line = at(0);
      function_.last_line = std::max(function_.last_line, at(2));
    }
  }

  int depth_ = 0;
  bool in_functions_ = false;
  std::string field_;
  std::vector<uint64_t> row_;
  FileRecord file_;
  FunctionRecord function_;
};

}  // namespace

Export parse_export(std::string_view text) {
  Reader reader;
  Json::sax_parse(text, &reader);
  return std::move(reader.result);
}

}  // namespace lorimer::coverage
