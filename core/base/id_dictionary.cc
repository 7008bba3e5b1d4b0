#include "core/base/id_dictionary.h"

#include <utility>

#include <absl/container/flat_hash_set.h>
#include <absl/hash/hash.h>

namespace bridgerec {
namespace {

// A lookup key that equals no entry, but records the indexes that the set compares it with. Those
// share hash bits with `id`, so nearly all are true matches.
struct ProbeKey {
  std::string_view id;
  std::vector<uint32_t>* indexes;
};

// Hashes and compares indexes by their ids, so that the set needs 4 bytes for each entry.
struct IdHashEqual {
  using is_transparent = void;

  std::string_view GetId(uint32_t index) const {
    const std::span<const char> id = (*ids)[index];
    return {id.data(), id.size()};
  }
  static std::string_view GetId(std::string_view id) { return id; }
  static std::string_view GetId(ProbeKey key) { return key.id; }

  // Given a std::string_view, this Abseil would use the standard library's slower hash.
  size_t operator()(const auto& key) const {
    return absl::Hash<absl::string_view>()({GetId(key).data(), GetId(key).size()});
  }
  bool operator()(const auto& a, const auto& b) const { return GetId(a) == GetId(b); }

  bool operator()(uint32_t index, ProbeKey key) const {
    key.indexes->push_back(index);
    return false;
  }

  const Ragged<char>* ids;
};

}  // namespace

struct IdDictionary::Impl {
  Ragged<char> ids;
  absl::flat_hash_set<uint32_t, IdHashEqual, IdHashEqual> indexes{0, IdHashEqual{&ids},
                                                                  IdHashEqual{&ids}};
};

IdDictionary::IdDictionary(Ragged<char> ids) : impl_(std::make_unique<Impl>()) {
  impl_->ids = std::move(ids);
  impl_->indexes.reserve(size());
  for (uint32_t index = 0; index < size(); ++index) impl_->indexes.insert(index);
}

IdDictionary::IdDictionary(const IdDictionary& other) : IdDictionary(other.ids()) {}
IdDictionary::IdDictionary(IdDictionary&&) noexcept = default;
IdDictionary::~IdDictionary() = default;

IdDictionary& IdDictionary::operator=(IdDictionary other) noexcept {
  impl_.swap(other.impl_);
  return *this;
}

uint32_t IdDictionary::Add(std::string_view id) {
  return *impl_->indexes.lazy_emplace(id, [&](const auto& construct) {
    impl_->ids.AddRow(id);
    construct(static_cast<uint32_t>(size() - 1));
  });
}

std::optional<uint32_t> IdDictionary::Find(std::string_view id) const {
  const auto found = impl_->indexes.find(id);
  if (found == impl_->indexes.end()) return std::nullopt;
  return *found;
}

void IdDictionary::Prefetch(std::span<const std::string_view> ids) const {
  const auto& [stored_ids, indexes] = *impl_;
  for (const std::string_view id : ids) indexes.prefetch(id);
  std::vector<uint32_t> candidates;
  candidates.reserve(ids.size());
  for (const std::string_view id : ids) {
    indexes.contains(ProbeKey{id, &candidates});
  }
  for (const uint32_t index : candidates) {
    __builtin_prefetch(stored_ids[index].data());
    __builtin_prefetch(stored_ids[index].data() + stored_ids[index].size());
  }
}

std::string_view IdDictionary::operator[](uint32_t index) const {
  return IdHashEqual{&ids()}.GetId(index);
}

const Ragged<char>& IdDictionary::ids() const { return impl_->ids; }

}  // namespace bridgerec
