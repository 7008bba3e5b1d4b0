#include "cli/flags/flags.h"

#include <algorithm>
#include <cstdint>
#include <format>
#include <string_view>
#include <utility>

#include <CLI/CLI.hpp>
#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include "core/base/number_format.h"
#include "core/base/string_util.h"

namespace bridgerec {
namespace {

constexpr char kEscapeSuffix = '\x01';

std::string GetEnvironmentVariableName(const std::string& flag_name) {
  return "BRIDGEREC_" +
         absl::AsciiStrToUpper(absl::StrReplaceAll(flag_name.substr(2), {{"-", "_"}}));
}

std::string UnescapeArgument(std::string argument) {
  if (argument.ends_with(kEscapeSuffix)) argument.pop_back();
  return argument;
}

}  // namespace

Flags::Flag Flags::Flag::MarkRequired() {
  option_->required();
  return *this;
}

Flags::Flag Flags::Flag::RequireUtf8() {
  option_->check(
      [](const std::string& text) -> std::string { return IsUtf8(text) ? "" : "not UTF-8"; });
  return *this;
}

Flags::Flag Flags::Flag::RequireRange(double min_value, double max_value) {
  option_->check([=](const std::string& text) -> std::string {
    double value = 0;
    if (absl::SimpleAtod(text, &value) && value >= min_value && value <= max_value) return "";
    return std::format("{} is not a number from {} to {}", text, FormatShortestDecimal(min_value),
                       FormatShortestDecimal(max_value));
  });
  return *this;
}

Flags::Flag Flags::Flag::RequireOneOf(const std::vector<std::string>& choices) {
  option_->check(CLI::IsMember(choices));
  return *this;
}

Flags::Flag Flags::Flag::ExcludeFlag(Flag other) {
  if (flags_.IsOnCommandLine(*option_)) other.option_->envname("");
  if (flags_.IsOnCommandLine(*other.option_)) option_->envname("");
  option_->excludes(other.option_);
  return *this;
}

template <typename T>
Flags::Flag Flags::AddOption(const std::string& usage, T& variable, const std::string& help) {
  const auto [name, value_name] = std::pair<std::string, std::string>(absl::StrSplit(usage, ' '));
  CLI::Option* option = app_.add_option(name, variable, help);
  option->transform(UnescapeArgument);
  if (variable != T{}) option->capture_default_str();
  return {*this, option->type_name(value_name)->envname(GetEnvironmentVariableName(name))};
}

template Flags::Flag Flags::AddOption(const std::string&, std::string&, const std::string&);
template Flags::Flag Flags::AddOption(const std::string&, std::vector<std::string>&,
                                      const std::string&);
template Flags::Flag Flags::AddOption(const std::string&, std::vector<int>&, const std::string&);
template Flags::Flag Flags::AddOption(const std::string&, int&, const std::string&);
template Flags::Flag Flags::AddOption(const std::string&, uint64_t&, const std::string&);
template Flags::Flag Flags::AddOption(const std::string&, float&, const std::string&);
template Flags::Flag Flags::AddOption(const std::string&, double&, const std::string&);

Flags::Flag Flags::AddSwitch(const std::string& name, bool& variable, const std::string& help) {
  return {*this, app_.add_flag(name, variable, help)->envname(GetEnvironmentVariableName(name))};
}

void Flags::AddThreadsOption(int& variable) {
  AddOption("--threads N", variable, "Number of threads (default: one for each core)")
      .RequireRange(0, 1024);
}

void Flags::AddJsonSwitch(bool& variable) {
  AddSwitch("--json", variable, "Write the result as JSON");
}

void Flags::AddVersionArgument(std::string& variable, const std::string& help) {
  app_.add_option("VERSION,--model-version", variable, help)->type_name("NAME");
}

std::vector<std::string> Flags::EscapeArguments(std::span<char* const> arguments) {
  std::vector<std::string> escaped(arguments.rbegin(), arguments.rend() - 1);
  for (std::string& argument : escaped) {
    if (argument.ends_with(']')) argument += kEscapeSuffix;
  }
  return escaped;
}

bool Flags::IsOnCommandLine(const CLI::Option& option) const {
  return std::ranges::any_of(arguments_, [&](std::string_view argument) {
    return argument.substr(0, argument.find('=')) == option.get_name();
  });
}

}  // namespace bridgerec
