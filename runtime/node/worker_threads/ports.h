// The ends of message channels. A Port can move from thread to thread; a handle attaches it to one's event loop.
#pragma once

#include <deque>

#include "runtime/node/loop/loop.h"
#include "runtime/node/worker_threads/message.h"

namespace jsnap {

class Port {
 public:
  /// Those that hear each other: the two of a channel, or all that broadcast under one name.
  struct Group {
    std::vector<Port*> members;
    bool isBroadcast = false;
  };

  explicit Port(std::shared_ptr<Group> group);
  Port(const Port&) = delete;
  Port& operator=(const Port&) = delete;
  /// Tells the other end of a channel.
  ~Port();

  /// False if the message holds a port that it would go to, which loses both.
  bool send(const std::shared_ptr<Message>& message);
  /// Nothing if none waits, and null once the other end has closed.
  std::optional<std::shared_ptr<Message>> receive();
  size_t waitingCount();
  bool isAtEnd();
  /// The handle to signal when something arrives, or null.
  void attach(uv_async_t* signal);

 private:
  void deliver(std::shared_ptr<Message> message);

  std::shared_ptr<Group> group_;
  std::deque<std::shared_ptr<Message>> queue_;
  uv_async_t* signal_ = nullptr;
};

/// The id of a new Handle of this thread, which emits when messages wait.
Value attachPort(std::unique_ptr<Port> port);
/// Leaves the handle empty, for JavaScript to close.
std::unique_ptr<Port> detachPort(Value id);

}  // namespace jsnap
