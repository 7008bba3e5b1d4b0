#include "core/retrieval/neighbor_index.h"

#include <exception>
#include <format>
#include <span>
#include <utility>

#include <absl/status/status.h>
#include <faiss/IndexFlat.h>
#include <faiss/IndexHNSW.h>
#include <faiss/impl/DistanceComputer.h>
#include <faiss/impl/io.h>
#include <faiss/index_io.h>
#include <omp.h>

#include "core/math/dot.h"

namespace bridgerec {
namespace {

// The OpenMP setting is per thread, and the calling thread may belong to a library that offers no
// hook to initialize it, so BuildHnsw and Search each set it.
void UseSingleThreadedOpenMp() { omp_set_num_threads(1); }

// Computes inner products of rows with Dot.
class DotDistanceComputer final : public faiss::DistanceComputer {
 public:
  DotDistanceComputer(const float* rows, size_t width) : rows_(rows), width_(width) {}

  void set_query(const float* query) override { query_ = query; }
  float operator()(int64_t row) override { return Dot(GetRow(row), query_); }
  float symmetric_dis(int64_t a, int64_t b) override { return Dot(GetRow(a), GetRow(b).data()); }

 private:
  std::span<const float> GetRow(int64_t row) const { return {rows_ + row * width_, width_}; }

  const float* rows_;
  size_t width_;
  const float* query_ = nullptr;
};

// The vector storage of an HNSW index. Debian builds FAISS without vector instructions, which makes
// its own inner product several times slower than Dot.
class DotProductStorage final : public faiss::IndexFlatIP {
 public:
  using IndexFlatIP::IndexFlatIP;

  faiss::DistanceComputer* get_distance_computer() const override {
    return new DotDistanceComputer(get_xb(), d);
  }
};

// Replaces the storage of `hnsw` with a DotProductStorage that has the same rows.
void InstallDotProductStorage(faiss::IndexHNSW& hnsw) {
  auto storage = std::make_unique<DotProductStorage>(hnsw.d);
  storage->add(hnsw.ntotal, dynamic_cast<const faiss::IndexFlat&>(*hnsw.storage).get_xb());
  delete std::exchange(hnsw.storage, storage.release());
}

}  // namespace

NeighborIndex NeighborIndex::BuildExact(const Matrix& vectors) {
  auto flat = std::make_shared<faiss::IndexFlatIP>(vectors.cols());
  if (vectors.rows() > 0) flat->add(vectors.rows(), vectors.data());
  NeighborIndex index;
  index.index_ = std::move(flat);
  return index;
}

NeighborIndex NeighborIndex::BuildHnsw(const Matrix& vectors) {
  UseSingleThreadedOpenMp();
  auto graph = std::make_shared<faiss::IndexHNSWFlat>(static_cast<int>(vectors.cols()),
                                                      kHnswLinkCount, faiss::METRIC_INNER_PRODUCT);
  InstallDotProductStorage(*graph);
  graph->hnsw.efConstruction = kHnswEfConstruction;
  graph->hnsw.efSearch = kHnswEfSearch;
  if (vectors.rows() > 0) graph->add(vectors.rows(), vectors.data());
  NeighborIndex index;
  index.index_ = std::move(graph);
  return index;
}

absl::StatusOr<NeighborIndex> NeighborIndex::Deserialize(std::vector<uint8_t> bytes) {
  faiss::VectorIOReader reader;
  reader.data = std::move(bytes);
  try {
    std::unique_ptr<faiss::Index> faiss_index(faiss::read_index(&reader));
    if (auto* graph = dynamic_cast<faiss::IndexHNSW*>(faiss_index.get()))
      InstallDotProductStorage(*graph);
    NeighborIndex index;
    index.index_ = std::move(faiss_index);
    return index;
  } catch (const std::exception& error) {
    return absl::DataLossError(
        std::format("FAISS cannot deserialize the neighbor index: {}", error.what()));
  }
}

std::vector<uint8_t> NeighborIndex::Serialize() const {
  faiss::VectorIOWriter writer;
  faiss::write_index(index_.get(), &writer);
  return std::move(writer.data);
}

Ragged<uint32_t> NeighborIndex::Search(const Eigen::Ref<const Matrix>& queries,
                                       size_t neighbor_count) const {
  UseSingleThreadedOpenMp();
  const auto query_count = static_cast<size_t>(queries.rows());
  // FAISS pads a result that has fewer than neighbor_count rows with -1.
  std::vector<int64_t> labels(query_count * neighbor_count, -1);
  if (index_->ntotal > 0 && !labels.empty()) {
    const Matrix contiguous_queries = queries;
    std::vector<float> products(labels.size());
    index_->search(queries.rows(), contiguous_queries.data(), static_cast<int64_t>(neighbor_count),
                   products.data(), labels.data());
  }
  Ragged<uint32_t> neighbors;
  for (size_t row = 0; row < query_count; ++row) {
    for (const int64_t label : std::span(labels).subspan(row * neighbor_count, neighbor_count)) {
      if (label >= 0) neighbors.values.push_back(static_cast<uint32_t>(label));
    }
    neighbors.EndRow();
  }
  return neighbors;
}

}  // namespace bridgerec
