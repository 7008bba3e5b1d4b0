#include <array>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <format>
#include <map>
#include <memory>
#include <print>
#include <ranges>
#include <span>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>
#include <absl/strings/str_replace.h>
#include <absl/synchronization/mutex.h>

#include "cli/commands/command.h"
#include "cli/flags/flags.h"
#include "cli/output/error_message.h"
#include "core/base/string_util.h"

namespace bridgerec {
namespace {

constexpr int kExitFailure = 1;
constexpr int kExitUsageError = 2;

// Prints `message` to standard error, and returns `exit_code`.
int ReportError(const std::string& message, int exit_code) {
  std::println(stderr, "bridgerec: {}", message);
  return exit_code;
}

// Returns the message for `error`. CLI11's own reports a missing flag before the misspelled one
// that causes it, and does not say where the valid choices are listed.
std::string FormatUsageError(const CLI::App& app, const CLI::ParseError& error) {
  const CLI::App* innermost = &app;
  std::string command_name = app.get_name();
  while (!innermost->get_subcommands().empty()) {
    innermost = innermost->get_subcommands().front();
    command_name += ' ' + innermost->get_name();
  }
  const std::string cause =
      app.remaining_size(true) > 0
          ? "did not expect " + JoinStrings(app.remaining(true), " ")
          : absl::StrReplaceAll(error.what(),
                                {{"INI was not able to parse", "--config: there is no flag"}});
  std::vector<std::string> subcommand_names;
  for (const CLI::App* subcommand : innermost->get_subcommands({})) {
    subcommand_names.push_back(subcommand->get_name());
  }
  if (subcommand_names.empty()) {
    return std::format("{}; `{} --help` lists the flags, which come last", cause, command_name);
  }
  return std::format("{}; after `{}` comes --help or one of: {}", cause, command_name,
                     JoinStrings(subcommand_names, ", "));
}

// Adds `commands` and their groups to `app`, and returns the parser of each command.
std::vector<CLI::App*> RegisterCommands(std::span<const std::unique_ptr<Command>> commands,
                                        std::span<char* const> arguments, CLI::App& app) {
  const std::map<std::string, CLI::App*> groups = {
      {"models",
       app.add_subcommand("models", "List, verify, activate, roll back and prune versions")},
      {"users", app.add_subcommand("users", "Show or erase the stored data of users")}};
  for (CLI::App* group : groups | std::views::values) group->require_subcommand(1);
  std::vector<CLI::App*> parsers;
  for (const std::unique_ptr<Command>& command : commands) {
    const Command::Help help = command->GetHelp();
    const size_t space_index = help.name.find(' ');
    const bool is_grouped = space_index != std::string::npos;
    CLI::App& parent = is_grouped ? *groups.at(help.name.substr(0, space_index)) : app;
    CLI::App* parser = parent.add_subcommand(
        is_grouped ? help.name.substr(space_index + 1) : help.name, help.summary);
    const std::string footer = "Example:\n  " + help.example;
    parser->footer(footer);
    if (is_grouped) parent.footer(footer);
    Flags flags(*parser, arguments);
    command->DeclareFlags(flags);
    parsers.push_back(parser);
  }
  return parsers;
}

// Runs `command`, whose flags have been parsed, and returns the exit code.
int RunCommand(Command& command) {
  if (const absl::Status status = command.ValidateFlags(); !status.ok()) {
    return ReportError(FormatError(status), kExitUsageError);
  }
  const absl::Status status = command.Run();
  return status.ok() ? 0 : ReportError(FormatError(status), kExitFailure);
}

int RunProgram(std::span<char* const> arguments) {
  // Debian's Abseil records every lock that gRPC takes, to detect deadlocks.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  CLI::App app("Recommends items in one domain from a user's events in other domains.",
               "bridgerec");
  app.set_version_flag("--version", "bridgerec " BRIDGEREC_VERSION);
  app.set_config("--config", "", "A TOML file of flags, with a [section] for each subcommand")
      ->type_name("FILE");
  app.allow_config_extras(CLI::config_extras_mode::error);
  app.require_subcommand(0, 1);
  app.fallthrough();

  const std::array commands = {
      MakeTrainCommand(),          MakeServeCommand(),        MakeRecommendCommand(),
      MakeScoreCommand(),          MakeSimilarCommand(),      MakeEvaluateCommand(),
      MakeAssociationsCommand(),   MakeCatalogCommand(),      MakeModelsListCommand(),
      MakeModelsShowCommand(),     MakeModelsVerifyCommand(), MakeModelsActivateCommand(),
      MakeModelsRollbackCommand(), MakeModelsPruneCommand(),  MakeUsersShowCommand(),
      MakeUsersForgetCommand(),    MakeHealthCommand(),       MakeLoadCommand(),
      MakeSampleCommand()};
  const std::vector<CLI::App*> parsers = RegisterCommands(commands, arguments, app);
  try {
    app.parse(Flags::EscapeArguments(arguments));
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);  // --help or --version.
    return ReportError(FormatUsageError(app, error), kExitUsageError);
  }

  for (const auto& [command, parser] : std::views::zip(commands, parsers)) {
    if (parser->parsed()) return RunCommand(*command);
  }
  std::print(stderr, "{}", app.help());
  return kExitUsageError;
}

}  // namespace
}  // namespace bridgerec

int main(int argc, char** argv) {
  try {
    return bridgerec::RunProgram(std::span(argv, argc));
  } catch (const std::exception& error) {
    // Not std::print, which can throw.
    std::fprintf(stderr, "bridgerec: %s\n", error.what());
    return bridgerec::kExitFailure;
  }
}
