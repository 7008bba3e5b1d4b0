#include "core/base/token_file.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include <absl/status/status.h>
#include <absl/strings/ascii.h>

#include "core/base/status.h"
#include "core/base/string_util.h"

namespace bridgerec {

absl::StatusOr<std::vector<std::string>> ReadTokens(const std::string& path) {
  std::ifstream file(path);
  std::vector<std::string> tokens;
  int line_number = 0;
  for (std::string line; std::getline(file, line);) {
    if (++line_number == 1 && line.starts_with(kByteOrderMark))
      line.erase(0, kByteOrderMark.size());
    absl::StripAsciiWhitespace(&line);
    if (line.empty() || line.starts_with('#')) continue;
    if (!std::ranges::all_of(line, absl::ascii_isgraph)) {
      return InvalidArgumentError("{}:{}: a token must be printable ASCII without spaces", path,
                                  line_number);
    }
    tokens.push_back(line);
  }
  if (const int error = errno; !file.eof()) {
    return absl::ErrnoToStatus(error, "cannot read " + path);
  }
  return tokens;
}

}  // namespace bridgerec
