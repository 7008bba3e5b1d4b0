#include <algorithm>
#include <cstdint>
#include <format>
#include <functional>
#include <memory>
#include <optional>
#include <print>
#include <span>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "cli/commands/command.h"
#include "cli/flags/dataset_flags.h"
#include "cli/flags/flags.h"
#include "cli/output/row_writer.h"
#include "cli/output/stderr_observer.h"
#include "core/association/apriori.h"
#include "core/association/baskets.h"
#include "core/association/rules.h"
#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/base/thread_pool.h"
#include "core/dataset/catalog_view.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/dataset/reindex.h"
#include "core/ingest/dataset_options.h"
#include "core/ingest/load_dataset.h"
#include "core/pipeline/domain_selection.h"

namespace bridgerec {
namespace {

// Returns `itemset`, which was mined for `association`, as in "movies:Alien + music:Blue".
std::string FormatItemset(const Baskets& baskets, const Association& association,
                          const Transactions& transactions, const Itemset& itemset) {
  std::vector<uint32_t> elements(itemset.view().begin(), itemset.view().end());
  std::ranges::sort(elements);
  std::string text;
  for (const uint32_t element : elements) {
    const bool is_target = element >= transactions.first_target_element;
    const uint32_t domain_index = is_target ? association.target_index : association.source_index;
    const uint32_t domain_element =
        is_target ? element - transactions.first_target_element : element;
    text += std::format("{}{}:{}", text.empty() ? "" : " + ",
                        baskets.dataset().domains[domain_index].name,
                        baskets.GetElementName(domain_index, domain_element));
  }
  return text;
}

std::string FormatAssociationsJson(const Dataset& dataset,
                                   std::span<const Association> associations) {
  auto pairs = nlohmann::ordered_json::array();
  for (const Association& association : associations) {
    pairs.push_back({{"source", dataset.domains[association.source_index].name},
                     {"target", dataset.domains[association.target_index].name},
                     {"shared_users", association.shared_user_count},
                     {"rules", association.rule_count},
                     {"cross_rules", association.cross_rule_count},
                     {"icarr", nullptr},
                     {"transactions", association.transaction_count},
                     {"min_count", association.min_count}});
    if (const std::optional<double> icarr = association.icarr()) pairs.back()["icarr"] = *icarr;
  }
  return nlohmann::ordered_json{{"pairs", pairs}}.dump(2) + '\n';
}

std::string FormatAssociationsTable(const Dataset& dataset,
                                    std::span<const Association> associations) {
  std::vector<std::vector<std::string>> rows = {
      {"source", "target", "shared users", "minimum support", "rules", "cross rules", "ICARR"}};
  for (const Association& association : associations) {
    const std::optional<double> icarr = association.icarr();
    rows.push_back({dataset.domains[association.source_index].name,
                    dataset.domains[association.target_index].name,
                    std::to_string(association.shared_user_count),
                    std::format("{} of {}", association.min_count, association.transaction_count),
                    std::to_string(association.rule_count),
                    std::to_string(association.cross_rule_count),
                    icarr ? std::format("{:.3f}", *icarr) : "no evidence"});
  }
  return FormatTable(rows);
}

class AssociationsCommand final : public Command {
 public:
  Help GetHelp() const override {
    return {"associations", "Mine association rules, and measure the association between domains",
            "bridgerec associations --domain movies=movies.csv --domain music=music.csv --target "
            "music --rules rules.csv"};
  }

  void DeclareFlags(Flags& flags) override {
    dataset_flags_.Declare(flags);
    flags.AddOption("--per UNIT", transaction_unit_, "What one transaction is")
        .RequireOneOf({"user", "order"});
    flags.AddOption("--between KIND", element_kind_, "The elements of the rules")
        .RequireOneOf({"items", "categories"});
    flags
        .AddOption("--min-support SHARE", min_support_,
                   "A fraction of the shared users, or of their orders (default: adaptive)")
        .RequireRange(1e-12, 1);
    flags
        .AddOption("--min-confidence SHARE", thresholds_.min_confidence,
                   "The minimum P(Y | X) of a rule")
        .RequireRange(0, 1);
    flags
        .AddOption("--max-length N", thresholds_.max_length,
                   "The maximum number of items in a rule")
        .RequireRange(2, kMaxItemsetLength);
    flags.AddOption("--rules FILE", rules_path_, "Write the rules as CSV");
    flags.AddThreadsOption(thread_count_);
    flags.AddJsonSwitch(use_json_);
  }

  absl::Status ValidateFlags() override {
    RETURN_IF_ERROR(dataset_flags_.Validate());
    if (min_support_ > 0) thresholds_.min_support = min_support_;
    if (uses_categories() && dataset_flags_.dataset_options().catalog_files.empty()) {
      return InvalidArgumentError("--between categories needs a --catalog");
    }
    return absl::OkStatus();
  }

  absl::Status Run() override {
    const ThreadPool thread_pool(thread_count_);
    ASSIGN_OR_RETURN(const LoadResult loaded, LoadInput(thread_pool));
    const Dataset& dataset = loaded.dataset;
    if (is_per_order() && std::ranges::none_of(dataset.histories.values, &Event::is_timed)) {
      return InvalidArgumentError(
          "--per order needs a column of order ids or times; see --columns order=...");
    }
    const CatalogView catalog(loaded.catalog, dataset);
    const Baskets baskets(
        dataset,
        {.per_order = is_per_order(), .category_catalog = uses_categories() ? &catalog : nullptr},
        thread_pool);
    ASSIGN_OR_RETURN(std::vector<Association> associations,
                     MineAssociations(baskets, SelectPairs(dataset), thresholds_, thread_pool));
    std::ranges::stable_sort(associations, std::greater(), &Association::icarr);
    if (!rules_path_.empty()) RETURN_IF_ERROR(WriteRules(baskets, associations));
    std::print("{}", use_json_ ? FormatAssociationsJson(dataset, associations)
                               : FormatAssociationsTable(dataset, associations));
    return absl::OkStatus();
  }

 private:
  bool is_per_order() const { return transaction_unit_ == "order"; }
  bool uses_categories() const { return element_kind_ == "categories"; }

  absl::StatusOr<LoadResult> LoadInput(const ThreadPool& thread_pool) const {
    DatasetOptions options = dataset_flags_.dataset_options();
    if (is_per_order()) {
      options.event_options.use_order_as_time = true;
      options.duplicate_policy = DuplicatePolicy::kKeep;
    }
    StderrObserver observer;
    return LoadSelectedDomains(options, dataset_flags_.domain_selection(), thread_pool, observer);
  }

  // Returns the pairs of a --source and a --target. With every domain as a target the pairs are
  // unordered, so a --source may be on either side.
  std::vector<DomainPair> SelectPairs(const Dataset& dataset) const {
    const DomainSelection& selection = dataset_flags_.domain_selection();
    const bool all_targets = dataset_flags_.SelectsAllTargets();
    std::vector<DomainPair> pairs;
    if (all_targets) {
      pairs = ListAllDomainPairs(dataset);
    } else {
      for (const std::string& name : selection.target_names) {
        pairs.append_range(
            ListPairsWithTarget(dataset, dataset.GetDomainIndex(*dataset.FindDomain(name))));
      }
    }
    const std::vector<std::string> source_names = ResolveSources(dataset, selection);
    const auto is_source = [&](uint32_t domain_index) {
      return source_names.empty() ||
             std::ranges::contains(source_names, dataset.domains[domain_index].name);
    };
    std::erase_if(pairs, [&](const DomainPair& pair) {
      return !is_source(pair.first) && !(all_targets && is_source(pair.second));
    });
    return pairs;
  }

  // Mines each of `associations` again, so that the rules need not all be in memory.
  absl::Status WriteRules(const Baskets& baskets, std::span<const Association> associations) const {
    ASSIGN_OR_RETURN(RowWriter writer,
                     RowWriter::Open(rules_path_, RowWriter::Format::kCsv,
                                     {"source", "target", "antecedent", "consequent", "count",
                                      "support", "confidence", "lift", "cross"}));
    const std::vector<Domain>& domains = baskets.dataset().domains;
    for (const Association& association : associations) {
      const auto write_rule = [&](const Transactions& transactions, const Rule& rule) {
        writer.WriteRow({domains[association.source_index].name,
                         domains[association.target_index].name,
                         FormatItemset(baskets, association, transactions, rule.antecedent),
                         FormatItemset(baskets, association, transactions, rule.consequent),
                         int64_t{rule.count}, static_cast<float>(rule.support),
                         static_cast<float>(rule.confidence), static_cast<float>(rule.lift),
                         rule.is_cross_domain});
      };
      RETURN_IF_ERROR(MineAssociation(baskets, association.source_index, association.target_index,
                                      thresholds_, write_rule)
                          .status());
    }
    return writer.Commit();
  }

  DatasetFlags dataset_flags_;
  std::string transaction_unit_ = "user";
  std::string element_kind_ = "items";
  double min_support_ = 0;  // 0 leaves thresholds_.min_support unset.
  Thresholds thresholds_;
  std::string rules_path_;
  int thread_count_ = 0;
  bool use_json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeAssociationsCommand() {
  return std::make_unique<AssociationsCommand>();
}

}  // namespace bridgerec
