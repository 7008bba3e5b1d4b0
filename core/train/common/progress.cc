#include "core/train/common/progress.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace bridgerec {
namespace {

constexpr std::chrono::seconds kMinUpdateInterval{5};

std::string FormatDuration(double seconds) {
  return seconds < 120 ? std::format("{:.0f} s", std::ceil(seconds))
                       : std::format("{:.0f} min", seconds / 60);
}

}  // namespace

void Progress::StartRun(double total_cost) {
  total_cost_ = total_cost;
  previous_stages_cost_ = stage_cost_ = 0;
  start_time_ = Clock::now();
}

void Progress::BeginStage(std::string stage_name, double cost) {
  stage_name_ = std::move(stage_name);
  previous_stages_cost_ += std::exchange(stage_cost_, cost);
  PrintLine(previous_stages_cost_);
}

void Progress::UpdateStage(double fraction) {
  if (Clock::now() - last_print_time_ >= kMinUpdateInterval)
    PrintLine(previous_stages_cost_ + fraction * stage_cost_);
}

void Progress::PrintLine(double completed_cost) {
  last_print_time_ = Clock::now();
  if (!printer_) return;
  const double fraction = std::min(completed_cost / total_cost_, 1.0);
  const double elapsed_seconds =
      std::chrono::duration<double>(last_print_time_ - start_time_).count();
  const std::string remaining_time =
      fraction > 0 ? std::format(", about {} left",
                                 FormatDuration(elapsed_seconds * (1 - fraction) / fraction))
                   : "";
  printer_(std::format("[{:3.0f}%] {}{}", 100 * fraction, stage_name_, remaining_time));
}

}  // namespace bridgerec
