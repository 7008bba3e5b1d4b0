#include "tests/support/advice/advice_matcher.h"

#include "cli/output/error_message.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {

::testing::Matcher<const absl::Status&> IsInvalidArgumentWithAdvice(const std::string& text) {
  return ::testing::AllOf(IsInvalidArgument(""), ::testing::Not(IsInvalidArgument(" --")),
                          ::testing::ResultOf(FormatError, ::testing::HasSubstr(text)));
}

}  // namespace bridgerec
