#include <cstdint>
#include <cstdio>
#include <format>
#include <memory>
#include <print>
#include <ranges>
#include <string>
#include <vector>

#include "cli/commands/command.h"
#include "cli/flags/flags.h"
#include "cli/output/row_writer.h"
#include "core/base/status.h"
#include "core/synthetic/generator.h"

namespace bridgerec {
namespace {

class SampleCommand final : public Command {
 public:
  Help GetHelp() const override {
    return {"sample", "Generate a synthetic dataset", "bridgerec sample --out data --preset small"};
  }

  void DeclareFlags(Flags& flags) override {
    flags.AddOption("--out DIR", output_directory_, "Where to write NAME.csv for each domain")
        .MarkRequired();
    flags.AddOption("--preset NAME", preset_name_, "The domains and their sizes")
        .RequireOneOf(GetSamplePresets() | std::views::keys | std::ranges::to<std::vector>());
    flags.AddOption("--scale X", scale_, "Multiplies the numbers of users, items and events")
        .RequireRange(0.001, 100);
    flags.AddOption("--seed N", seed_, "Another seed gives another dataset").RequireRange(0, 1e19);
    flags.AddJsonSwitch(use_json_);
  }

  absl::Status Run() override {
    const SampleSpec spec = ScaleSampleSpec(GetSamplePresets().at(preset_name_), scale_);
    RETURN_IF_ERROR(WriteSampleDataset(spec, seed_, output_directory_));
    std::println(stderr, "Generated data: no user, item or rating in it is real.");
    ASSIGN_OR_RETURN(RowWriter writer, RowWriter::OpenStdout(use_json_, {"domain", "users", "items",
                                                                         "events", "file"}));
    for (const SampleDomain& domain : spec) {
      writer.WriteRow({domain.name, static_cast<int64_t>(domain.user_count),
                       static_cast<int64_t>(domain.item_count),
                       static_cast<int64_t>(domain.event_count),
                       std::format("{}/{}.csv", output_directory_, domain.name)});
    }
    return writer.Commit();
  }

 private:
  std::string output_directory_;
  std::string preset_name_ = "small";
  double scale_ = 1;
  uint64_t seed_ = 0;
  bool use_json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeSampleCommand() { return std::make_unique<SampleCommand>(); }

}  // namespace bridgerec
