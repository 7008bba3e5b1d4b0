#include "tests/support/process/program.h"

#include <array>
#include <chrono>
#include <cmath>
#include <csignal>
#include <format>
#include <stdexcept>
#include <string_view>
#include <thread>
#include <utility>

#include <absl/status/status.h>
#include <absl/strings/str_split.h>
#include <arpa/inet.h>
#include <fcntl.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

constexpr const char* kStandardOutputFile = "stdout";
constexpr const char* kStandardErrorFile = "stderr";

// Returns a null-terminated array of pointers into `strings`.
std::vector<char*> MakeCStringArray(Arguments& strings) {
  std::vector<char*> pointers;
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::string WaitForOutputOrThrow(Program program) {
  const ProcessResult result = program.Wait();
  if (result.exit_code != 0) {
    throw std::runtime_error(
        std::format("exit code {}: {}", result.exit_code, result.standard_error));
  }
  return result.standard_output;
}

}  // namespace

Arguments operator+(Arguments first, const Arguments& second) {
  first.append_range(second);
  return first;
}

Program::Program(Arguments arguments, Arguments environment, const std::string& executable) {
  arguments.insert(arguments.begin(), executable);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO,
                                   (output_directory_ / kStandardOutputFile).c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO,
                                   (output_directory_ / kStandardErrorFile).c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  // Some processors need OpenBLAS's variables, and a sanitizer build needs its own.
  for (char** variable = environ; *variable != nullptr; ++variable) {
    for (const char* prefix : {"OPENBLAS_", "ASAN_", "LSAN_", "UBSAN_", "PATH="}) {
      if (std::string_view(*variable).starts_with(prefix)) environment.emplace_back(*variable);
    }
  }
  const int error_number =
      posix_spawn(&pid_, executable.c_str(), &actions, nullptr, MakeCStringArray(arguments).data(),
                  MakeCStringArray(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  ThrowIfError(absl::ErrnoToStatus(error_number, "cannot start " + executable));
}

Program::~Program() {
  if (pid_ == 0) return;
  SendSignal(SIGKILL);
  waitpid(pid_, nullptr, 0);
}

std::string Program::WaitForFirstLine() const {
  const std::string output_path = output_directory_ / kStandardOutputFile;
  if (!WaitUntil([&] { return ReadFileOrEmpty(output_path).contains('\n'); })) {
    throw std::runtime_error("timed out waiting for standard output; standard error: " +
                             ReadStandardError());
  }
  return SplitLines(ReadFileOrEmpty(output_path))[0];
}

std::string Program::ReadStandardError() const {
  return ReadFileOrEmpty(output_directory_ / kStandardErrorFile);
}

void Program::SendSignal(int signal_number) const {
  if (pid_ != 0) kill(pid_, signal_number);
}

ProcessResult Program::Wait() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return {.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
          .standard_output = ReadFileOrEmpty(output_directory_ / kStandardOutputFile),
          .standard_error = ReadStandardError()};
}

std::string RunProgram(Arguments arguments) {
  return WaitForOutputOrThrow(Program(std::move(arguments)));
}

std::string RunShell(const std::string& command) {
  return WaitForOutputOrThrow(Program({"-euo", "pipefail", "-c", command}, {}, "/bin/bash"));
}

std::string RunForStandardError(int expected_exit_code, Arguments arguments) {
  const ProcessResult result = Program(std::move(arguments)).Wait();
  EXPECT_EQ(result.exit_code, expected_exit_code) << result.standard_error;
  return result.standard_error;
}

std::vector<std::string> SplitLines(const std::string& text) {
  return absl::StrSplit(text, '\n', absl::SkipEmpty());
}

bool WaitUntil(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

ServerProcess::ServerProcess(const std::string& store_path, const Arguments& flags,
                             const std::string& listen_address)
    : Program(Arguments{"serve", "--store", store_path, "--listen", listen_address,
                        "--metrics-listen=127.0.0.1:0", "--json"} +
              flags) {
  const nlohmann::json startup_report = nlohmann::json::parse(WaitForFirstLine());
  address_ = startup_report.at("address");
  metrics_address_ = startup_report.at("metrics_address");
}

std::string ServerProcess::ScrapeMetrics() const {
  const int connection = socket(AF_INET, SOCK_STREAM, 0);
  const int port = std::stoi(metrics_address_.substr(metrics_address_.find(':') + 1));
  const sockaddr_in peer{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  EXPECT_EQ(connect(connection, reinterpret_cast<const sockaddr*>(&peer), sizeof peer), 0);
  const std::string request = "GET /metrics HTTP/1.0\r\n\r\n";
  EXPECT_EQ(write(connection, request.data(), request.size()), request.size());
  std::string response;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = read(connection, buffer.data(), buffer.size())) > 0;)
    response.append(buffer.data(), size);
  close(connection);
  return response;
}

double ServerProcess::GetMetric(const std::string& series) const {
  for (const std::string& line : SplitLines(ScrapeMetrics())) {
    if (line.starts_with(series + ' ')) return std::stod(line.substr(series.size()));
  }
  return NAN;
}

}  // namespace bridgerec
