#pragma once

#include <cstdint>

namespace bridgerec {

// The remedies that errors of this library carry; see WithRemedy.
enum class PipelineRemedy : uint8_t {
  // Use the name of a domain in the IngestReport. No argument.
  kUseReportedDomain,
  // Complete the input, or set TrainPipelineOptions::force. No argument.
  kCompleteInputOrForce,
};

}  // namespace bridgerec
