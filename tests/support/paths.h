#pragma once

#include <string>

namespace bridgerec {

// Returns the absolute path of the project's root directory.
std::string GetSourceDirectory();

// Returns the absolute path of the built program.
std::string GetProgramPath();

}  // namespace bridgerec
