#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>
#include <absl/status/statusor.h>

namespace bridgerec {

class ArrayReader;
struct Model;

namespace v1 {
class Manifest;
}  // namespace v1

// The only format of a version that this program writes and reads.
inline constexpr uint32_t kStoreFormat = 2;

// Writes `model` and `manifest` to a new database in `directory`, after setting the format, the
// description of the model, the array records and the fingerprint in `manifest`. Returns
// Unavailable if a database exists there or a write fails.
absl::Status WriteVersion(const std::filesystem::path& directory, const Model& model,
                          v1::Manifest& manifest);

// Leases and opens the version `name` of `store`, and calls `read` with its database. Returns the
// lease, which keeps the version from being pruned while it exists. Returns the errno status if the
// lease file cannot be opened, FailedPrecondition if the format is not kStoreFormat, the error of
// `read`, or DataLoss if the database is corrupt or belongs to another version. Thread-safe.
absl::StatusOr<std::shared_ptr<const void>> ReadVersion(
    const std::filesystem::path& store, const std::string& name,
    absl::FunctionRef<absl::Status(const ArrayReader&)> read);

}  // namespace bridgerec
