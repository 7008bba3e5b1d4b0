#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace bridgerec {

// A genre index names similar genres in movies, music and books, and an unrelated one elsewhere.
inline constexpr size_t kSampleGenreCount = 12;

// Returns a fictional name such as "Silent Harbor (noir)" for an item of `domain_name`, distinct
// for each `genre_index` and `index_in_genre`. `genre_index` must be below kSampleGenreCount.
std::string MakeSampleItemName(std::string_view domain_name, size_t genre_index,
                               size_t index_in_genre);

}  // namespace bridgerec
