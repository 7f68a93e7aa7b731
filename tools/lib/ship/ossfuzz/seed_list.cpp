#include "ship/ossfuzz/seed_list.h"

#include <functional>

#include "prove/harness/document.h"

namespace lorimer::ossfuzz {
namespace {

constexpr size_t kBlock = 16;
constexpr size_t kPlacesOfOneBlock = 16;
/// Less is shorter to write out than to name.
constexpr size_t kShortestMatch = 48;
constexpr std::string_view kFewestZeros = {"\0\0\0\0", 4};

/// For printf's %b. A space at the end would not survive an editor.
std::string escaped(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    const bool plain = byte >= ' ' && byte <= '~' && byte != '\\';
    text += plain          ? std::string(1, static_cast<char>(byte))
            : byte == '\n' ? "\\n"
                           : fmt::format("\\x{:02x}", byte);
  }
  return text.ends_with(' ') ? text.substr(0, text.size() - 1) + "\\x20" : text;
}

void add_piece(Spelling& spelling, const std::string& piece) {
  spelling.line += (spelling.line.empty() ? "" : "\t") + piece;
}

void add_own(Spelling& spelling, std::string_view bytes) {
  while (!bytes.empty()) {
    const bool zeros = bytes.starts_with(kFewestZeros);
    const size_t length =
        std::min(bytes.size(), zeros ? bytes.find_first_not_of('\0') : bytes.find(kFewestZeros));
    const std::string piece =
        zeros ? fmt::format("zeros:{}", length) : "text:" + escaped(bytes.substr(0, length));
    add_piece(spelling, piece);
    spelling.own_size += piece.size();
    bytes.remove_prefix(length);
  }
}

bool is_in_sources(const seeds::Candidate& candidate) {
  const Path file = Path(candidate.origin).lexically_normal();
  return (candidate.kind == seeds::Kind::kSample || candidate.kind == seeds::Kind::kCutSample) &&
         !file.empty() && file.is_relative() && *file.begin() != "..";
}

}  // namespace

Speller::Speller(seeds::Pool pool) : samples_(std::move(pool)) {
  std::erase_if(samples_, std::not_fn(is_in_sources));
  for (const seeds::Candidate& sample : samples_) {
    const std::string_view bytes = sample.bytes;
    if (sample.kind == seeds::Kind::kSample) whole_.emplace(bytes, &sample);
    for (size_t at = 0; at + kBlock <= bytes.size(); at += kBlock) {
      std::vector<Match>& places = blocks_[bytes.substr(at, kBlock)];
      if (places.size() < kPlacesOfOneBlock) places.push_back({&sample, at});
    }
  }
}

Speller::Match Speller::match_around(std::string_view seed, size_t from, size_t at) const {
  const auto places = blocks_.find(seed.substr(at, kBlock));
  Match best;
  if (places == blocks_.end()) return best;
  for (Match match : places->second) {
    const std::string_view bytes = match.sample->bytes;
    match.in_seed = at;
    while (match.in_seed > from && match.in_sample > 0 &&
           seed[match.in_seed - 1] == bytes[match.in_sample - 1]) {
      --match.in_seed;
      --match.in_sample;
    }
    const std::string_view rest = seed.substr(match.in_seed);
    const std::string_view sample_rest = bytes.substr(match.in_sample);
    match.length = std::ranges::mismatch(rest, sample_rest).in1 - rest.begin();
    if (match.length > best.length) best = match;
  }
  return best;
}

Spelling Speller::spell(std::string_view seed, size_t trailer) const {
  const std::string_view document = harness::document_of(seed, trailer);
  Spelling spelling;
  size_t done = 0;
  if (const auto whole = whole_.find(document); whole != whole_.end()) {
    add_piece(spelling, "file:" + escaped(whole->second->origin));
    done = document.size();
  }
  for (size_t at = done; at + kBlock <= document.size(); at = std::max(at + 1, done)) {
    const Match match = match_around(document, done, at);
    if (match.length < kShortestMatch) continue;
    const std::string_view shared = document.substr(match.in_seed, match.length);
    if (shared.find_first_not_of('\0') == std::string_view::npos) {
      add_own(spelling, document.substr(done, match.in_seed + match.length - done));
    } else {
      add_own(spelling, document.substr(done, match.in_seed - done));
      add_piece(spelling,
                fmt::format("part:{}:{}:{}", match.in_sample, match.length, escaped(match.sample->origin)));
    }
    done = match.in_seed + match.length;
  }
  add_own(spelling, seed.substr(done));
  if (seed.empty()) spelling.line = "text:";
  return spelling;
}

SeedList load_seed_list(const Path& directory) {
  SeedList list;
  if (!fs::exists(directory / kSeedList)) return list;
  std::string target;
  for (const std::string& line : lines_of(read_file(directory / kSeedList))) {
    if (line.starts_with('[') && line.ends_with(']')) {
      target = line.substr(1, line.size() - 2);
    } else if (!line.empty() && !line.starts_with('#')) {
      list[target].push_back(line);
    }
  }
  return list;
}

std::string text_of(const SeedList& list) {
  std::string text = fmt::format("# One seed to a line. See {}.\n", kSeedScript);
  for (const auto& [target, lines] : list) {
    if (!lines.empty()) text += fmt::format("\n[{}]\n{}\n", target, join(lines, "\n"));
  }
  return text;
}

}  // namespace lorimer::ossfuzz
