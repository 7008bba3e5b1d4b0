#include "core/store/version_database.h"

#include <format>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>

#include "bridgerec/v1/store.pb.h"
#include "core/base/file.h"
#include "core/base/status.h"
#include "core/store/array_file.h"
#include "core/store/manifest.h"
#include "core/store/model_arrays.h"
#include "core/store/store.h"

namespace bridgerec {
namespace {

// Opens the database in `directory`, checks its format, calls `read`, and checks that it holds the
// version `name`.
absl::Status ReadDatabase(const std::filesystem::path& directory, const std::string& name,
                          absl::FunctionRef<absl::Status(const ArrayReader&)> read) {
  ASSIGN_OR_RETURN(const ArrayReader reader, ArrayReader::Open(directory));
  const uint32_t format = reader.manifest().format();
  if (format != kStoreFormat) {
    return absl::FailedPreconditionError(
        std::format("it has store format {} and this program reads {}; {}", format, kStoreFormat,
                    format > kStoreFormat ? "upgrade bridgerec" : "train again"));
  }
  RETURN_IF_ERROR(read(reader));
  if (reader.manifest().version() != name)
    return absl::DataLossError("it holds the files of another version");
  return absl::OkStatus();
}

}  // namespace

absl::Status WriteVersion(const std::filesystem::path& directory, const Model& model,
                          v1::Manifest& manifest) {
  manifest.set_format(kStoreFormat);
  manifest.clear_arrays();
  DescribeModel(model, manifest);
  ASSIGN_OR_RETURN(ArrayWriter writer, ArrayWriter::Create(directory));
  WriteModelArrays(model, writer);
  return writer.Finish(manifest);
}

absl::StatusOr<std::shared_ptr<const void>> ReadVersion(
    const std::filesystem::path& store, const std::string& name,
    absl::FunctionRef<absl::Status(const ArrayReader&)> read) {
  const std::filesystem::path directory = store / kVersionsDirectory / name;
  const std::string context = std::format("cannot load {}", directory.string());
  absl::StatusOr<FileDescriptor> lease = FileDescriptor::Open(GetLeasePath(store, name), O_RDONLY);
  RETURN_IF_ERROR(AnnotateStatus(context, lease.status()));
  // A volume that does not support locks can still be served from.
  lease->Lock(LOCK_SH).IgnoreError();
  RETURN_IF_ERROR(AnnotateStatus(context, ReadDatabase(directory, name, read)));
  return std::make_shared<FileDescriptor>(*std::move(lease));
}

}  // namespace bridgerec
