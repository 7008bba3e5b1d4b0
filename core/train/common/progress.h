#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bridgerec {

// Reports the current training stage and the estimated remaining time, and collects the training
// loss. Not thread-safe.
class Progress {
 public:
  // Receives one line without a newline, on the thread that reports progress.
  using Printer = std::function<void(std::string_view line)>;

  // Reports to `printer`, or nothing if it is empty.
  explicit Progress(Printer printer = {}) : printer_(std::move(printer)) {}

  // Starts the clock for a sequence of stages whose costs, in any one unit, sum to `total_cost`.
  void StartRun(double total_cost);

  // Ends the current stage, begins `stage_name` with `cost`, and prints a line.
  void BeginStage(std::string stage_name, double cost);

  // Reports that `fraction`, from 0 to 1, of the current stage is done. Prints a line if none was
  // printed in the last 5 seconds.
  void UpdateStage(double fraction);

  // Appends the `loss` of one training step to losses(), for a learning curve.
  void RecordLoss(double loss) { losses_.push_back(loss); }
  const std::vector<double>& losses() const { return losses_; }

 private:
  using Clock = std::chrono::steady_clock;

  void PrintLine(double completed_cost);

  Printer printer_;
  std::string stage_name_;
  std::vector<double> losses_;
  double total_cost_ = 1;
  double previous_stages_cost_ = 0;
  double stage_cost_ = 0;
  Clock::time_point start_time_;
  Clock::time_point last_print_time_;
};

}  // namespace bridgerec
