// The headers that nearly every source file needs, compiled once. A file still includes what it
// uses.
#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <format>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

// Declares the engine of std::format as instantiated once, in precompiled.cc. libstdc++ 16 does the
// same itself, but only for C++20; in C++23 each file that formats would compile its own copy,
// which takes longer than the rest of a typical file.
#if _GLIBCXX_RELEASE == 16
extern template std::__format::_Sink_iter<char> std::__format::__do_vformat_to<char, 1>(
    std::__format::_Sink_iter<char>, std::string_view, std::format_context&);
#endif
