#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include <google/protobuf/arena.h>
#include <grpcpp/support/message_allocator.h>

namespace bridgerec {

// Allocates the request and the response of a call in one arena, and reuses those of small calls
// after clearing them. A cleared message keeps its repeated fields' elements and its strings'
// capacity, so the next call allocates little. Thread-safe.
template <typename Request, typename Response>
class MessagePool final : public grpc::MessageAllocator<Request, Response> {
 public:
  // Returns an empty request and response. The caller must call Release on the result before this
  // object is destroyed.
  grpc::MessageHolder<Request, Response>* AllocateMessages() override {
    const std::lock_guard lock(mutex_);
    if (free_list_.empty()) return new Holder(*this);
    Holder* const holder = free_list_.back().release();
    free_list_.pop_back();
    return holder;
  }

 private:
  static constexpr size_t kMaxFreeListSize = 64;
  static constexpr size_t kMaxArenaBytes = 64 << 10;
  // String contents are allocated outside the arena. The cumulative size of the messages that a
  // holder has carried is an upper bound on them.
  static constexpr size_t kMaxCumulativeBytes = 256 << 10;

  class Holder final : public grpc::MessageHolder<Request, Response> {
   public:
    explicit Holder(MessagePool& pool) : pool_(pool) {
      this->set_request(google::protobuf::Arena::CreateMessage<Request>(&arena_));
      this->set_response(google::protobuf::Arena::CreateMessage<Response>(&arena_));
    }

    // Returns this holder to the free list, or deletes it if that would exceed a limit.
    void Release() override {
      std::unique_ptr<Holder> self(this);
      cumulative_bytes_ += this->request()->ByteSizeLong() + this->response()->ByteSizeLong();
      if (cumulative_bytes_ > kMaxCumulativeBytes || arena_.SpaceAllocated() > kMaxArenaBytes)
        return;
      this->request()->Clear();
      this->response()->Clear();
      const std::lock_guard lock(pool_.mutex_);
      if (pool_.free_list_.size() < kMaxFreeListSize) pool_.free_list_.push_back(std::move(self));
    }

   private:
    MessagePool& pool_;
    google::protobuf::Arena arena_;
    size_t cumulative_bytes_ = 0;
  };

  std::mutex mutex_;  // Guards free_list_.
  std::vector<std::unique_ptr<Holder>> free_list_;
};

}  // namespace bridgerec
