#include "ship/rescue/agent.h"

#include "base/letters.h"
#include "ship/rescue/aims.h"
#include "write/model/confinement.h"

namespace lorimer::rescue {
namespace {

constexpr uintmax_t kLargestFile = 1 << 20;
constexpr size_t kLongestName = 100;
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

std::string code_in(const Path& file) {
  if (file.empty()) return "";
  if (!fs::is_regular_file(file)) throw UsageError("{}: there is no such file", file.string());
  if (fs::file_size(file) > kLargestFile) throw UsageError("{}: it is larger than 1 MB", file.string());
  std::string code = replace_all(read_file(file), "\r\n", "\n");
  if (code.starts_with(kByteOrderMark)) code.erase(0, kByteOrderMark.size());
  if (has_text(code, std::string(1, '\0'))) throw UsageError("{}: it is not text in UTF-8", file.string());
  if (trim(code).empty()) throw UsageError("{}: it is empty", file.string());
  return code.ends_with('\n') ? code : code + "\n";
}

std::string name_of_file(const Path& file) {
  std::string name = file.stem().string().substr(0, kLongestName);
  std::ranges::replace_if(name, std::not_fn(is_word_letter), '_');
  return name.ends_with("_fuzzer") ? name.substr(0, name.rfind('_')) : name;
}

std::string proven_id(const report::Work& work, const std::string& wanted) {
  Strings ids;
  for (const report::TripletWork& one : work.triplets) {
    if (one.result.proven) ids.push_back(one.triplet.id);
  }
  if (ids.empty()) throw UsageError("a maker needs a harness, and none is proven; give HARNESS too");
  if (!wanted.empty() && !contains(ids, wanted))
    throw UsageError("FOR={}: expected one of: {}", wanted, join(ids, " "));
  return wanted.empty() ? ids.front() : wanted;
}

}  // namespace

Ruling rule_on_files(const project::Layout& layout, const Files& files, whole::Terms terms) {
  if (files.harness.empty() && files.maker.empty() && files.contracts.empty())
    throw UsageError("give HARNESS=file.c, MAKER=file.c, CONTRACTS=file.txt or several");
  model::require_sandbox();
  Offer offer = {.harness = {.code = code_in(files.harness),
                             .id = "added-" + name_of_file(files.harness),
                             .written_by = "another author"},
                 .maker = code_in(files.maker),
                 .contracts = contracts_in(code_in(files.contracts))};
  if (!files.contracts.empty() && offer.contracts.empty())
    throw UsageError("{}: it holds no contract", files.contracts.string());
  const report::Work work = present_work(layout);
  if (files.harness.empty() && !files.maker.empty()) offer.maker_for = proven_id(work, files.maker_for);
  return rule_on(work, contracts::Api(layout), offer, terms).ruling;
}

}  // namespace lorimer::rescue
