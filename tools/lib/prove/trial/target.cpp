#include "prove/trial/target.h"

#include "base/sandbox.h"
#include "prove/trial/detours.h"
#include "prove/trial/diagnostics.h"
#include "prove/trial/matching.h"
#include "prove/trial/runtime/chance.h"
#include "target/project/flags.h"

namespace lorimer::trial {
namespace {

using harness::Reason;
using project::Variant;

constexpr size_t kErrorsShown = 6;

/// What the linker sends to the probe instead.
constexpr std::string_view kWrapped =
    "main system popen posix_spawn posix_spawnp __sanitizer_cov_trace_switch "
    "__sanitizer_cov_trace_cmp1 __sanitizer_cov_trace_cmp2 __sanitizer_cov_trace_cmp4 "
    "__sanitizer_cov_trace_cmp8 __sanitizer_cov_trace_const_cmp1 __sanitizer_cov_trace_const_cmp2 "
    "__sanitizer_cov_trace_const_cmp4 __sanitizer_cov_trace_const_cmp8 " LORIMER_CHANCE;

Strings compile_flags(const project::Project& project, const Path& tree) {
  Strings flags = project::client_flags(project, tree);
  append(flags, project::base_flags());
  return flags;
}

}  // namespace

Target::Target(const project::Layout& layout, std::string_view source, harness::Description description)
    : layout_(layout), project_(project::load_project(layout)), description_(std::move(description)) {
  write_file(this->source(), without_detours(std::string(source)));
  const Path tree = layout_.tree(Variant::kAddress);
  for (const std::string& data : project_.runtime_data) {
    const Path real = fs::weakly_canonical(tree / data);
    fs::copy(real, folder_ / (tree / data / "").parent_path().filename(), fs::copy_options::recursive);
  }

  // The pattern makes a variable that was never set fail in the same way each time.
  Strings to_ir = compile_flags(project_, tree);
  append(to_ir,
         split("-O0 -fsanitize=address -fsanitize-address-use-after-scope -ftrivial-auto-var-init=pattern "
               "-Werror=implicit-function-declaration -Werror=int-conversion -fno-builtin "
               "-Xclang -disable-llvm-passes -S -emit-llvm -o plain.ll"));
  const std::string file = this->source().filename();
  to_ir.push_back(file);
  run_compiler(to_ir);
  Marked marked = mark_sites(read_file(folder_ / "plain.ll"), file);
  write_file(folder_ / "marked.ll", marked.ir);
  sites_ = std::move(marked.sites);
  match_sites(sites_, read_file(this->source()), description_);

  // The marked code gives feedback only from what the project's headers define.
  Strings flags = split("-O0 -fsanitize=address,fuzzer");
  for (const std::string& name : split(kWrapped)) flags.push_back("-Wl,--wrap=" + name);
  append(flags, {"-Wl,--whole-archive", resource("build/lib/liblorimer-probe.a"), "-Wl,--no-whole-archive"});
  build("marked.ll", Variant::kAddress, flags, probe().filename());
}

Path Target::build(const Path& file, Variant variant, const Strings& flags, const std::string& name) const {
  const Path tree = layout_.tree(variant);
  Strings arguments = compile_flags(project_, tree);
  append(arguments, {"-w", "-fuse-ld=lld", "-Wl,--threads=1,-O0,--build-id=none", "-o", name, file});
  append(arguments, flags);
  append(arguments, project::fixed_address_flags());
  project::Project linked = project_;
  linked.has_cxx |= description_.cxx;
  append(arguments, project::link_arguments(linked, tree));
  run_compiler(arguments);
  return folder_ / name;
}

std::string Target::function_at(int line) const {
  const Site* nearest = nullptr;
  for (const Site& site : sites_) {
    if (site.project && site.line <= line && (nearest == nullptr || site.line > nearest->line))
      nearest = &site;
  }
  return nearest == nullptr ? "" : nearest->function;
}

void Target::run_compiler(const Strings& arguments) const {
  Command command = {.arguments = {"clang", "-fno-caret-diagnostics"}, .deadline = 600};
  append(command.arguments, arguments);
  const Outcome outcome = with_strict_pointers(run(sandboxed(command, {folder()})), kHarnessFile);
  if (outcome.ok()) return;

  const bool linking = has_text(outcome.err, "linker command failed");
  harness::Failure failure = {.reason = linking ? Reason::kLinkError : Reason::kCompileError};
  const std::string place = source().filename().string() + ":";
  Strings errors;
  for (const std::string& line : lines_of(outcome.err)) {
    const bool is_error = has_text(line, "error: ") && !has_text(line, "linker command failed");
    if (is_error && errors.size() < kErrorsShown) errors.push_back(line);
    const std::string last_word = line.substr(line.rfind(' ') + 1);
    for (const harness::Call& call : description_.calls) {
      if (is_error && linking && call.function == last_word) add_once(failure.suspects, call.function);
    }
    if (!is_error || !line.starts_with(place)) continue;
    const int number = std::atoi(line.c_str() + place.size());
    const harness::Call* nearest = nullptr;
    for (const harness::Call& call : description_.calls) {
      if (call.line <= number && (nearest == nullptr || call.line > nearest->line)) nearest = &call;
    }
    if (nearest == nullptr || contains(failure.lines, nearest->line)) continue;
    failure.suspects.push_back(nearest->function);
    failure.lines.push_back(nearest->line);
  }
  if (errors.empty()) throw Error("clang failed on a harness:\n{}", last_lines(outcome.err, 10));
  failure.detail = join(errors, "\n");
  throw Rejection(std::move(failure));
}

}  // namespace lorimer::trial
