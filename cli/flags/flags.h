#pragma once

#include <chrono>
#include <span>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace bridgerec {

// The address that `serve` listens on and `health` checks, unless a flag gives another.
inline constexpr const char* kDefaultAddress = "127.0.0.1:50051";

// Converts the `seconds` of a flag to the nearest number of milliseconds.
inline std::chrono::milliseconds ToMilliseconds(double seconds) {
  return std::chrono::round<std::chrono::milliseconds>(std::chrono::duration<double>(seconds));
}

// Declares the flags of one subcommand. It hides CLI11, which takes longer to compile than any
// subcommand. Each flag --some-name can also be set by the environment variable
// BRIDGEREC_SOME_NAME. Every `variable` must outlive parsing. Not thread-safe.
class Flags {
 public:
  // A handle to a declared flag, valid as long as its Flags. Each method adds a constraint, whose
  // violation is a usage error, and returns the handle.
  class Flag {
   public:
    Flag(const Flags& flags, CLI::Option* option) : flags_(flags), option_(option) {}

    // Requires the flag to be given.
    Flag MarkRequired();

    // Requires each value to be valid UTF-8.
    Flag RequireUtf8();

    // Requires each value to be a number in [min_value, max_value].
    Flag RequireRange(double min_value, double max_value);

    // Requires each value to be one of `choices`.
    Flag RequireOneOf(const std::vector<std::string>& choices);

    // Forbids giving both this flag and `other`. If one of them is on the command line, the other's
    // environment variable is ignored.
    Flag ExcludeFlag(Flag other);

   private:
    const Flags& flags_;
    CLI::Option* option_;
  };

  // Declares flags on `app`. `arguments` is the program's argv. Both must outlive this object.
  Flags(CLI::App& app, std::span<char* const> arguments) : app_(app), arguments_(arguments) {}

  // Declares a flag that is parsed into `variable`, whose current value is the default. `usage` is
  // the flag and its value's name, such as "--store DIR". T is std::string, int, a vector of
  // either, uint64_t, float or double.
  template <typename T>
  Flag AddOption(const std::string& usage, T& variable, const std::string& help);

  // Declares the flag `name`, which takes no value and sets `variable`.
  Flag AddSwitch(const std::string& name, bool& variable, const std::string& help);

  // Declares --threads. A `variable` of 0 means one thread for each core.
  void AddThreadsOption(int& variable);

  // Declares --json.
  void AddJsonSwitch(bool& variable);

  // Declares a model version, given as the positional argument or with --model-version. No
  // environment variable sets it.
  void AddVersionArgument(std::string& variable, const std::string& help);

  // Returns `arguments` (argv) without the program name and reversed, as CLI::App::parse takes
  // them. CLI11 would split an id such as [a,b] as a list, so each argument that ends with a
  // bracket gets an escape suffix, which AddOption's flags remove.
  static std::vector<std::string> EscapeArguments(std::span<char* const> arguments);

 private:
  bool IsOnCommandLine(const CLI::Option& option) const;

  CLI::App& app_;
  std::span<char* const> arguments_;
};

}  // namespace bridgerec
