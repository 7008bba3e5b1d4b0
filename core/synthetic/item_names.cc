#include "core/synthetic/item_names.h"

#include <array>
#include <format>

#include "core/base/hash.h"

namespace bridgerec {
namespace {

using GenreNames = std::array<std::string_view, kSampleGenreCount>;

constexpr GenreNames kMovieGenres = {"sci-fi", "western",      "noir",        "romance",
                                     "horror", "fantasy",      "musical",     "action",
                                     "family", "period drama", "documentary", "comedy"};
constexpr GenreNames kMusicGenres = {"synthwave",      "country",     "jazz",       "ballads",
                                     "metal",          "celtic folk", "show tunes", "hard rock",
                                     "nursery rhymes", "baroque",     "ambient",    "ska"};
constexpr GenreNames kBookGenres = {"space opera",  "frontier", "detective", "love story",
                                    "gothic",       "epic",     "theatre",   "thriller",
                                    "picture book", "history",  "science",   "satire"};
constexpr GenreNames kGardenGenres = {"rose", "tulip", "fern",  "tomato", "apple tree", "cactus",
                                      "herb", "lily",  "maple", "grass",  "vine",       "orchid"};

// The two sizes are coprime, so consecutive indexes enumerate every adjective-noun pair.
constexpr std::array<std::string_view, 23> kAdjectives = {
    "Silent", "Golden",  "Broken", "Distant", "Midnight", "Paper",  "Electric", "Hollow",
    "Last",   "Crimson", "Wild",   "Frozen",  "Hidden",   "Velvet", "Burning",  "Little",
    "Iron",   "Endless", "Pale",   "Lucky",   "Northern", "Amber",  "Restless"};
constexpr std::array<std::string_view, 29> kNouns = {
    "Harbor", "Orbit",   "River",  "Lantern", "Summer", "Mirror",  "Highway", "Echo",
    "Crown",  "Meadow",  "Signal", "Promise", "Island", "Thunder", "Window",  "Compass",
    "Valley", "Feather", "Engine", "Tide",    "Bridge", "Ember",   "Parade",  "Canyon",
    "Letter", "Horizon", "Anchor", "Dream",   "Station"};

const GenreNames& GetGenreNames(std::string_view domain_name) {
  if (domain_name == "movies") return kMovieGenres;
  if (domain_name == "music") return kMusicGenres;
  return domain_name == "books" ? kBookGenres : kGardenGenres;
}

}  // namespace

std::string MakeSampleItemName(std::string_view domain_name, size_t genre_index,
                               size_t index_in_genre) {
  constexpr size_t kPairCount = kAdjectives.size() * kNouns.size();
  const std::string_view genre_name = GetGenreNames(domain_name)[genre_index];
  const size_t pair_index = index_in_genre + StableHash(genre_name) % kPairCount;
  const std::string suffix =
      index_in_genre < kPairCount ? "" : std::format(" {}", index_in_genre / kPairCount + 1);
  return std::format("{} {}{} ({})", kAdjectives[pair_index % kAdjectives.size()],
                     kNouns[pair_index % kNouns.size()], suffix, genre_name);
}

}  // namespace bridgerec
