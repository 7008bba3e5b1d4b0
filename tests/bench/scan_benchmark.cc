// Times the exact top-10 search of a trained model against two float searches, on the queries of
// its stored users.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <exception>
#include <format>
#include <functional>
#include <map>
#include <memory>
#include <print>
#include <random>
#include <span>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>
#include <faiss/IndexFlat.h>
#include <hwy/targets.h>
#include <omp.h>

#include "bridgerec/v1/recommendation.pb.h"
#include "core/base/ragged.h"
#include "core/base/status.h"
#include "core/dataset/dataset.h"
#include "core/dataset/event.h"
#include "core/features/user_features.h"
#include "core/math/matrix.h"
#include "core/model/model.h"
#include "core/model/neighbor_pool.h"
#include "core/model/scorer.h"
#include "core/retrieval/item_mask.h"
#include "core/retrieval/neighbor_index.h"
#include "core/retrieval/quantized_index.h"
#include "core/retrieval/scan_kernel.h"
#include "core/retrieval/top_k_search.h"
#include "core/serving/recommender.h"
#include "core/store/version.h"
#include "tests/bench/native_scan.h"

namespace bridgerec {
namespace {

constexpr size_t kTopCount = 10;
constexpr size_t kSampleUserCount = 500;

// Returns the index of the user at `sample_index` of kSampleUserCount evenly spaced users.
uint32_t GetSampleUserIndex(const Model& model, size_t sample_index) {
  return sample_index * model.dataset.user_ids.size() / kSampleUserCount;
}

// Three implementations of one search over the first head of a model, which must outlive it. Each
// takes a `query_index` below query_count() and returns the kTopCount-th best score.
class SearchMethods {
 public:
  explicit SearchMethods(const Model& model)
      : index_(model.heads[0].ranking_index),
        item_mask_(index_.size()),
        faiss_index_(index_.vectors().cols() + 1),
        scores_(index_.size()) {
    // FAISS has no prior, so the prior is one more column, multiplied by a 1 in the query.
    Matrix rows(index_.size(), faiss_index_.d);
    rows << index_.vectors(), index_.priors().transpose();
    faiss_index_.add(rows.rows(), rows.data());
    for (size_t i = 0; i < kSampleUserCount; ++i) {
      const std::unique_ptr<Scorer> scorer =
          CreateScorer(model, model.heads[0], GetSampleUserIndex(model, i));
      // A user who gets best sellers has no query.
      if (scorer->is_personalized())
        queries_.emplace_back(std::from_range, scorer->query()).push_back(1);
    }
  }

  size_t query_count() const { return queries_.size(); }

  float SearchWithKernel(size_t query_index) {
    return TopKSearch(index_, GetQuery(query_index), kTopCount, item_mask_).Finish().back().score;
  }

  float SearchWithFaiss(size_t query_index) {
    std::vector<float> top_scores(kTopCount);
    std::vector<int64_t> labels(kTopCount);
    faiss_index_.search(1, queries_[query_index].data(), kTopCount, top_scores.data(),
                        labels.data());
    return top_scores.back();
  }

  float SearchWithNativeEigen(size_t query_index) {
    const std::span<const float> query = GetQuery(query_index);
    ComputeNativeScores(index_.vectors().data(), index_.priors().data(), query.data(),
                        index_.size(), query.size(), scores_.data());
    std::vector<float> top_scores(kTopCount);
    std::partial_sort_copy(scores_.begin(), scores_.end(), top_scores.begin(), top_scores.end(),
                           std::greater());
    return top_scores.back();
  }

 private:
  // Returns the query without its final 1.
  std::span<const float> GetQuery(size_t query_index) const {
    return std::span(queries_[query_index]).first(faiss_index_.d - 1);
  }

  const QuantizedIndex& index_;
  ItemMask item_mask_;
  faiss::IndexFlatIP faiss_index_;
  std::vector<float> scores_;
  std::vector<std::vector<float>> queries_;
};

// Prints the usual table and records the CPU time of each benchmark by name.
class RecordingReporter : public benchmark::ConsoleReporter {
 public:
  RecordingReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run& run : runs) microseconds[run.benchmark_name()] = run.GetAdjustedCPUTime();
  }

  std::map<std::string, double> microseconds;
};

// Returns the fraction of the exact nearest neighbors that the model's index finds, for histories
// of five events.
double MeasureNeighborRecall(const Model& model) {
  const Matrix& embeddings = model.item_statistics.embeddings;
  const NeighborPool exact_pool =
      NeighborPool::Build(model.neighbor_pool.user_indexes, model.dataset.histories, embeddings,
                          NeighborIndex::BuildExact);
  double found_count = 0;
  double expected_count = 0;
  for (size_t i = 0; i < kSampleUserCount; ++i) {
    const History history =
        GetRecentEvents(model.dataset.histories[GetSampleUserIndex(model, i)], 5);
    const std::vector<uint32_t> actual = model.FindNeighbors(history);
    const Ragged<uint32_t> expected = exact_pool.FindNearestUsers(FoldIn(embeddings, history));
    for (const uint32_t user_index : expected.values) {
      expected_count += 1;
      found_count += static_cast<double>(std::ranges::count(actual, user_index));
    }
  }
  return found_count / expected_count;
}

// Prints the CPU time of a whole response, without gRPC, from Recommend and from BatchRecommend.
absl::Status BenchmarkBatching(const Recommender& recommender) {
  constexpr int kBatchSize = 200;
  constexpr int kRoundCount = 30;
  const Model& model = recommender.version()->model;
  const Dataset& dataset = model.dataset;
  std::mt19937_64 random(std::random_device{}());
  std::array<double, 2> seconds = {};  // Unbatched, then batched.
  for (int round = 0; round < kRoundCount; ++round) {
    v1::BatchRecommendRequest batch;
    while (batch.requests_size() < kBatchSize) {
      v1::RecommendRequest& request = *batch.add_requests();
      request.set_target_domain(dataset.domains[model.heads[0].domain_index].name);
      request.mutable_user_id()->assign(dataset.user_ids[random() % dataset.user_ids.size()]);
    }
    // The order alternates, because the second run finds the users in the cache.
    for (const bool is_batched : {round % 2 == 1, round % 2 == 0}) {
      v1::BatchRecommendResponse response;
      const std::clock_t start_time = std::clock();
      if (is_batched) RETURN_IF_ERROR(recommender.BatchRecommend(batch, response));
      for (int i = 0; !is_batched && i < kBatchSize; ++i) {
        RETURN_IF_ERROR(
            recommender.Recommend(batch.requests(i), *response.add_results()->mutable_response()));
      }
      seconds[is_batched] += static_cast<double>(std::clock() - start_time) / CLOCKS_PER_SEC;
    }
  }
  std::print("a whole list: {:.0f} us one by one, {:.0f} us in batches, {:.2f}x\n",
             1e6 * seconds[0] / (kRoundCount * kBatchSize),
             1e6 * seconds[1] / (kRoundCount * kBatchSize), seconds[0] / seconds[1]);
  return absl::OkStatus();
}

// Checks that the search methods agree, then prints the CPU time of each and the kernel's speedup.
absl::Status BenchmarkSearch(const Model& model) {
  const QuantizedIndex& index = model.heads[0].ranking_index;
  if (index.size() < kTopCount) {
    return InvalidArgumentError("the first target has {} items; the benchmark needs at least {}",
                                index.size(), kTopCount);
  }
  omp_set_num_threads(1);
  SearchMethods methods(model);
  if (methods.query_count() == 0)
    return InvalidArgumentError("the model has no user with a personalized query");
  const std::map<std::string, float (SearchMethods::*)(size_t)> method_by_name = {
      {"kernel", &SearchMethods::SearchWithKernel},
      {"faiss_flat", &SearchMethods::SearchWithFaiss},
      {"eigen_native", &SearchMethods::SearchWithNativeEigen}};
  for (const auto& [name, method] : method_by_name) {
    for (size_t i = 0; i < methods.query_count(); ++i) {
      if (std::abs(std::invoke(method, methods, i) - methods.SearchWithKernel(i)) > 1e-4F) {
        return absl::InternalError(std::format("{} and the kernel disagree on query {}", name, i));
      }
    }
    const auto run_searches = [&methods, search = method](benchmark::State& state) {
      for (size_t i = 0; state.KeepRunning(); i = (i + 1) % methods.query_count())
        benchmark::DoNotOptimize((methods.*search)(i));
    };
    benchmark::RegisterBenchmark(name.c_str(), run_searches)->Unit(benchmark::kMicrosecond);
  }
  RecordingReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  std::map<std::string, double>& times = reporter.microseconds;
  std::print("{} items x {} on {}: the kernel is {:.1f}x the faster float search\n", index.size(),
             index.vectors().cols(), hwy::TargetName(ListScanTargets().front()),
             std::min(times["faiss_flat"], times["eigen_native"]) / times["kernel"]);
  return absl::OkStatus();
}

absl::Status RunBenchmarks(const char* store) {
  ASSIGN_OR_RETURN(const std::unique_ptr<Recommender> recommender, Recommender::Open(store));
  const Model& model = recommender->version()->model;
  RETURN_IF_ERROR(BenchmarkSearch(model));
  std::print("recall of the neighbor index: {:.3f}\n", MeasureNeighborRecall(model));
  return BenchmarkBatching(*recommender);
}

}  // namespace
}  // namespace bridgerec

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  const absl::Status status = argc == 2 ? bridgerec::RunBenchmarks(argv[1])
                                        : absl::InvalidArgumentError("usage: scan_benchmark STORE");
  if (!status.ok()) std::print(stderr, "{}\n", bridgerec::GetMessage(status));
  return status.ok() ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
