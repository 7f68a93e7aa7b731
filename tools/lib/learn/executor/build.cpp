#include "learn/executor/build.h"

#include "base/file_lock.h"
#include "base/sandbox.h"
#include "learn/executor/natives.h"
#include "learn/executor/symbols.h"
#include "prove/trial/runtime/chance.h"
#include "target/project/flags.h"

namespace lorimer::executor {
namespace {

/// Holds the fingerprint of all that went in, and then the names of the dropped thunks, a line each.
constexpr std::string_view kStamp = "built";

Path runtime() {
  return resource("build/lib/liblorimer-executor.a");
}

/// What follows each `lead` in the text, up to one of the `ends`.
Names words_after(std::string_view text, std::string_view lead, std::string_view ends) {
  Names words;
  for (size_t at = text.find(lead); at != std::string::npos; at = text.find(lead, at)) {
    at += lead.size();
    words.emplace(text.substr(at, text.find_first_of(ends, at) - at));
  }
  return words;
}

class Builder {
 public:
  Builder(const project::Layout& layout, const program::Typing& typing)
      : layout_(layout),
        project_(project::load_project(layout)),
        tree_(layout.tree(project::Variant::kAddress)),
        thunks_(thunks_for(project_, typing)) {
    for (const std::string& library : project_.libraries) archives_.push_back(tree_ / library);
  }

  std::vector<Thunk> build() {
    const FileLock lock(layout_.executor().string() + ".lock");
    lock.take();
    const Path stamp = layout_.executor() / kStamp;
    Strings lines = fs::exists(stamp) ? lines_of(read_file(stamp)) : Strings();
    if (const std::string key = ingredients(); lines.empty() || lines[0] != key) {
      const Scratch folder(layout_.scratch("executor"));
      make(folder.path());
      lines = {key};
      for (const Thunk& thunk : thunks_) {
        if (thunk.dropped) lines.push_back(thunk.name);
      }
      write_file(folder / kStamp, join(lines, "\n") + "\n");
      folder.commit(layout_.executor());
    }
    for (Thunk& thunk : thunks_) thunk.dropped = contains(lines, thunk.name);
    return thunks_;
  }

 private:
  std::string ingredients() const {
    std::string all = helpers_source(project_, thunks_) + project_source(project_, thunks_) +
                      (project_.is_cxx() ? natives_source(project_, thunks_) : "") + read_file(runtime()) +
                      join(project_flags(), " ") + join(link_flags(), " ") + join(project_.runtime_data, " ");
    for (const std::string& archive : archives_)
      all += fmt::format(" {} {}", fs::file_size(archive),
                         fs::last_write_time(archive).time_since_epoch().count());
    return fingerprint(all);
  }

  static Strings compile_flags(const std::string& file) {
    Strings flags = project::base_flags();
    append(flags, project::address_flags());
    append(flags, split("-c -O0 -g0 -fno-builtin -ferror-limit=0 -fno-caret-diagnostics -Wno-everything "
                        "-Werror=implicit-function-declaration"));
    flags.push_back(file);
    return flags;
  }

  /// What the headers define counts as the project's code.
  Strings project_flags() const {
    Strings flags = compile_flags(project_.is_cxx() ? "natives.cc" : "thunks.c");
    if (project_.is_cxx()) flags.emplace_back("-fsanitize-coverage-ignorelist=standard.txt");
    flags.emplace_back("-ffunction-sections");
    append(flags, project::client_flags(project_, tree_));
    flags.emplace_back("-fsanitize=fuzzer-no-link");
    return flags;
  }

  /// The project's code must come last: see lorimer_project_code.
  Strings link_flags() const {
    Strings flags = split(
        "-fsanitize=address -no-pie -fuse-ld=lld -o executor "
        "-Wl,--threads=1,--build-id=none,--strip-debug,--error-limit=0,--no-demangle "
        "-Wl,--allow-multiple-definition,-z,now");
    Strings wrapped = split("main _exit system popen posix_spawn posix_spawnp " LORIMER_CHANCE);
    append(wrapped, replaced_functions());
    for (const std::string& name : wrapped) flags.push_back("-Wl,--wrap=" + name);
    append(flags, {"-Wl,--whole-archive", "runtime.a", "-Wl,--no-whole-archive", "helpers.o", "thunks.o"});
    if (project_.is_cxx()) flags.emplace_back("natives.o");
    append(flags, project::link_arguments(project_, tree_));
    return flags;
  }

  static Command clang(const Path& folder, const Strings& flags) {
    Command command = {.arguments = {"clang"}, .deadline = 600};
    append(command.arguments, flags);
    return sandboxed(command, {folder});
  }

  void make(const Path& folder) {
    fs::copy(runtime(), folder / "runtime.a");
    write_file(folder / "helpers.c", helpers_source(project_, thunks_));
    run_checked(clang(folder, compile_flags("helpers.c")));
    for (;;) {
      write_file(folder / "thunks.c", project_source(project_, thunks_));
      if (project_.is_cxx()) write_natives(folder);
      const Outcome compiled = run(clang(folder, project_flags()));
      if (!compiled.ok() && drop_uncompiled(compiled.err)) continue;
      if (!compiled.ok())
        throw Error("the headers of {} do not compile:\n{}", project_.name, last_lines(compiled.err, 10));
      const Outcome linked = run(clang(folder, link_flags()));
      if (linked.ok()) break;
      if (drop_unlinked(linked.err, folder)) continue;
      // No thunk can be blamed. One that needs what is missing will fault.
      Strings flags = link_flags();
      flags.emplace_back("-Wl,--unresolved-symbols=ignore-all,-z,lazy");
      run_checked(clang(folder, flags));
      break;
    }
    for (const char* file : {"runtime.a", "helpers.o", "thunks.o", "natives.o"}) fs::remove(folder / file);
    for (const std::string& data : project_.runtime_data) {
      fs::copy(fs::weakly_canonical(tree_ / data), folder / (tree_ / data / "").parent_path().filename(),
               fs::copy_options::recursive);
    }
  }

  /// Then thunks.c holds only their table.
  void write_natives(const Path& folder) const {
    write_file(folder / "natives.cc", natives_source(project_, thunks_));
    write_file(folder / "standard.txt", kStandardFunctions);
    run_checked(clang(folder, compile_flags("thunks.c")));
  }

  template <class Test>
  bool drop_if(const Test& is_at_fault) {
    bool any = false;
    for (size_t index = 0; index < thunks_.size(); ++index) {
      Thunk& thunk = thunks_[index];
      if (!thunk.dropped && !thunk.is_helper && is_at_fault(thunk, index)) any = thunk.dropped = true;
    }
    return any;
  }

  bool drop_uncompiled(const std::string& errors) {
    const Names lines = words_after(errors, fmt::format("{}:", kThunkFile), ":");
    return drop_if([&](const Thunk&, size_t index) { return lines.contains(std::to_string(index + 1)); });
  }

  bool drop_unlinked(const std::string& errors, const Path& folder) {
    std::vector<Piece> pieces = members_of(archives_);
    append(pieces, sections_of(folder / (project_.is_cxx() ? "natives.o" : "thunks.o")));
    const Names missing = with_dependants(words_after(errors, "undefined symbol: ", "\n"), pieces);
    const Names referrers = words_after(errors, "thunks.o:(", ")");
    return drop_if([&](const Thunk& thunk, size_t index) {
      const std::string own = fmt::format("{}{}", kThunkPrefix, index);
      return missing.contains(thunk.symbol) || missing.contains(own) || referrers.contains(thunk.name) ||
             referrers.contains(own);
    });
  }

  const project::Layout& layout_;
  project::Project project_;
  Path tree_;
  std::vector<Thunk> thunks_;
  Strings archives_;
};

}  // namespace

std::vector<Thunk> build(const project::Layout& layout, const program::Typing& typing) {
  return Builder(layout, typing).build();
}

}  // namespace lorimer::executor
