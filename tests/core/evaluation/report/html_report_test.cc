#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"
#include "core/evaluation/experiment.h"
#include "core/evaluation/report/report.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/models/models.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(HtmlReportTest, EscapesNamesAndIsSelfContained) {
  const Dataset dataset = MakeSampleDataset({"movies", "music"}, 0.1);
  const Experiment experiment{
      .arms = {{"nipt", MakeFastTrainOptions()}, {"item-mean", {.model = "item-mean"}}}};
  EvaluationResult result =
      ValueOrThrow(Evaluate(dataset, *dataset.FindDomain("music"), experiment, ThreadPool(1), {}));
  result.target_name = result.arms[0].name = result.arms[1].name = "\"><script>alert(1)</script>";
  const std::string html = FormatHtmlReport({&result, 1});
  EXPECT_THAT(html, HasSubstr("&quot;&gt;&lt;script&gt;"));
  for (const char* unexpected : {"<script", "src=", "href=", "nan", "inf"})
    EXPECT_THAT(html, Not(HasSubstr(unexpected)));
  for (const char* expected : {"class=\"error\"", "over the best baseline", "<polyline"})
    EXPECT_THAT(html, HasSubstr(expected));
}

}  // namespace
}  // namespace bridgerec
