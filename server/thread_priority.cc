#include "server/thread_priority.h"

#include <utility>

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

namespace bridgerec {

void IncreaseNiceness(int increment) {
  // On Linux, niceness is an attribute of the thread.
  setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, gettid()) + increment);
}

void SetBatchScheduling(bool enabled) {
  thread_local bool is_enabled = false;
  const sched_param parameters{};
  if (std::exchange(is_enabled, enabled) != enabled)
    sched_setscheduler(0, enabled ? SCHED_BATCH : SCHED_OTHER, &parameters);
}

}  // namespace bridgerec
