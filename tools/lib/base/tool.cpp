#include "base/tool.h"

#include <boost/program_options.hpp>
#include <charconv>
#include <iostream>

#include "base/advice.h"
#include "base/error.h"

namespace lorimer {
namespace {

namespace po = boost::program_options;

std::string long_name(const Option& option) {
  return option.name.substr(0, option.name.find(','));
}

po::options_description describe(const Tool& tool) {
  po::options_description description("Options", 100);
  for (const Option& option : tool.options) {
    const std::string help =
        option.fallback.empty() ? option.help : fmt::format("{} (default: {})", option.help, option.fallback);
    if (option.kind == Option::kSwitch) {
      description.add_options()(option.name.c_str(), help.c_str());
    } else {
      description.add_options()(option.name.c_str(), po::value<Strings>(), help.c_str());
    }
  }
  description.add_options()("help,h", "show this text")("version", "show the version");
  return description;
}

/// The values by long name; operands stand under the empty name.
std::map<std::string, Strings> parse(const Tool& tool, int argc, char** argv) {
  const po::options_description description = describe(tool);
  const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
  std::map<std::string, Strings> values;
  try {
    for (const auto& given :
         po::command_line_parser(argc, argv).options(description).style(style).run().options) {
      values[given.string_key].push_back(given.value.empty() ? "" : given.value.front());
    }
  } catch (const po::error& error) {
    throw UsageError("{}", error.what());
  }
  return values;
}

Arguments complete(const Tool& tool, std::map<std::string, Strings> values) {
  for (const Option& option : tool.options) {
    Strings& given = values[long_name(option)];
    if (given.empty() && option.kind == Option::kRequired)
      throw UsageError("--{} is missing", long_name(option));
    if (given.empty() && !option.fallback.empty()) given.push_back(option.fallback);
  }
  const Strings& words = values[""];
  auto word = words.begin();
  for (const std::string& operand : tool.operands) {
    if (operand.ends_with("...")) {
      values[operand.substr(0, operand.size() - 3)].assign(word, words.end());
      word = words.end();
    } else if (word == words.end()) {
      throw UsageError("{} is missing", operand);
    } else {
      values[operand] = {*word++};
    }
  }
  if (word != words.end()) throw UsageError("unexpected argument \"{}\"", *word);
  return Arguments(std::move(values));
}

}  // namespace

long Arguments::number(const std::string& name) const {
  const std::string digits = trim(text(name));
  long value = 0;
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (failure != std::errc() || *end != '\0' || value < 0) {
    throw UsageError("{} takes a whole number, not \"{}\"", name, digits);
  }
  return value;
}

int Tool::run(int argc, char** argv, const std::function<void(const Arguments&)>& job) const {
  try {
    std::map<std::string, Strings> values = parse(*this, argc, argv);
    if (values.contains("help")) {
      std::cout << "Usage: " << name << " [options] " << join(operands, " ") << "\n\n"
                << summary << "\n\n"
                << describe(*this);
    } else if (values.contains("version")) {
      std::cout << name << " (Lorimer) " << LORIMER_VERSION << "\n";
    } else {
      job(complete(*this, std::move(values)));
    }
    if (std::fflush(stdout) != 0) throw Error("cannot write to standard output");
    return 0;
  } catch (const UsageError& error) {
    say("{}: {}\nTry: {}", name, error.what(), typed_help(argv[0]));
    return 2;
  } catch (const std::exception& error) {
    say("{}: {}", name, error.what());
    return 1;
  }
}

}  // namespace lorimer
