// A harness, built against a prepared project.
#pragma once

#include "prove/harness/failure.h"
#include "prove/trial/sites.h"
#include "target/project/project.h"

namespace lorimer::trial {

/// Thrown by whichever step shows that the harness is wrong.
struct Rejection : std::exception {
  explicit Rejection(harness::Failure why) : failure(std::move(why)) {}
  const char* what() const noexcept override { return failure.detail.c_str(); }

  harness::Failure failure;
};

[[noreturn]] inline void reject(harness::Reason reason, std::string detail, Strings suspects = {}) {
  throw Rejection({reason, std::move(detail), std::move(suspects)});
}

/// What the harness's source is called in every build, and so in every stack. In C++ a "c" follows.
inline constexpr std::string_view kHarnessFile = "harness.c";

class Target {
 public:
  /// Builds the probe: the harness under ASan, with its calls marked and without its detours. Throws a
  /// Rejection if it cannot.
  Target(const project::Layout& layout, std::string_view source, harness::Description description);

  const project::Layout& layout() const { return layout_; }
  const project::Project& project() const { return project_; }
  const harness::Description& description() const { return description_; }
  const std::vector<Site>& sites() const { return sites_; }
  const Path& folder() const { return folder_.path(); }
  Path source() const { return project::HarnessLayout{folder()}.source(description_.cxx); }
  Path probe() const { return folder_ / "probe"; }

  /// Builds a C file of folder() against one variant of the project, beside the run-time data.
  Path build(const Path& file, project::Variant variant, const Strings& flags, const std::string& name) const;

  /// The project function that the harness calls at this line or last before it. Empty if none.
  std::string function_at(int line) const;

 private:
  void run_compiler(const Strings& arguments) const;

  project::Layout layout_;
  project::Project project_;
  harness::Description description_;
  Scratch folder_;
  std::vector<Site> sites_;
};

}  // namespace lorimer::trial
