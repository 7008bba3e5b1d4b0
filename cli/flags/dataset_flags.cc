#include "cli/flags/dataset_flags.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <ranges>
#include <utility>

#include <unistd.h>

#include "cli/flags/flag_values.h"
#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/ingest/domain_file.h"
#include "core/ingest/table/cell_values.h"
#include "core/ingest/table/columns.h"
#include "core/ingest/table/input_file.h"

namespace bridgerec {
namespace {

// Selects every domain in --target and --source, unless a --domain has this name.
constexpr const char* kAllDomains = "all";

constexpr float kMaxRatingRange = 2000;

// Returns the text before and after `separator_index`. If that is npos, all of `text` is after it.
std::pair<std::string, std::string> SplitAt(const std::string& text, size_t separator_index) {
  if (separator_index == std::string::npos) return {"", text};
  return {text.substr(0, separator_index), text.substr(separator_index + 1)};
}

ptrdiff_t CountStandardInputs(const std::vector<DomainFile>& files) {
  return std::ranges::count(files, kStandardInput, &DomainFile::path);
}

}  // namespace

Flags::Flag DatasetFlags::Declare(Flags& flags) {
  const Flags::Flag domain_flag = flags.AddOption(
      "--domain NAME=FILE", domain_values_,
      "A domain's events: a table or JSON Lines, a directory of parts, or - for standard input");
  flags
      .AddOption("--events FILE", events_path_,
                 "The events of all domains, with the domain in a column or in --catalog")
      .ExcludeFlag(domain_flag);
  const Flags::Flag target_flag = flags.AddOption("--target NAME", selection_.target_names,
                                                  "The domains to recommend from, or all");
  flags.AddOption("--source NAME", selection_.source_names,
                  "The domains to learn from, or all (default: selected by validation)");
  flags.AddOption(
      "--columns [NAME:]FIELD=COLUMN,...", columns_values_,
      "Columns by name or position, as in user=Email,item=2; rating= ignores the ratings");
  flags.AddOption("--rating-scale [NAME=]LOW:HIGH", rating_scale_values_,
                  "The rating scale (default: inferred from the data)");
  flags.AddOption("--event-weight TYPE=WEIGHT", event_weight_values_,
                  "From 0 (ignored) to 1 (a purchase); -1 is negative feedback");
  flags
      .AddOption("--max-user-rows N", max_events_per_user_,
                 "Drop users with more rows (default: only extreme outliers)")
      .RequireRange(1, 1e18);
  catalog_flags_.Declare(flags);
  return target_flag;
}

absl::Status DatasetFlags::Validate() {
  RETURN_IF_ERROR(catalog_flags_.Validate());
  RETURN_IF_ERROR(ParseDomains());
  RETURN_IF_ERROR(ParseColumns());
  RETURN_IF_ERROR(ParseRatingScales());
  RETURN_IF_ERROR(ParseEventWeights());
  options_.catalog_files = catalog_flags_.files();
  options_.catalog_options = catalog_flags_.table_options();
  options_.event_options.table = catalog_flags_.table_options();
  options_.event_options.table.column_choices = {};
  options_.max_events_per_user = max_events_per_user_;
  options_.show_user_ids = isatty(STDERR_FILENO) != 0;  // A log must not contain user ids.
  if (CountStandardInputs(options_.event_files) + CountStandardInputs(options_.catalog_files) > 1) {
    return InvalidArgumentError("only one file can be standard input");
  }
  return absl::OkStatus();
}

absl::Status DatasetFlags::ParseEventFiles() {
  if (domain_values_.empty() && events_path_.empty()) {
    return InvalidArgumentError("give --domain NAME=FILE for each domain, or --events FILE");
  }
  if (domain_values_.size() > kMaxDomains) {
    return InvalidArgumentError("--domain is given {} times; the limit is {} domains",
                                domain_values_.size(), kMaxDomains);
  }
  for (const std::string& value : domain_values_) {
    ASSIGN_OR_RETURN(const DomainFile file,
                     ParseDomainFile("--domain", value, /*is_name_optional=*/false));
    const auto has_same_name = [&](const DomainFile& other) {
      return EqualsIgnoreCase(other.name, file.name);
    };
    if (std::ranges::any_of(options_.event_files, has_same_name)) {
      return InvalidArgumentError("--domain {} is given twice; put its files in one directory",
                                  file.name);
    }
    if (columns_values_.empty() && file.path != kStandardInput &&
        std::ranges::contains(options_.event_files, file.path, &DomainFile::path)) {
      return InvalidArgumentError(
          "{} is given for two domains; if it has the events of all domains, use --events",
          file.path);
    }
    options_.event_files.push_back(file);
  }
  return absl::OkStatus();
}

// Expands `all`, sorts and deduplicates the targets, and limits loading to the selected domains.
void DatasetFlags::NormalizeSelection(const std::vector<std::string>& declared_names) {
  std::vector<std::string>& targets = selection_.target_names;
  if (!ContainsName(declared_names, kAllDomains)) {
    selection_.all_targets = std::erase(targets, kAllDomains) > 0;
    selection_.all_sources = std::erase(selection_.source_names, kAllDomains) > 0;
  }
  std::ranges::sort(targets, CaseInsensitiveLess());
  targets.erase(std::ranges::unique(targets, EqualsIgnoreCase).begin(), targets.end());
  if (!selection_.source_names.empty() && !selection_.all_sources && !SelectsAllTargets()) {
    options_.domain_names = selection_.source_names;
    options_.domain_names.append_range(targets);
  }
}

absl::Status DatasetFlags::CheckNamesAreDeclared(
    const std::vector<std::string>& declared_names) const {
  for (const auto& [flag_name, names] :
       {std::pair("--target", &selection_.target_names), {"--source", &selection_.source_names}}) {
    for (const std::string& name : *names) {
      if (ContainsName(declared_names, name)) continue;
      return InvalidArgumentError("{} {}: no --domain has that name; give one or more of: {}",
                                  flag_name, name, JoinStrings(declared_names, " "));
    }
  }
  for (const DomainFile& file : catalog_flags_.files()) {
    if (!file.name.empty() && !ContainsName(declared_names, file.name)) {
      return InvalidArgumentError("--catalog {}: no --domain has that name", file.name);
    }
  }
  return absl::OkStatus();
}

absl::Status DatasetFlags::ParseDomains() {
  RETURN_IF_ERROR(ParseEventFiles());
  const auto declared_names = options_.event_files | std::views::transform(&DomainFile::name) |
                              std::ranges::to<std::vector>();
  NormalizeSelection(declared_names);
  if (!events_path_.empty()) {
    options_.event_files = {{"", events_path_}};
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(CheckNamesAreDeclared(declared_names));
  std::erase_if(options_.event_files, [&](const DomainFile& file) {
    return !options_.domain_names.empty() && !ContainsName(options_.domain_names, file.name);
  });
  if (options_.event_files.size() < 2) {
    return InvalidArgumentError("give a --domain to learn from, besides the target");
  }
  return absl::OkStatus();
}

absl::Status DatasetFlags::ParseColumns() {
  for (const std::string& value : columns_values_) {
    const auto [domain_name, choices_text] =
        SplitAt(value, value.substr(0, value.find('=')).rfind(':'));
    absl::StatusOr<ColumnChoices> choices = ParseColumnChoices(choices_text);
    RETURN_IF_ERROR(AnnotateStatus("--columns", choices.status()));
    const auto declares_domain = [&](const std::string& domain_value) {
      return EqualsIgnoreCase(domain_value.substr(0, domain_value.find('=')), domain_name);
    };
    if (!domain_name.empty() && std::ranges::none_of(domain_values_, declares_domain)) {
      return InvalidArgumentError("--columns {}: no --domain has that name", domain_name);
    }
    options_.column_choices[domain_name].merge(*choices);
  }
  return absl::OkStatus();
}

absl::Status DatasetFlags::ParseRatingScales() {
  for (const std::string& value : rating_scale_values_) {
    const auto [domain_name, range] = SplitAt(value, value.rfind('='));
    const auto [low, high] = SplitAt(range, range.find_first_of(":-", 1));
    const RatingScale scale = {static_cast<float>(ParseNumber(low).value_or(NAN)),
                               static_cast<float>(ParseNumber(high).value_or(NAN))};
    if (!(scale.low < scale.high) || scale.high - scale.low > kMaxRatingRange) {
      return InvalidArgumentError("--rating-scale {}: write it as 1:5", value);
    }
    options_.rating_scales[domain_name] = scale;
  }
  return absl::OkStatus();
}

absl::Status DatasetFlags::ParseEventWeights() {
  for (const std::string& value : event_weight_values_) {
    const auto [type_name, weight_text] = SplitAt(value, value.rfind('='));
    const std::optional<double> weight = ParseNumber(weight_text);
    if (!weight) return InvalidArgumentError("--event-weight {}: write it as view=0.25", value);
    RETURN_IF_ERROR(
        AnnotateStatus("--event-weight " + value,
                       options_.event_options.event_types.SetWeight(type_name, *weight)));
  }
  return absl::OkStatus();
}

}  // namespace bridgerec
