#include "core/ingest/table/line_reader.h"

#include <algorithm>

#include <absl/status/statusor.h>

#include "core/base/status.h"

namespace bridgerec {

size_t LineReader::FindByte(char byte, size_t& search_offset) const {
  if (search_offset < line_offset_) search_offset = line_offset_;
  if (search_offset < buffer_.size() && buffer_[search_offset] != byte) {
    search_offset = std::min(buffer_.find(byte, search_offset), buffer_.size());
  }
  return search_offset;
}

void LineReader::FillBuffer() {
  if (!is_peeking_) {
    buffer_.erase(0, line_offset_);
    line_offset_ = lf_search_offset_ = cr_search_offset_ = 0;
  }
  const absl::StatusOr<std::string_view> chunk = file_.ReadChunk();
  status_ = chunk.status();
  is_at_end_ = !chunk.ok() || chunk->empty();
  if (!is_at_end_) buffer_ += *chunk;
}

std::optional<std::string_view> LineReader::ReadLine() {
  while (status_.ok()) {
    const size_t end =
        std::min(FindByte('\n', lf_search_offset_), FindByte('\r', cr_search_offset_));
    if (end - line_offset_ > kMaxRowBytes) {
      status_ =
          InvalidArgumentError("line {} is longer than {} bytes", line_number_ + 1, kMaxRowBytes);
      break;
    }
    // A CR may be the first byte of a CRLF, so the buffer must hold one more byte.
    if (end + 1 >= buffer_.size() && !is_at_end_) {
      FillBuffer();
      continue;
    }
    if (line_offset_ >= buffer_.size()) break;
    const std::string_view line(buffer_.data() + line_offset_, end - line_offset_);
    is_line_unterminated_ = end == buffer_.size();
    line_offset_ = is_line_unterminated_
                       ? end
                       : end + (buffer_[end] == '\r' && buffer_[end + 1] == '\n' ? 2 : 1);
    ++line_number_;
    return line;
  }
  return std::nullopt;
}

std::vector<std::string> LineReader::PeekLines(size_t nonempty_line_count) {
  is_peeking_ = true;
  std::vector<std::string> lines;
  for (size_t found_count = 0; found_count < nonempty_line_count && line_offset_ < kMaxRowBytes;) {
    const std::optional<std::string_view> line = ReadLine();
    if (!line) break;
    found_count += line->empty() ? 0 : 1;
    lines.emplace_back(*line);
  }
  is_peeking_ = false;
  line_offset_ = lf_search_offset_ = cr_search_offset_ = line_number_ = 0;
  return lines;
}

}  // namespace bridgerec
