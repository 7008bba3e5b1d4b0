#pragma once

#include <memory>
#include <string>

#include <absl/status/status.h>

#include "cli/flags/flags.h"

namespace bridgerec {

// One subcommand. It writes results to standard output, and progress and warnings to standard
// error. The program calls the methods once each, in the order below, from one thread.
class Command {
 public:
  struct Help {
    std::string name;  // As typed: "train", or a group and a name such as "models list".
    std::string summary;
    std::string example;
  };

  virtual ~Command() = default;

  // Returns the subcommand's name and help texts.
  virtual Help GetHelp() const = 0;

  // Declares the subcommand's flags on `flags`, bound to members of this object.
  virtual void DeclareFlags(Flags& flags) = 0;

  // Checks the parsed flags against each other. An error makes the program exit with 2.
  virtual absl::Status ValidateFlags() { return absl::OkStatus(); }

  // Runs the subcommand. An error makes the program exit with 1.
  virtual absl::Status Run() = 0;
};

// Return a new instance of the subcommand that each names.
std::unique_ptr<Command> MakeTrainCommand();
std::unique_ptr<Command> MakeServeCommand();
std::unique_ptr<Command> MakeRecommendCommand();
std::unique_ptr<Command> MakeScoreCommand();
std::unique_ptr<Command> MakeSimilarCommand();
std::unique_ptr<Command> MakeEvaluateCommand();
std::unique_ptr<Command> MakeAssociationsCommand();
std::unique_ptr<Command> MakeCatalogCommand();
std::unique_ptr<Command> MakeModelsListCommand();
std::unique_ptr<Command> MakeModelsShowCommand();
std::unique_ptr<Command> MakeModelsVerifyCommand();
std::unique_ptr<Command> MakeModelsActivateCommand();
std::unique_ptr<Command> MakeModelsRollbackCommand();
std::unique_ptr<Command> MakeModelsPruneCommand();
std::unique_ptr<Command> MakeUsersShowCommand();
std::unique_ptr<Command> MakeUsersForgetCommand();
std::unique_ptr<Command> MakeHealthCommand();
std::unique_ptr<Command> MakeLoadCommand();
std::unique_ptr<Command> MakeSampleCommand();

}  // namespace bridgerec
