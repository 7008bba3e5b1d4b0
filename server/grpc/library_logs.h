#pragma once

namespace bridgerec {

// Sends the log messages of gRPC and Protobuf to LogEvent, for the whole process. At most one per
// second is kept: they log every failed handshake and malformed request, so any client could
// otherwise flood the log.
void RedirectLibraryLogs();

}  // namespace bridgerec
