#pragma once

#include <functional>
#include <string>
#include <vector>

#include <sys/types.h>

#include "tests/support/files.h"
#include "tests/support/paths.h"

namespace bridgerec {

using Arguments = std::vector<std::string>;

// Returns `first` followed by `second`.
Arguments operator+(Arguments first, const Arguments& second);

// The exit code and the output of a process that has terminated.
struct ProcessResult {
  int exit_code = 0;  // The negated signal number if a signal terminated the process.
  std::string standard_output;
  std::string standard_error;
};

// A child process whose output is captured. The destructor kills it unless Wait has been called.
class Program {
 public:
  // Starts `executable` with `arguments`, or throws. The environment is `environment`, each entry
  // NAME=VALUE, plus this process's PATH and its OpenBLAS and sanitizer variables.
  explicit Program(Arguments arguments, Arguments environment = {},
                   const std::string& executable = GetProgramPath());
  ~Program();

  // Returns the first line of standard output. Throws if none is written within a minute.
  std::string WaitForFirstLine() const;

  // Returns what the process has written to standard error so far.
  std::string ReadStandardError() const;

  // Sends the signal `signal_number`, unless Wait has been called.
  void SendSignal(int signal_number) const;

  // Blocks until the process terminates. Call it at most once.
  ProcessResult Wait();

  pid_t pid() const { return pid_; }

 private:
  TempDirectory output_directory_;
  pid_t pid_ = 0;
};

// Runs bridgerec with `arguments` and returns its standard output. Throws, which fails the test,
// if the exit code is not 0.
std::string RunProgram(Arguments arguments);

// Runs `command` in bash with -euo pipefail, and returns or throws like RunProgram.
std::string RunShell(const std::string& command);

// Runs bridgerec with `arguments`, expects `expected_exit_code`, and returns its standard error.
std::string RunForStandardError(int expected_exit_code, Arguments arguments);

// Returns the nonempty lines of `text`.
std::vector<std::string> SplitLines(const std::string& text);

// Polls `condition`, and returns true if it becomes true within a minute.
bool WaitUntil(const std::function<bool()>& condition);

// A `bridgerec serve` process on loopback.
class ServerProcess : public Program {
 public:
  // Serves `store_path` on `listen_address` with the additional `flags`, and metrics on a free
  // port. Returns once the server is listening, or throws.
  explicit ServerProcess(const std::string& store_path, const Arguments& flags = {},
                         const std::string& listen_address = "127.0.0.1:0");

  // Returns the HTTP response of /metrics.
  std::string ScrapeMetrics() const;

  // Returns the value of `series`, a metric name with its labels exactly as /metrics prints them.
  // Returns NaN if there is no such series.
  double GetMetric(const std::string& series) const;

  const std::string& address() const { return address_; }
  const std::string& metrics_address() const { return metrics_address_; }

 private:
  std::string address_;
  std::string metrics_address_;
};

}  // namespace bridgerec
