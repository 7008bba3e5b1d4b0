#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace bridgerec {

// A new temporary directory, which the destructor deletes with its contents.
class TempDirectory {
 public:
  TempDirectory();
  TempDirectory(const TempDirectory&) = delete;
  TempDirectory& operator=(const TempDirectory&) = delete;
  ~TempDirectory();

  // Returns the path of `name` in the directory.
  std::string operator/(const std::string& name) const { return root_ / name; }

  // Writes `text` to the file `name` in the directory, and returns its path.
  std::string WriteFile(const std::string& name, const std::string& text) const;

 private:
  std::filesystem::path root_;
};

// Returns the contents of `path`, or an empty string if it cannot be read.
std::string ReadFileOrEmpty(const std::filesystem::path& path);

// Returns the path and contents of every entry below `root`; a directory's contents are empty.
std::map<std::string, std::string> SnapshotDirectory(const std::filesystem::path& root);

}  // namespace bridgerec
