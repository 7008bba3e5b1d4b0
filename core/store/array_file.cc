#include "core/store/array_file.h"

#include <algorithm>
#include <cstdarg>
#include <cstdint>
#include <cstring>
#include <format>

#include <rocksdb/db.h>
#include <rocksdb/table.h>

#include "core/base/hash.h"
#include "core/base/status.h"

namespace bridgerec {
namespace {

constexpr size_t kChunkBytes = size_t{1} << 20;
constexpr const char* kManifestKey = "manifest";

std::string MakeChunkKey(const std::string& array_name, size_t offset) {
  return std::format("array/{}/{:08}", array_name, offset / kChunkBytes);
}

absl::Status ConvertWriteStatus(const rocksdb::Status& status) {
  return status.ok() ? absl::OkStatus() : absl::UnavailableError(status.ToString());
}

absl::Status ConvertReadStatus(const rocksdb::Status& status) {
  return status.ok() ? absl::OkStatus() : absl::DataLossError(status.ToString());
}

// Discards RocksDB's log, which would otherwise leave host names and paths in each version.
class NullLogger : public rocksdb::Logger {
 public:
  using rocksdb::Logger::Logv;
  void Logv(const char* /*format*/, va_list /*arguments*/) override {}
};

// A database is written once and read sequentially, so it needs neither compaction nor a cache.
rocksdb::Options MakeDatabaseOptions() {
  rocksdb::Options options;
  options.compression = rocksdb::kNoCompression;
  options.disable_auto_compactions = true;
  options.info_log = std::make_shared<NullLogger>();
  options.db_host_id.clear();
  options.max_file_opening_threads = 1;
  rocksdb::BlockBasedTableOptions table_options;
  table_options.no_block_cache = true;
  table_options.format_version = 5;  // Debian 12's RocksDB cannot read the default of RocksDB 9.
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table_options));
  return options;
}

// A corrupt write-ahead log opens with rows missing, so all data goes to table files by Flush.
rocksdb::WriteOptions MakeWriteOptions() {
  rocksdb::WriteOptions options;
  options.disableWAL = true;
  return options;
}

}  // namespace

ArrayWriter::ArrayWriter() = default;
ArrayWriter::ArrayWriter(ArrayWriter&&) noexcept = default;
ArrayWriter::~ArrayWriter() = default;

absl::StatusOr<ArrayWriter> ArrayWriter::Create(const std::filesystem::path& directory) {
  rocksdb::Options options = MakeDatabaseOptions();
  options.create_if_missing = true;
  options.error_if_exists = true;
  rocksdb::DB* database = nullptr;
  RETURN_IF_ERROR(ConvertWriteStatus(rocksdb::DB::Open(options, directory, &database)));
  ArrayWriter writer;
  writer.database_.reset(database);
  return writer;
}

void ArrayWriter::WriteArray(const std::string& name, size_t row_count, size_t column_count,
                             std::span<const std::byte> bytes) {
  v1::ArrayRecord& array = arrays_.emplace_back();
  array.set_name(name);
  array.set_rows(row_count);
  array.set_columns(column_count);
  for (size_t offset = 0; offset < bytes.size() && status_.ok(); offset += kChunkBytes) {
    const std::span chunk = bytes.subspan(offset, std::min(kChunkBytes, bytes.size() - offset));
    array.set_checksum(StableHash(chunk, array.checksum()));
    status_ = ConvertWriteStatus(
        database_->Put(MakeWriteOptions(), MakeChunkKey(name, offset),
                       {reinterpret_cast<const char*>(chunk.data()), chunk.size()}));
  }
}

absl::Status ArrayWriter::Finish(v1::Manifest& manifest) {
  RETURN_IF_ERROR(status_);
  uint64_t fingerprint = 0;
  for (const v1::ArrayRecord& array : arrays_) {
    fingerprint = StableHash(array.name(), fingerprint ^ array.checksum());
    *manifest.add_arrays() = array;
  }
  manifest.set_fingerprint(std::format("{:016x}", fingerprint));
  RETURN_IF_ERROR(ConvertWriteStatus(
      database_->Put(MakeWriteOptions(), kManifestKey, manifest.SerializeAsString())));
  RETURN_IF_ERROR(ConvertWriteStatus(database_->Flush({})));
  return ConvertWriteStatus(database_->Close());
}

ArrayReader::ArrayReader() = default;
ArrayReader::ArrayReader(ArrayReader&&) noexcept = default;
ArrayReader::~ArrayReader() = default;

absl::StatusOr<ArrayReader> ArrayReader::Open(const std::filesystem::path& directory) {
  rocksdb::DB* database = nullptr;
  RETURN_IF_ERROR(
      ConvertReadStatus(rocksdb::DB::OpenForReadOnly(MakeDatabaseOptions(), directory, &database)));
  ArrayReader reader;
  reader.database_.reset(database);
  std::string bytes;
  RETURN_IF_ERROR(
      AnnotateStatus(kManifestKey, ConvertReadStatus(database->Get({}, kManifestKey, &bytes))));
  if (!reader.manifest_.ParseFromString(bytes))
    return absl::DataLossError("the manifest cannot be parsed");
  return reader;
}

absl::StatusOr<const v1::ArrayRecord*> ArrayReader::FindArray(const std::string& name) const {
  for (const v1::ArrayRecord& array : manifest_.arrays()) {
    if (array.name() == name) return &array;
  }
  return absl::DataLossError(std::format("the array {} is missing", name));
}

absl::Status ArrayReader::ReadArray(const v1::ArrayRecord& array,
                                    std::span<std::byte> bytes) const {
  uint64_t checksum = 0;
  for (size_t offset = 0; offset < bytes.size(); offset += kChunkBytes) {
    const std::span chunk = bytes.subspan(offset, std::min(kChunkBytes, bytes.size() - offset));
    const std::string key = MakeChunkKey(array.name(), offset);
    rocksdb::PinnableSlice value;
    RETURN_IF_ERROR(AnnotateStatus(
        key, ConvertReadStatus(database_->Get({}, database_->DefaultColumnFamily(), key, &value))));
    if (value.size() != chunk.size()) {
      return absl::DataLossError(
          std::format("{} has {} bytes; expected {}", key, value.size(), chunk.size()));
    }
    std::memcpy(chunk.data(), value.data(), chunk.size());
    checksum = StableHash(chunk, checksum);
  }
  if (checksum != array.checksum())
    return absl::DataLossError(array.name() + " fails its checksum");
  return absl::OkStatus();
}

}  // namespace bridgerec
