#pragma once

#include <cstddef>
#include <string_view>

#include <absl/functional/function_ref.h>

namespace bridgerec {

class ThreadPool;
struct Model;

// Removes from `model` each user for whom is_erased(user id) is true: their id, history, user
// factors, row of the neighbor index, and share of each rule's support_count. The other users keep
// their order and get consecutive indexes. Returns the number of users removed. Requires exclusive
// access to `model`.
size_t EraseUsers(Model& model, absl::FunctionRef<bool(std::string_view)> is_erased,
                  const ThreadPool& thread_pool);

}  // namespace bridgerec
