#pragma once

#include <chrono>
#include <string_view>

#include <absl/status/status.h>

namespace bridgerec {

// The transport's side of one call, as RequestHandler sees it. The transport owns it. The handler
// may call it on any thread, but never on two at once, and never after Finish.
class CallContext {
 public:
  // Returns the value of the authorization header, or an empty string if there is none. The result
  // must be valid until Finish is called.
  virtual std::string_view GetAuthorizationHeader() const = 0;

  // Returns the time after which the client discards the response, or time_point::max() if the
  // call has no deadline.
  virtual std::chrono::system_clock::time_point GetDeadline() const = 0;

  // Returns true if the client has cancelled the call or disconnected.
  virtual bool IsCancelled() const = 0;

  // Sends the response if `status` is OK, and otherwise the error. It is called exactly once, must
  // not block, and may destroy this object, the request and the response.
  virtual void Finish(const absl::Status& status) = 0;

 protected:
  ~CallContext() = default;
};

}  // namespace bridgerec
