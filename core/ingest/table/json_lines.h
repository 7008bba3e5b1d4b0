#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/status.h>

namespace bridgerec {

// Converts lines that each hold one JSON object into cells. Keys are indexed in order of first
// appearance. Integers keep every digit, null is empty, and nested values are joined by "|". Not
// thread-safe.
class JsonLinesParser {
 public:
  JsonLinesParser();
  ~JsonLinesParser();

  // Parses `line` into cells(). Returns InvalidArgument if it is not one JSON object, if it is not
  // UTF-8 (with an EncodingRemedy), or if it takes the number of keys above 1000.
  absl::Status ParseLine(std::string_view line);

  // Returns the keys of all lines so far.
  const std::vector<std::string>& keys() const { return keys_; }

  // Returns the last line's cell for each key, valid until the next ParseLine.
  std::span<const std::string_view> cells() const { return cells_; }

 private:
  struct Impl;

  std::unique_ptr<Impl> impl_;
  std::vector<std::string> keys_;
  std::vector<std::string> cell_buffers_;
  std::vector<std::string_view> cells_;
};

}  // namespace bridgerec
