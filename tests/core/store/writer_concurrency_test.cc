#include <filesystem>
#include <thread>

#include <gtest/gtest.h>

#include "core/store/store.h"
#include "core/store/version.h"
#include "tests/core/store/store_fixture.h"

namespace bridgerec {
namespace {

namespace fs = std::filesystem;

using StoreWriterConcurrencyTest = StoreFixture;

TEST_F(StoreWriterConcurrencyTest, SerializesConcurrentWriters) {
  {
    const std::jthread first_writer([&] { AddVersion(); });
    const std::jthread second_writer([&] { AddVersion(); });
  }
  int version_count = 0;
  for (const fs::path& directory : fs::directory_iterator(store_ / kVersionsDirectory)) {
    version_count += LoadVersion(store_, directory.filename()).ok() ? 1 : 0;
  }
  EXPECT_EQ(version_count, 2);
}

}  // namespace
}  // namespace bridgerec
