#include "tests/support/files.h"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace bridgerec {

namespace fs = std::filesystem;

TempDirectory::TempDirectory() {
  std::string pattern = fs::temp_directory_path() / "bridgerec-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
  root_ = pattern;
}

TempDirectory::~TempDirectory() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::string TempDirectory::WriteFile(const std::string& name, const std::string& text) const {
  std::ofstream(root_ / name, std::ios::binary) << text;
  return root_ / name;
}

std::string ReadFileOrEmpty(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::map<std::string, std::string> SnapshotDirectory(const fs::path& root) {
  std::map<std::string, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
    files[entry.path()] = entry.is_regular_file() ? ReadFileOrEmpty(entry) : "";
  }
  return files;
}

}  // namespace bridgerec
