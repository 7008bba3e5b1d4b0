#include "core/ingest/table/json_lines.h"

#include <cstddef>

#include <absl/container/flat_hash_map.h>
#include <absl/strings/string_view.h>
#include <simdjson.h>

#include "core/base/status.h"
#include "core/ingest/table/remedy.h"

namespace bridgerec {
namespace {

constexpr size_t kMaxKeyCount = 1000;

// Appends the scalars in `value` other than null to `cell`, separated by "|".
void AppendScalars(simdjson::dom::element value, std::string& cell) {
  if (value.is_array()) {
    for (const simdjson::dom::element element : simdjson::dom::array(value))
      AppendScalars(element, cell);
  } else if (value.is_object()) {
    for (const auto field : simdjson::dom::object(value)) AppendScalars(field.value, cell);
  } else if (!value.is_null()) {
    if (!cell.empty()) cell += '|';
    cell += value.is_string() ? std::string_view(value) : simdjson::minify(value);
  }
}

}  // namespace

struct JsonLinesParser::Impl {
  simdjson::dom::parser parser;
  absl::flat_hash_map<std::string, size_t> index_by_key;
};

JsonLinesParser::JsonLinesParser() : impl_(std::make_unique<Impl>()) {}
JsonLinesParser::~JsonLinesParser() = default;

absl::Status JsonLinesParser::ParseLine(std::string_view line) {
  simdjson::dom::object object;
  if (const auto error = impl_->parser.parse(line.data(), line.size()).get(object)) {
    if (error == simdjson::UTF8_ERROR) {
      return WithRemedy(InvalidArgumentError("the line is not UTF-8"),
                        EncodingRemedy::kSetEncoding);
    }
    return InvalidArgumentError(
        "the line is not one JSON object ({}); write one object per line, as jq -c does",
        simdjson::error_message(error));
  }
  for (std::string& buffer : cell_buffers_) buffer.clear();
  for (const auto [key, value] : object) {
    auto entry = impl_->index_by_key.find(absl::string_view(key.data(), key.size()));
    if (entry == impl_->index_by_key.end()) {
      if (keys_.size() == kMaxKeyCount) {
        return InvalidArgumentError("the file has over {} keys", kMaxKeyCount);
      }
      entry = impl_->index_by_key.emplace(std::string(key), keys_.size()).first;
      keys_.emplace_back(key);
      cell_buffers_.emplace_back();
    }
    AppendScalars(value, cell_buffers_[entry->second]);
  }
  cells_.assign(cell_buffers_.begin(), cell_buffers_.end());
  return absl::OkStatus();
}

}  // namespace bridgerec
