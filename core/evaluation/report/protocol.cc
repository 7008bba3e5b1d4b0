#include "core/evaluation/report/protocol.h"

#include <format>

#include "core/dataset/event.h"
#include "core/metrics/split.h"

namespace bridgerec {
namespace {

std::string FormatSplitKind(const EvaluationProtocol& protocol) {
  const SplitOptions& options = protocol.split_options;
  if (!options.cutoff_time)
    return std::format("{}% of shared users hidden", options.holdout_percent);
  std::string text = "split by time at " + FormatEventTime(*options.cutoff_time);
  if (protocol.untimed_event_count > 0) {
    text +=
        std::format(" ({} events without a time stay in training)", protocol.untimed_event_count);
  }
  return text;
}

}  // namespace

std::string FormatProtocol(const EvaluationResult& result) {
  const EvaluationProtocol& protocol = result.protocol;
  const SplitOptions& options = protocol.split_options;
  std::string text = FormatSplitKind(protocol);
  text += protocol.seed_count == 1 ? std::format(", seed {}", protocol.first_seed)
                                   : std::format(", seeds {}-{}", protocol.first_seed,
                                                 protocol.first_seed + protocol.seed_count - 1);
  if (options.max_history_length > 0)
    text += std::format(", histories cut to {}", options.max_history_length);
  if (options.max_shared_user_count > 0)
    text += std::format(", at most {} shared users in training", options.max_shared_user_count);
  if (options.warm_event_count > 0)
    text += std::format(", {} target items revealed", options.warm_event_count);
  if (options.exclude_test_users) text += ", test users absent from training";
  if (options.shuffle_sources) text += ", sources shuffled";
  for (const auto& [arm_index, user_count] : protocol.missing_users)
    text += std::format("; {} misses {} test users", result.arms[arm_index].name, user_count);
  return text;
}

}  // namespace bridgerec
