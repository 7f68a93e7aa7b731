// A harness's inputs: a document followed by a trailer of choices.
#pragma once

#include <random>

#include "prove/harness/description.h"
#include "prove/harness/document.h"

namespace lorimer::trial {

class InputFormat {
 public:
  explicit InputFormat(const harness::Description& description)
      : trailer_(description.trailer), max_len_(description.max_len) {}

  size_t trailer_size() const { return trailer_; }
  std::string document(const std::string& input) const { return input.substr(0, split_point(input)); }
  std::string trailer(const std::string& input) const { return input.substr(split_point(input)); }
  bool has_choices(const std::string& input) const {
    return input.find_first_not_of('\0', split_point(input)) != std::string::npos;
  }

  /// An empty `trailer` means the defaults. The document is cut where the input would pass max_len.
  std::string input(std::string_view document, std::string trailer = "") const;

  /// Dense ones reach every case. Sparse ones try a few choices while the rest let the document through.
  std::string random_trailer(std::mt19937_64& random) const;

 private:
  size_t split_point(const std::string& input) const { return harness::document_of(input, trailer_).size(); }

  size_t trailer_;
  size_t max_len_;
};

/// Bytes that are the same for the same arguments, and no format's.
std::string noise(size_t size, unsigned variant);

/// Short documents that no project's author had in mind, the empty one first.
Strings junk();

}  // namespace lorimer::trial
