#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <absl/status/status.h>
#include <absl/status/statusor.h>

#include "bridgerec/v1/store.pb.h"

namespace rocksdb {
class DB;
}  // namespace rocksdb

namespace bridgerec {

// A version on disk is one RocksDB database that holds a manifest and named arrays. These two
// classes are the only code that calls RocksDB.

// Writes a new database. Not thread-safe.
class ArrayWriter {
 public:
  // Creates a database in `directory`. Returns Unavailable if one exists or it cannot be created.
  static absl::StatusOr<ArrayWriter> Create(const std::filesystem::path& directory);

  ArrayWriter(ArrayWriter&&) noexcept;
  ~ArrayWriter();

  // Writes `bytes` as the array `name` of the given shape. After a failure it writes nothing, and
  // Finish returns the error.
  void WriteArray(const std::string& name, size_t row_count, size_t column_count,
                  std::span<const std::byte> bytes);

  // Adds the array records and their fingerprint to `manifest`, writes it, and syncs and closes the
  // database. Returns Unavailable if this or an earlier write failed.
  absl::Status Finish(v1::Manifest& manifest);

 private:
  ArrayWriter();

  std::unique_ptr<rocksdb::DB> database_;
  std::vector<v1::ArrayRecord> arrays_;
  absl::Status status_;
};

// Reads a database without writing to it, so any number of readers may share its directory. Const
// methods are thread-safe.
class ArrayReader {
 public:
  // Opens the database in `directory` and reads its manifest. Returns DataLoss on failure.
  static absl::StatusOr<ArrayReader> Open(const std::filesystem::path& directory);

  ArrayReader(ArrayReader&&) noexcept;
  ~ArrayReader();

  const v1::Manifest& manifest() const { return manifest_; }

  // Returns the record of the array `name`, which this reader owns, or DataLoss if it is missing.
  absl::StatusOr<const v1::ArrayRecord*> FindArray(const std::string& name) const;

  // Copies `array` into `bytes`, which must have its size. Returns DataLoss if it cannot be read or
  // its size or checksum does not match.
  absl::Status ReadArray(const v1::ArrayRecord& array, std::span<std::byte> bytes) const;

 private:
  ArrayReader();

  std::unique_ptr<rocksdb::DB> database_;
  v1::Manifest manifest_;
};

}  // namespace bridgerec
