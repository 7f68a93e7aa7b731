#include "base/json.h"

namespace lorimer {

namespace {

constexpr uintmax_t kLargestFile = 1 << 30;
constexpr int kDeepestNesting = 200;

bool is_deeper(const Json& value, int levels) {
  return value.is_structured() &&
         (levels == 0 || std::any_of(value.begin(), value.end(),
                                     [&](const Json& inner) { return is_deeper(inner, levels - 1); }));
}

}  // namespace

std::string json_text(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json parse_json(std::string_view text) {
  return Json::parse(text);
}

Json try_json(std::string_view text) {
  return Json::parse(text, nullptr, /*allow_exceptions=*/false);
}

Json read_document(const Path& file) {
  if (fs::is_regular_file(file) && fs::file_size(file) > kLargestFile)
    throw Error("{}: larger than the limit of 1 GiB", file.string());
  Json document;
  try {
    document = Json::parse(std::string_view(read_file(file)), nullptr, true, /*ignore_comments=*/true);
  } catch (const Json::exception& error) {
    throw Error("{}: not valid JSON: {}", file.string(), error.what());
  }
  if (is_deeper(document, kDeepestNesting))
    throw Error("{}: nested deeper than the limit of {} levels", file.string(), kDeepestNesting);
  const auto format = document.find("format");
  if (format == document.end() || !format->is_number_integer()) {
    throw Error("{}: expected an object with an integer \"format\"", file.string());
  }
  if (*format > kFormat) {
    throw Error("{}: format {} is newer than this version reads ({}); upgrade Lorimer", file.string(),
                format->dump(), kFormat);
  }
  return document;
}

void write_document(const Path& file, Json document) {
  document["format"] = kFormat;
  write_output(file, json_text(document) + "\n");
}

bool is_blank(const Json& value) {
  if (value.is_string()) return value.get_ref<const std::string&>().empty();
  if (value.is_boolean()) return !value.get<bool>();
  return value.is_number() ? value == 0 : value.empty();
}

}  // namespace lorimer
