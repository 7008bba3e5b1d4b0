#include <csignal>
#include <filesystem>
#include <format>
#include <string>
#include <utility>

#include <absl/status/status.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "client/client.h"
#include "tests/e2e/trained_store.h"
#include "tests/support/files.h"
#include "tests/support/process/program.h"
#include "tests/support/requests.h"

namespace bridgerec {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using enum absl::StatusCode;

// Calls Recommend on a new connection with `token`, and returns the status code.
absl::StatusCode CallRecommend(ClientOptions options, const std::string& token = "") {
  options.token = token;
  v1::RecommendResponse response;
  return Client(options).Recommend(MakeRequest("customer-1"), response).code();
}

// Calls ReloadModel on a new connection with `token`, and returns the status code.
absl::StatusCode CallReloadModel(ClientOptions options, const std::string& token) {
  options.token = token;
  v1::ReloadModelResponse response;
  return Client(options).ReloadModel(response).code();
}

bool WaitForCredentialsProblem(const ServerProcess& server) {
  return WaitUntil([&] { return server.GetMetric("bridgerec_credentials_problem") == 1; });
}

class SecurityTest : public TrainedStoreTest {
 protected:
  // Writes the self-signed certificate `name`.pem and its key `name`.key.
  void GenerateCertificate(const std::string& name) const {
    RunShell(std::format(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={1} "
        "-addext subjectAltName=IP:127.0.0.1 -keyout {0}.key -out {0}.pem",
        temp_directory_ / name, name));
  }

  std::string ReadTempFile(const std::string& name) const {
    return ReadFileOrEmpty(temp_directory_ / name);
  }

  // Returns options for calling `server` over TLS that trust only `certificate_name`.pem.
  ClientOptions MakeTlsOptions(const ServerProcess& server,
                               const std::string& certificate_name) const {
    ClientOptions options = MakeLongTimeoutOptions(server.address());
    options.tls = true;
    options.root_certificates = ReadTempFile(certificate_name + ".pem");
    return options;
  }
};

TEST_F(SecurityTest, RequiresTokensAndRotatesThem) {
  const std::string token_file =
      temp_directory_.WriteFile("tokens", "# storefronts\r\nold-secret\r\n\r\n");
  const std::string admin_token_file = temp_directory_.WriteFile("admins", "admin-secret\n");
  ServerProcess server(store_path_,
                       {"--token-file", token_file, "--admin-token-file", admin_token_file});
  const ClientOptions options = MakeLongTimeoutOptions(server.address());
  EXPECT_EQ(CallRecommend(options), kUnauthenticated);
  EXPECT_EQ(CallRecommend(options, "old-secre"), kUnauthenticated);
  EXPECT_EQ(CallRecommend(options, "old-secret"), kOk);
  EXPECT_EQ(CallReloadModel(options, ""), kUnauthenticated);
  EXPECT_EQ(CallReloadModel(options, "old-secret"), kPermissionDenied);
  RunProgram({"health", "--server", server.address()});
  RunProgram({"models", "activate", "--store", store_path_, "--wait", server.address(),
              "--admin-token-file", admin_token_file});
  RunProgram({"recommend", "--server", server.address(), "--token-file", token_file,
              "--target=music", "--user=customer-77"});

  temp_directory_.WriteFile("tokens", "new-secret\n");
  EXPECT_TRUE(WaitUntil([&] { return CallRecommend(options, "new-secret") == kOk; }));
  EXPECT_EQ(CallRecommend(options, "old-secret"), kUnauthenticated);
  Client client(options);
  client.SetToken("new-secret");
  EXPECT_EQ(RecommendOrThrow(client, MakeRequest("customer-1")).items_size(), 10);
  std::filesystem::remove(token_file);
  EXPECT_TRUE(WaitForCredentialsProblem(server));
  EXPECT_EQ(CallRecommend(options, "new-secret"), kOk);
  EXPECT_EQ(CallRecommend(options), kUnauthenticated);

  const std::string metrics = server.ScrapeMetrics();
  server.SendSignal(SIGTERM);
  const std::string log = server.Wait().standard_error;
  for (const std::string& line : SplitLines(log))
    EXPECT_TRUE(nlohmann::json::parse(line).contains("event"));
  for (const char* sensitive_text : {"secret", "customer-"})
    EXPECT_THAT(log + metrics, Not(HasSubstr(sensitive_text)));
}

TEST_F(SecurityTest, DeniesAdminCallsWithOnlyClientTokens) {
  const ServerProcess server(store_path_,
                             {"--token-file", temp_directory_.WriteFile("tokens", "secret\n")});
  EXPECT_EQ(CallReloadModel(MakeLongTimeoutOptions(server.address()), "secret"), kPermissionDenied);
}

TEST_F(SecurityTest, RotatesCertificateOnceKeyMatches) {
  for (const char* name : {"old", "new"}) GenerateCertificate(name);
  const Arguments tls_flags = {
      "--tls-cert", temp_directory_.WriteFile("live.pem", ReadTempFile("old.pem")), "--tls-key",
      temp_directory_.WriteFile("live.key", ReadTempFile("old.key"))};
  const ServerProcess server(store_path_, tls_flags);
  EXPECT_EQ(CallRecommend(MakeTlsOptions(server, "old")), kOk);
  EXPECT_EQ(CallRecommend(MakeTlsOptions(server, "new")), kUnavailable);
  EXPECT_EQ(CallRecommend(MakeLongTimeoutOptions(server.address())), kUnavailable);

  temp_directory_.WriteFile("live.pem", ReadTempFile("new.pem"));
  EXPECT_TRUE(WaitForCredentialsProblem(server));
  EXPECT_EQ(CallRecommend(MakeTlsOptions(server, "old")), kOk);
  EXPECT_THAT(RunForStandardError(1, Arguments{"serve", "--store", store_path_} + tls_flags),
              HasSubstr("is not the key of"));

  temp_directory_.WriteFile("live.key", ReadTempFile("new.key"));
  EXPECT_TRUE(WaitUntil([&] { return CallRecommend(MakeTlsOptions(server, "new")) == kOk; }));
}

TEST_F(SecurityTest, RejectsWeakCertificateAndPartiallyWrittenChain) {
  GenerateCertificate("good");
  RunShell(std::format(
      "openssl req -x509 -newkey rsa:512 -nodes -subj /CN=weak -keyout {0}.key -out {0}.pem",
      temp_directory_ / "weak"));
  const auto get_startup_error = [&](const std::string& chain, const std::string& key_name) {
    return RunForStandardError(1, {"serve", "--store", store_path_, "--tls-cert",
                                   temp_directory_.WriteFile("chain.pem", chain), "--tls-key",
                                   temp_directory_ / key_name});
  };
  const std::string good_pem = ReadTempFile("good.pem");
  const std::string weak_pem = ReadTempFile("weak.pem");
  EXPECT_THAT(get_startup_error(weak_pem, "weak.key"), HasSubstr("too weak"));
  EXPECT_THAT(get_startup_error(good_pem + weak_pem, "good.key"), HasSubstr("too weak"));
  EXPECT_THAT(get_startup_error(good_pem + good_pem.substr(0, 200), "good.key"),
              HasSubstr("malformed certificate"));
}

TEST_F(SecurityTest, ClientIgnoresHttpProxyVariable) {
  const ServerProcess server(store_path_);
  // The server's own metrics port substitutes for a proxy that would reject the call.
  Program health_check({"health", "--server", server.address()},
                       {"http_proxy=http://" + server.metrics_address()});
  EXPECT_EQ(health_check.Wait().exit_code, 0);
}

TEST_F(SecurityTest, MutualTlsAcceptsOnlyTrustedClients) {
  for (const char* name : {"server", "trusted", "untrusted"}) GenerateCertificate(name);
  const ServerProcess server(store_path_, {"--tls-cert", temp_directory_ / "server.pem",
                                           "--tls-key", temp_directory_ / "server.key",
                                           "--tls-client-ca", temp_directory_ / "trusted.pem"});
  EXPECT_EQ(CallRecommend(MakeTlsOptions(server, "server")), kUnavailable);
  for (const auto& [name, expected_exit_code] :
       {std::pair<std::string, int>("trusted", 0), {"untrusted", 1}}) {
    RunForStandardError(
        expected_exit_code,
        {"recommend", "--target=music", "--user=customer-1", "--server", server.address(),
         "--ca-file", temp_directory_ / "server.pem", "--client-cert",
         temp_directory_ / (name + ".pem"), "--client-key", temp_directory_ / (name + ".key")});
  }
}

}  // namespace
}  // namespace bridgerec
