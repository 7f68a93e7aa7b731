#include "prove/retell/retell.h"

#include <climits>

#include "prove/retell/fair_copy.h"

namespace lorimer::retell {
namespace {

constexpr int kMostCuts = 20;

long bytes_lost(const std::string& report) {
  const size_t end = report.rfind(" byte(s) leaked");
  return end == kNowhere ? 0 : std::stol(report.substr(report.rfind(' ', end - 1)));
}

/// Leaves out the stretches that the fault does not need, many at a time.
class Shortener {
 public:
  Shortener(const Scene& scene, const Outline& outline, Transcript transcript)
      : scene_(scene), outline_(outline), transcript_(std::move(transcript)) {}

  std::string run() {
    if (!fails_without({})) return "";
    cut(stretches_within(0));
    return program_;
  }

 private:
  bool is_leak() const { return scene_.kind == "leak"; }

  bool fails_without(std::set<int> stretches) {
    stretches.insert(left_out_.begin(), left_out_.end());
    const std::string program =
        scene_.heading + fair_copy(outline_, transcript_, stretches, {scene_.in_cxx, is_leak()});
    if (program != program_) {
      const std::string report = scene_.report_on(program);
      // Without a release, any program might leak.
      if (!is_of_kind(report, scene_.kind) || !has_frame(report, scene_.function) ||
          bytes_lost(report) > lost_)
        return false;
      lost_ = bytes_lost(report);
    }
    program_ = program;
    left_out_ = stretches;
    return true;
  }

  /// Those right inside `outer`, or inside none for 0. One in which the run ended counts as not there.
  std::vector<int> stretches_within(int outer) const {
    const std::vector<int> unfinished = is_leak() ? std::vector<int>() : transcript_.lines.back().stretches;
    std::vector<int> found;
    for (const Transcript::Line& line : transcript_.lines) {
      // Without a piece of its input, any answer would be wrong.
      if (scene_.kind == "wrong-answer" && (unfinished.empty() || contains(line.stretches, unfinished[0])))
        continue;
      std::vector<int> around = {0};
      std::ranges::copy_if(line.stretches, std::back_inserter(around),
                           [&](int one) { return !contains(unfinished, one); });
      const auto place = std::ranges::find(around, outer);
      if (line.acts && around.end() - place > 1) add_once(found, place[1]);
    }
    return found;
  }

  void cut(const std::vector<int>& stretches) {
    if (stretches.empty() || ++cuts_ > kMostCuts || fails_without({stretches.begin(), stretches.end()}))
      return;
    if (stretches.size() == 1) return cut(stretches_within(stretches[0]));
    const auto middle = stretches.begin() + std::ssize(stretches) / 2;
    cut({middle, stretches.end()});
    cut({stretches.begin(), middle});
  }

  const Scene& scene_;
  const Outline& outline_;
  const Transcript transcript_;
  std::set<int> left_out_;
  std::string program_;
  long lost_ = LONG_MAX;
  int cuts_ = 0;
};

Strings words_in(const Transcript& transcript) {
  Strings words;
  for (const Transcript::Line& line : transcript.lines) {
    for (const Token& token : tokens_of(line.text)) {
      if (token.text.starts_with('"')) add_once(words, token.text.substr(1, token.text.size() - 2));
    }
  }
  return words;
}

}  // namespace

Retelling retell(const Scene& scene) {
  try {
    const Outline outline(scene.harness);
    const Narrator narrator(outline);
    const std::string report =
        scene.report_on(scene.heading + narrator.copy() + main_for(scene.input.whole, kEntryPoint));
    if (!is_of_kind(report, scene.kind) || !fs::exists(scene.folder / kNarrationFile)) return {};
    const Transcript transcript = transcript_of(
        outline, narrator.events_in(read_file(scene.folder / kNarrationFile)), scene.input, scene.in_cxx);
    return {Shortener(scene, outline, transcript).run(), words_in(transcript)};
  } catch (const std::logic_error&) {
    // An edited harness may hold anything, and what cannot be followed is cut down instead.
    return {};
  }
}

bool is_of_kind(const std::string& report, const std::string& kind) {
  return has_text(lower(report), lower(kind));
}

bool has_frame(const std::string& report, const std::string& function) {
  return function.empty() || has_text(report, " in " + function + " ") ||
         has_text(report, " in " + function + "(");
}

}  // namespace lorimer::retell
