#pragma once

namespace bridgerec {

// Adds `increment`, from 0 to 19, to the calling thread's niceness, which lowers its share of a
// contended CPU. Ignores a failure.
void IncreaseNiceness(int increment);

// Sets the calling thread's policy to SCHED_BATCH if `enabled`, so that it does not preempt the
// running thread when it wakes, and otherwise back to SCHED_OTHER. Makes a system call only when
// the value changes, and ignores a failure.
void SetBatchScheduling(bool enabled);

}  // namespace bridgerec
