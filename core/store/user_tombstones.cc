#include "core/store/user_tombstones.h"

#include <array>
#include <random>
#include <stdexcept>

#include <openssl/evp.h>

#include "bridgerec/v1/store.pb.h"
#include "core/base/file.h"
#include "core/base/status.h"
#include "core/store/store.h"
#include "core/store/writer.h"

namespace bridgerec {
namespace {

constexpr size_t kKeyBytes = 32;
constexpr size_t kDigestBytes = 16;  // A prefix of the SHA-256 digest.

}  // namespace

absl::StatusOr<UserTombstones> UserTombstones::Load(const std::filesystem::path& store) {
  const absl::StatusOr<std::string> bytes = ReadChecksummedFile(store / kTombstonesFile);
  UserTombstones tombstones;
  if (absl::IsNotFound(bytes.status())) return tombstones;
  RETURN_IF_ERROR(
      AnnotateStatus("the list of erased users must be restored from a backup", bytes.status()));
  v1::ErasureRecord record;
  if (!record.ParseFromString(*bytes))
    return absl::DataLossError("the list of erased users cannot be parsed");
  tombstones.key_ = record.key();
  tombstones.digests_.insert(record.digests().begin(), record.digests().end());
  return tombstones;
}

absl::Status UserTombstones::Save(const StoreWriter& writer) const {
  v1::ErasureRecord record;
  record.set_key(key_);
  for (const std::string& digest : digests_) record.add_digests(digest);
  return writer.ReplaceFile(kTombstonesFile, PrependChecksum(record.SerializeAsString()));
}

void UserTombstones::Add(std::string_view user_id) {
  for (std::random_device random; key_.size() < kKeyBytes;) key_ += static_cast<char>(random());
  digests_.insert(ComputeDigest(user_id));
}

std::string UserTombstones::ComputeDigest(std::string_view user_id) const {
  // Fetched once, because the lookup costs more than hashing an id.
  static EVP_MD* const sha256 = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  const std::string message = std::string(key_).append(user_id);
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  if (EVP_Digest(message.data(), message.size(), digest.data(), nullptr, sha256, nullptr) != 1) {
    throw std::runtime_error("OpenSSL cannot compute SHA-256");
  }
  return {digest.begin(), digest.begin() + kDigestBytes};
}

}  // namespace bridgerec
