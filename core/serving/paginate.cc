#include "core/serving/paginate.h"

#include <cstdint>
#include <cstring>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <absl/strings/escaping.h>

#include "core/base/hash.h"
#include "core/base/status.h"
#include "core/serving/query.h"
#include "core/serving/resolve_user.h"

namespace bridgerec {
namespace {

struct Cursor {
  Hit last_hit;
  // The hash of the item's id if it is cold, because its index may change; otherwise 0.
  uint64_t cold_item_hash;
};

// A page token is the Base64 encoding of these bytes, and must stay valid across releases.
struct PageToken {
  uint64_t version_hash;
  uint64_t checksum;
  Cursor cursor;
};
static_assert(sizeof(PageToken) == 32);

uint64_t HashModelVersion(const ScoringContext& context) {
  return StableHash(context.snapshot.version->manifest.version());
}

// Returns a hash that binds `cursor` to the target domain, the ordering and the history.
uint64_t ComputeChecksum(const Query& query, const ScoringContext& context, const Cursor& cursor) {
  const uint64_t list_hash =
      StableHash(context.target.domain().name, static_cast<uint64_t>(query.user.ordering));
  return StableHash(std::as_bytes(std::span(&cursor, 1)),
                    StableHash(std::as_bytes(context.GetHistory()), list_hash));
}

std::string MakePageToken(const Query& query, const ScoringContext& context, Hit last_hit) {
  const bool is_cold = context.target.IsColdItem(last_hit.item_index);
  const Cursor cursor{last_hit,
                      is_cold ? StableHash(context.target.GetItemId(last_hit.item_index)) : 0};
  const PageToken token{HashModelVersion(context), ComputeChecksum(query, context, cursor), cursor};
  return absl::WebSafeBase64Escape({reinterpret_cast<const char*>(&token), sizeof token});
}

}  // namespace

absl::StatusOr<std::optional<Hit>> ParsePageToken(const Query& query,
                                                  const ScoringContext& context) {
  if (query.page_token.empty()) return std::optional<Hit>();
  PageToken token{};
  std::string bytes;
  if (!absl::WebSafeBase64Unescape({query.page_token.data(), query.page_token.size()}, &bytes) ||
      bytes.size() != sizeof token) {
    return InvalidArgumentError("page_token is not a next_page_token of this service");
  }
  std::memcpy(&token, bytes.data(), sizeof token);
  if (token.version_hash != HashModelVersion(context)) {
    return absl::AbortedError(
        "page_token is from another model version; start from the first page");
  }
  if (token.checksum != ComputeChecksum(query, context, token.cursor)) {
    return InvalidArgumentError(
        "page_token belongs to another target_domain, user_id, history or kind of list");
  }
  Hit last_hit = token.cursor.last_hit;
  if (context.target.IsColdItem(last_hit.item_index))
    last_hit.item_index = context.target.FindLastColdItemUpTo(token.cursor.cold_item_hash);
  return std::optional(last_hit);
}

Page Paginate(const Query& query, const ScoringContext& context, std::vector<Hit> ranked_hits) {
  Page page{std::move(ranked_hits)};
  if (std::ssize(page.hits) > query.page_size) {
    page.hits.resize(query.page_size);
    page.next_page_token = MakePageToken(query, context, page.hits.back());
  }
  return page;
}

}  // namespace bridgerec
