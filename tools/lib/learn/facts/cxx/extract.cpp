#include "learn/facts/cxx/extract.h"

#include "learn/facts/cxx/bodies.h"
#include "learn/facts/cxx/clients.h"
#include "learn/facts/cxx/declarations.h"
#include "learn/facts/cxx/exceptions.h"
#include "learn/facts/cxx/lowering.h"
#include "learn/facts/cxx/passing.h"
#include "learn/facts/cxx/traits.h"

namespace lorimer::facts::cxx {
namespace {

/// The options that decide what the compiler sees, with absolute paths.
Strings parse_flags(const Command& unit) {
  Strings flags = {"-x", "c++"};
  for (size_t index = 0; index < unit.arguments.size(); ++index) {
    const std::string& argument = unit.arguments[index];
    for (const std::string option : {"-I", "-isystem", "-iquote", "-include", "-D", "-U", "-std="}) {
      if (!argument.starts_with(option)) continue;
      const bool apart = argument == option && index + 1 < unit.arguments.size();
      const std::string value = apart ? unit.arguments[++index] : argument.substr(option.size());
      const bool is_path = lower(option).starts_with("-i") && fs::exists(unit.folder / value);
      flags.push_back(option + (is_path ? (unit.folder / value).string() : value));
    }
  }
  return flags;
}

void read_units(const std::vector<Command>& units, Bodies& bodies) {
  for (const Command& unit : units)
    bodies.read(ClangUnit(fmt::format("#include \"{}\"\n", unit.arguments.back()), parse_flags(unit)));
}

}  // namespace

Facts extract_api(const project::Project& project, const std::vector<Command>& units, Originals& originals,
                  std::map<std::string, Code> code) {
  Model model = {.facts = {.cxx = Cxx()}};
  Facts& facts = model.facts;
  for (const std::string& name :
       split("bool,char,signed char,unsigned char,short,unsigned short,int,unsigned int,"
             "long,unsigned long,long long,unsigned long long,float,double",
             ","))
    facts.types.sizes[name] = has_text(name, "long") || name == "double" ? 8
                              : has_text(name, "short")                  ? 2
                              : has_text(name, "char") || name == "bool" ? 1
                                                                         : 4;
  facts.types.typedefs["size_t"] = {"unsigned long"};

  Strings flags = {"-x", "c++", "-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION"};
  append(flags, project::client_flags(project, originals.tree()));
  std::string includes;
  for (const std::string& header : project.headers) includes += fmt::format("#include <{}>\n", header);
  Reader reader(project, originals, model);
  Bodies bodies(reader, originals);
  {
    const ClangUnit headers(includes, flags);
    read_declarations(headers, reader);
    bodies.read(headers);
  }
  read_clients(project, originals.tree(), flags, reader);
  ask_traits(includes, flags, reader);
  read_units(units, bodies);
  bodies.add_to(code);
  facts.code = std::move(code);
  facts.definitions = static_cast<int>(bodies.summaries.size());
  facts.cxx->exceptions = ordinary_exceptions(model, project.public_files, originals);
  return lowered(std::move(model));
}

std::set<std::string> add_implementation(const project::Project& project, const std::vector<Command>& units,
                                         Originals& originals, Facts& api,
                                         std::map<std::string, Code>& code) {
  Model model = {.facts = {.cxx = Cxx()}};
  Reader reader(project, originals, model);
  Bodies bodies(reader, originals);
  read_units(units, bodies);
  std::set<std::string> defined;
  for (Function& function : api.functions) {
    const auto summary = bodies.summaries.find(function.name);
    if (summary == bodies.summaries.end() || code.contains(function.name)) continue;
    defined.insert(function.name);
    function.file = summary->second.file;
    function.returns.allocated = summary->second.allocates;
    for (size_t i = 0; i < function.parameters.size(); ++i) {
      Parameter& parameter = function.parameters[i];
      parameter.uses = uses_by_type(parameter.type, api.types);
      parameter.output.allocated =
          summary->second.allocates && api.types.shape_of(parameter.type).pointers == 2;
      if (summary->second.deleted.contains(i)) parameter.uses.insert(Use::kFreed);
    }
  }
  // The C files know the header's inline functions better.
  std::map<std::string, Code> added;
  bodies.add_to(added);
  code.merge(added);
  return defined;
}

}  // namespace lorimer::facts::cxx
