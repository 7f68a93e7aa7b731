#include "prove/trial/outputs.h"

#include "base/sandbox.h"
#include "prove/harness/routines.h"

namespace lorimer::trial {
namespace {

constexpr std::string_view kKeep = R"(
  static int kept;
  char name[32];
  snprintf(name, sizeof name, "outputs/%d", kept++);
  FILE *file = kept <= 400 && input.size <= 65536 ? fopen(name, "w") : NULL;
  if (file != NULL) fwrite(input.data, 1, input.size, file), fclose(file);
  return;
)";

}  // namespace

void keep_outputs(const Target& target, const Path& inputs, const Path& folder) {
  const std::string source = read_file(target.source());
  const std::string opening = harness::kUndoHead + " {";
  if (!has_text(source, opening)) return;
  write_file(target.folder() / "keeper.c", replace_all(source, opening, fmt::format("{}{}", opening, kKeep)));
  const Path keeper =
      target.build("keeper.c", project::Variant::kAddress, {"-fsanitize=address,fuzzer"}, "keeper");
  fs::create_directories(target.folder() / "outputs");
  run(sandboxed({.arguments = {keeper, "-runs=0", inputs}, .deadline = 120}, {target.folder()}));
  for (const Path& file : files_below(target.folder() / "outputs")) {
    const std::string bytes = read_file(file);
    if (!bytes.empty()) write_file(folder / fingerprint(bytes), bytes);
  }
}

seeds::Pool pool_for(const Target& target) {
  seeds::Pool pool;
  for (const std::string& id : target.description().encoders) {
    for (const Path& file : files_below(target.layout().harness(id).outputs()))
      pool.push_back({seeds::Kind::kEncoded, id, read_file(file)});
  }
  append(pool, seeds::load_pool(target.layout()));
  return pool;
}

}  // namespace lorimer::trial
