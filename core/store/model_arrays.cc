#include "core/store/model_arrays.h"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <format>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bridgerec/v1/store.pb.h"
#include "core/base/huge_pages.h"
#include "core/base/id_dictionary.h"
#include "core/base/ragged.h"
#include "core/base/status.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/math/matrix.h"
#include "core/model/cooccurrence_model.h"
#include "core/model/head.h"
#include "core/model/item_rules.h"
#include "core/model/model.h"
#include "core/model/network.h"
#include "core/retrieval/neighbor_index.h"
#include "core/retrieval/quantized_index.h"
#include "core/store/array_file.h"
#include "core/store/manifest.h"

namespace bridgerec {
namespace {

static_assert(std::endian::native == std::endian::little && sizeof(ItemIndex) == 4 &&
                  sizeof(Event) == 16 && sizeof(RelatedItem) == 8 && sizeof(ItemRule) == 16,
              "arrays are stored in their in-memory representation");

// The three functions below list what a version holds, for both writing and reading. Each calls
// visit(name, field). The names and their order are part of the format and of the fingerprint.

void ForEachDomainField(auto& visit, auto& dataset) {
  for (size_t i = 0; i < dataset.domains.size(); ++i) {
    visit(std::format("domain.{}.ids", i), dataset.domains[i].item_ids);
    visit(std::format("domain.{}.items", i), dataset.domains[i].index_map);
  }
}

// Visits everything but the heads.
void ForEachSharedField(auto& visit, auto& model) {
  visit("users.ids", model.dataset.user_ids);
  visit("users.histories", model.dataset.histories);
  visit("users.neighbors", model.neighbors);
  ForEachDomainField(visit, model.dataset);
  visit("items.embeddings", model.item_statistics.embeddings);
  visit("items.era_shares", model.item_statistics.time_bucket_distribution);
  visit("items.log_sales", model.item_statistics.log_sales);
  visit("items.expected_ratings", model.item_statistics.expected_ratings);
  visit("eras", model.item_statistics.time_buckets.start_times);
  visit("attended_items", model.attended_item_count);
  visit("pool.users", model.neighbor_pool.user_indexes);
  visit("pool.index", model.neighbor_pool.index);
}

// Visits `nipt` and `baseline` in place of head.parameters: every head stores the arrays of both
// kinds, and those of the other kind are empty.
void ForEachHeadField(auto& visit, auto& head, auto& nipt, auto& baseline) {
  const std::string prefix = std::format("head.{}.", head.domain_index);
  visit(prefix + "center", nipt.network.center);
  visit(prefix + "scale", nipt.network.scale);
  ForEachWeight([&](const char* name, auto& weights) { visit(prefix + name, weights); },
                nipt.network);
  visit(prefix + "links", nipt.cooccurrence.related_items);
  visit(prefix + "links.weights", nipt.cooccurrence.weights);
  visit(prefix + "warm.map", nipt.warm_start.embedding_to_query);
  visit(prefix + "warm.weights", nipt.warm_start.weights);
  visit(prefix + "warm.links", nipt.warm_start.cooccurrence.related_items);
  visit(prefix + "warm.links.weights", nipt.warm_start.cooccurrence.weights);
  visit(prefix + "rules", nipt.rules.by_antecedent);
  visit(prefix + "plain_users", baseline.user_factors);
  visit(prefix + "ranking", head.ranking_index);
  visit(prefix + "best_sellers", head.best_seller_index);
  visit(prefix + "rating.weights", head.rating_head.weights);
  visit(prefix + "rating.leanings", head.rating_head.user_bias_weights);
  visit(prefix + "rating.merits", head.rating_head.item_rating_features);
}

// A visitor that writes each field as one or more arrays.
class FieldWriter {
 public:
  explicit FieldWriter(ArrayWriter& writer) : writer_(writer) {}

  void operator()(const std::string& name, const auto& field) { WriteField(name, field); }

 private:
  template <typename Derived>
  void WriteField(const std::string& name, const Eigen::PlainObjectBase<Derived>& matrix) {
    writer_.WriteArray(name, matrix.rows(), matrix.cols(), std::as_bytes(AsSpan(matrix)));
  }
  template <typename T>
  void WriteField(const std::string& name, const std::vector<T>& values) {
    writer_.WriteArray(name, values.size(), 1, std::as_bytes(std::span(values)));
  }
  template <typename T>
  void WriteField(const std::string& name, const Ragged<T>& ragged) {
    WriteField(name + ".offsets", ragged.offsets);
    WriteField(name + ".values", ragged.values);
  }
  void WriteField(const std::string& name, uint32_t value) { WriteField(name, std::vector{value}); }
  void WriteField(const std::string& name, const IdDictionary& dictionary) {
    WriteField(name, dictionary.ids());
  }
  void WriteField(const std::string& name, const ItemIndexMap& index_map) {
    WriteField(name, index_map.item_indexes());
  }
  void WriteField(const std::string& name, const NeighborIndex& index) {
    WriteField(name, index.Serialize());
  }
  void WriteField(const std::string& name, const QuantizedIndex& index) {
    WriteField(name + ".vectors", index.vectors());
    WriteField(name + ".priors", index.priors());
  }

  ArrayWriter& writer_;
};

// A visitor that reads what FieldWriter wrote. It reads nothing after the first error, which
// status() returns.
class FieldReader {
 public:
  explicit FieldReader(const ArrayReader& reader) : reader_(reader) {}

  void operator()(const std::string& name, auto& field) {
    if (status_.ok()) status_ = ReadField(name, field);
  }

  const absl::Status& status() const { return status_; }

 private:
  template <typename Derived>
  absl::Status ReadField(const std::string& name, Eigen::PlainObjectBase<Derived>& matrix) {
    ASSIGN_OR_RETURN(const v1::ArrayRecord* array, reader_.FindArray(name));
    matrix.resize(static_cast<Index>(array->rows()), static_cast<Index>(array->columns()));
    PreferHugePages(AsSpan(matrix));
    return reader_.ReadArray(*array, std::as_writable_bytes(AsSpan(matrix)));
  }
  template <typename T>
  absl::Status ReadField(const std::string& name, std::vector<T>& values) {
    ASSIGN_OR_RETURN(const v1::ArrayRecord* array, reader_.FindArray(name));
    values.reserve(array->rows());
    PreferHugePages(std::span(values.data(), values.capacity()));
    values.resize(array->rows());
    return reader_.ReadArray(*array, std::as_writable_bytes(std::span(values)));
  }
  template <typename T>
  absl::Status ReadField(const std::string& name, Ragged<T>& ragged) {
    RETURN_IF_ERROR(ReadField(name + ".offsets", ragged.offsets));
    return ReadField(name + ".values", ragged.values);
  }
  absl::Status ReadField(const std::string& name, uint32_t& value) {
    ASSIGN_OR_RETURN(const v1::ArrayRecord* array, reader_.FindArray(name));
    return reader_.ReadArray(*array, std::as_writable_bytes(std::span(&value, 1)));
  }
  absl::Status ReadField(const std::string& name, IdDictionary& dictionary) {
    Ragged<char> ids;
    RETURN_IF_ERROR(ReadField(name, ids));
    dictionary = IdDictionary(std::move(ids));
    return absl::OkStatus();
  }
  absl::Status ReadField(const std::string& name, ItemIndexMap& index_map) {
    std::vector<ItemIndex> item_indexes;
    RETURN_IF_ERROR(ReadField(name, item_indexes));
    index_map = ItemIndexMap(std::move(item_indexes));
    return absl::OkStatus();
  }
  absl::Status ReadField(const std::string& name, NeighborIndex& index) {
    std::vector<uint8_t> bytes;
    RETURN_IF_ERROR(ReadField(name, bytes));
    ASSIGN_OR_RETURN(index, NeighborIndex::Deserialize(std::move(bytes)));
    return absl::OkStatus();
  }
  absl::Status ReadField(const std::string& name, QuantizedIndex& index) {
    Matrix vectors;
    Vector priors;
    RETURN_IF_ERROR(ReadField(name + ".vectors", vectors));
    RETURN_IF_ERROR(ReadField(name + ".priors", priors));
    ASSIGN_OR_RETURN(index, QuantizedIndex::Build(std::move(vectors), std::move(priors)));
    return absl::OkStatus();
  }

  const ArrayReader& reader_;
  absl::Status status_;
};

// Returns the head that `record` describes. `dataset` must have its items.
absl::StatusOr<Head> ReadHead(const ArrayReader& reader, const v1::HeadRecord& record,
                              const Dataset& dataset) {
  Head head;
  head.domain_index = record.domain();
  head.source_domain_indexes.assign(record.sources().begin(), record.sources().end());
  NiptParameters nipt;
  BaselineParameters baseline;
  FieldReader field_reader(reader);
  ForEachHeadField(field_reader, head, nipt, baseline);
  RETURN_IF_ERROR(field_reader.status());
  // The format has no field for the kind of a head; a baseline is one without a network.
  if (nipt.network.center.size() == 0) {
    head.parameters = std::move(baseline);
  } else {
    head.parameters = std::move(nipt);
  }
  head.input_item_mask = BuildInputItemMask(dataset, head.domain_index, head.source_domain_indexes);
  return head;
}

}  // namespace

void WriteModelArrays(const Model& model, ArrayWriter& writer) {
  const NiptParameters empty_nipt;
  const BaselineParameters empty_baseline;
  FieldWriter field_writer(writer);
  ForEachSharedField(field_writer, model);
  for (const Head& head : model.heads) {
    ForEachHeadField(field_writer, head, head.is_baseline() ? empty_nipt : *head.nipt(),
                     head.is_baseline() ? *head.baseline() : empty_baseline);
  }
}

absl::StatusOr<Model> ReadModel(const ArrayReader& reader) {
  Model model;
  model.dataset = MakeEmptyDataset(reader.manifest());
  FieldReader field_reader(reader);
  ForEachSharedField(field_reader, model);
  RETURN_IF_ERROR(field_reader.status());
  model.heads.reserve(reader.manifest().heads_size());
  for (const v1::HeadRecord& record : reader.manifest().heads()) {
    ASSIGN_OR_RETURN(Head head, ReadHead(reader, record, model.dataset));
    model.heads.push_back(std::move(head));
  }
  return model;
}

absl::StatusOr<Dataset> ReadDomains(const ArrayReader& reader) {
  Dataset dataset = MakeEmptyDataset(reader.manifest());
  FieldReader field_reader(reader);
  ForEachDomainField(field_reader, dataset);
  RETURN_IF_ERROR(field_reader.status());
  return dataset;
}

}  // namespace bridgerec
