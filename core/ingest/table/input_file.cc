#include "core/ingest/table/input_file.h"

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <system_error>
#include <utility>

#include <absl/status/status.h>
#include <archive.h>
#include <unicode/ucnv.h>
#include <unistd.h>
#include <zlib.h>

#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/ingest/table/remedy.h"

namespace bridgerec {
namespace {

namespace fs = std::filesystem;

constexpr size_t kChunkBytes = size_t{1} << 18;

absl::Status MakeReadError(std::string_view cause) {
  return InvalidArgumentError("cannot read: {}", cause);
}

}  // namespace

// A pipeline of zlib, libarchive and ICU. zlib, which passes other formats through, comes first
// because libarchive ignores gzip's checksum.
struct InputFile::Stream {
  // The read callback of libarchive; `context` is the Stream.
  static la_ssize_t ReadFromZlib(archive* reader, void* context, const void** bytes) {
    Stream& stream = *static_cast<Stream*>(context);
    *bytes = stream.zlib_buffer.data();
    const int size = gzread(stream.file.get(), stream.zlib_buffer.data(), kChunkBytes);
    int error = Z_OK;
    gzerror(stream.file.get(), &error);
    if (error == Z_OK) return size;
    if (error == Z_ERRNO) stream.error_cause = std::generic_category().message(errno);
    archive_set_error(reader, EIO, "gzip");
    return -1;
  }

  // Sets pending_bytes to the next chunk.
  absl::Status DecompressChunk() {
    const la_ssize_t size =
        archive_read_data(decompressor.get(), archive_buffer.data(), kChunkBytes);
    if (size < 0) return MakeReadError(error_cause);
    pending_bytes = {archive_buffer.data(), static_cast<size_t>(size)};
    return absl::OkStatus();
  }

  // Selects the encoding by the byte-order mark in pending_bytes, or else `default_encoding`.
  absl::Status OpenConverters(const std::string& default_encoding) {
    UErrorCode error = U_ZERO_ERROR;
    const char* declared_encoding = ucnv_detectUnicodeSignature(
        pending_bytes.data(), static_cast<int32_t>(pending_bytes.size()), nullptr, &error);
    encoding = declared_encoding != nullptr ? declared_encoding : default_encoding;
    if (encoding.empty() || ucnv_compareNames(encoding.c_str(), "UTF-8") == 0) {
      return absl::OkStatus();
    }
    decoder.adoptInstead(ucnv_open(encoding.c_str(), &error));
    encoder.adoptInstead(ucnv_open("UTF-8", &error));
    if (U_FAILURE(error) != 0) {
      return WithRemedy(InvalidArgumentError("{}: there is no such encoding", default_encoding),
                        EncodingRemedy::kCheckEncoding);
    }
    ucnv_setToUCallBack(decoder.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &error);
    return absl::OkStatus();
  }

  // Consumes pending_bytes, and returns them as UTF-8.
  absl::StatusOr<std::string_view> DecodeChunk() {
    const std::string_view bytes = std::exchange(pending_bytes, {});
    if (decoder.isNull()) return bytes;
    const auto should_flush = static_cast<UBool>(bytes.empty());
    utf16_buffer.resize(2 * bytes.size() + 8);
    const char* source = bytes.data();
    UChar* utf16_end = utf16_buffer.data();
    UErrorCode error = U_ZERO_ERROR;
    ucnv_toUnicode(decoder.getAlias(), &utf16_end, utf16_end + utf16_buffer.size(), &source,
                   source + bytes.size(), nullptr, should_flush, &error);
    const UChar* utf16_begin = utf16_buffer.data();
    utf8_buffer.resize(3 * (utf16_end - utf16_begin) + 8);
    char* utf8_end = utf8_buffer.data();
    ucnv_fromUnicode(encoder.getAlias(), &utf8_end, utf8_end + utf8_buffer.size(), &utf16_begin,
                     utf16_end, nullptr, should_flush, &error);
    if (U_FAILURE(error) != 0) {
      return WithRemedy(InvalidArgumentError("the text is not in {}", encoding),
                        EncodingRemedy::kCheckEncoding);
    }
    return std::string_view(utf8_buffer.data(), utf8_end);
  }

  std::unique_ptr<gzFile_s, int (*)(gzFile)> file{nullptr, gzclose};
  std::string zlib_buffer = std::string(kChunkBytes, '\0');
  std::string archive_buffer = zlib_buffer;
  std::string error_cause = "the compressed data is corrupt or truncated";
  // Null for an empty file.
  std::unique_ptr<archive, int (*)(archive*)> decompressor{archive_read_new(), archive_read_free};
  std::string_view pending_bytes;  // Decompressed, and not yet decoded.
  std::string encoding;
  icu::LocalUConverterPointer decoder;  // Null for UTF-8.
  icu::LocalUConverterPointer encoder;
  std::u16string utf16_buffer;
  std::string utf8_buffer;
  bool has_started = false;
};

InputFile::InputFile() : stream_(std::make_unique<Stream>()) {}
InputFile::InputFile(InputFile&&) noexcept = default;
InputFile::~InputFile() = default;

absl::StatusOr<InputFile> InputFile::Open(const std::string& path, const std::string& encoding) {
  InputFile input;
  Stream& stream = *input.stream_;
  stream.file.reset(path == kStandardInput ? gzdopen(dup(STDIN_FILENO), "rb")
                                           : gzopen(path.c_str(), "rbe"));
  if (stream.file == nullptr) return MakeReadError(std::generic_category().message(errno));

  archive* decompressor = stream.decompressor.get();
  for (const auto enable_support :
       {archive_read_support_filter_bzip2, archive_read_support_filter_xz,
        archive_read_support_filter_zstd, archive_read_support_format_raw,
        archive_read_support_format_empty}) {
    enable_support(decompressor);
  }
  if (archive_read_open(decompressor, &stream, nullptr, Stream::ReadFromZlib, nullptr) !=
      ARCHIVE_OK) {
    return MakeReadError(stream.error_cause);
  }
  archive_entry* entry = nullptr;
  const int header_result = archive_read_next_header(decompressor, &entry);
  if (header_result == ARCHIVE_EOF) {
    stream.decompressor.reset();
    return input;
  }
  if (header_result != ARCHIVE_OK) return MakeReadError(stream.error_cause);
  RETURN_IF_ERROR(stream.DecompressChunk());
  RETURN_IF_ERROR(stream.OpenConverters(encoding));
  return input;
}

absl::StatusOr<std::string_view> InputFile::ReadChunk() {
  if (stream_->decompressor == nullptr) return std::string_view();
  // Open has already decompressed the first chunk.
  const bool is_first = !std::exchange(stream_->has_started, true);
  if (!is_first) RETURN_IF_ERROR(stream_->DecompressChunk());
  ASSIGN_OR_RETURN(std::string_view text, stream_->DecodeChunk());
  if (is_first && text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return text;
}

absl::StatusOr<std::vector<std::string>> ListPartFiles(const std::string& path) {
  std::error_code error;
  if (path == kStandardInput || !fs::is_directory(path, error)) return std::vector{path};
  std::vector<std::string> part_paths;
  for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name.starts_with('_')) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory()) {
      part_paths.push_back(entry->path());
    }
  }
  if (error) return AnnotateStatus(path, MakeReadError(error.message()));
  if (part_paths.empty()) return InvalidArgumentError("{}: the directory contains no files", path);
  std::ranges::sort(part_paths);
  return part_paths;
}

}  // namespace bridgerec
