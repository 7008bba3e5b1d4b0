#include "tests/support/paths.h"

namespace bridgerec {

std::string GetSourceDirectory() { return BRIDGEREC_SOURCE; }

std::string GetProgramPath() { return BRIDGEREC_PROGRAM; }

}  // namespace bridgerec
