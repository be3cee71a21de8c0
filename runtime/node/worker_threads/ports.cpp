#include "runtime/node/worker_threads/ports.h"

#include <map>
#include <mutex>

namespace jsnap {
namespace {

/// For every group and queue. It is held for a push or a pop, and never while a message dies, which may end ports.
constinit std::mutex portsMutex;

struct PortHandle : Handle {
  std::unique_ptr<Port> port;

  std::unique_ptr<Port> release() {
    if (port != nullptr) port->attach(nullptr);
    return std::move(port);
  }
  void willClose() override { release(); }
};

Port* portOf(Value id) { return Handle::of<PortHandle>(id)->port.get(); }

/// (value, buffers, ids of ports, hooks)
Result<> write(Message& message, Args args) {
  Object* hooks = args[3].asObject();
  TRY(writeMessage(message, args[0], args[1], hooks));
  if (args[2].asObject()->elements->length == 0) return {};
  // A getter may have closed one meanwhile, so JavaScript gives their ids only now.
  for (const Value id : TRY(callHook(hooks, "idsOf", {args[2]})).asObject()->elements->span())
    message.ports.push_back(detachPort(id));
  return {};
}

Result<Value> read(Message& message, Object* hooks) {
  if (!message.ports.empty()) {
    Array* ids = Array::create();
    for (std::unique_ptr<Port>& port : message.ports) appendElement(ids, attachPort(std::move(port)));
    TRY(callHook(hooks, "adoptPorts", {ids}));
  }
  return readMessage(message, hooks);
}

}  // namespace

Message::Message() = default;
Message::~Message() = default;

Port::Port(std::shared_ptr<Group> group) : group_(std::move(group)) {
  const std::scoped_lock lock(portsMutex);
  group_->members.push_back(this);
}

Port::~Port() {
  const std::scoped_lock lock(portsMutex);
  std::erase(group_->members, this);
  if (!group_->isBroadcast && !group_->members.empty()) group_->members.front()->deliver(nullptr);
}

void Port::deliver(std::shared_ptr<Message> message) {
  queue_.push_back(std::move(message));
  if (signal_ != nullptr) uv_async_send(signal_);
}

bool Port::send(const std::shared_ptr<Message>& message) {
  const std::scoped_lock lock(portsMutex);
  if (std::ranges::any_of(message->ports, [&](const auto& port) { return port->group_ == group_; })) return false;
  for (Port* member : group_->members) {
    if (member != this) member->deliver(message);
  }
  return true;
}

std::optional<std::shared_ptr<Message>> Port::receive() {
  const std::scoped_lock lock(portsMutex);
  if (queue_.empty()) return std::nullopt;
  std::shared_ptr<Message> message = std::move(queue_.front());
  // The end stays, for whoever asks next.
  if (message != nullptr) queue_.pop_front();
  return message;
}

bool Port::isAtEnd() {
  const std::scoped_lock lock(portsMutex);
  return !queue_.empty() && queue_.front() == nullptr;
}

size_t Port::waitingCount() {
  const std::scoped_lock lock(portsMutex);
  return queue_.size();
}

void Port::attach(uv_async_t* signal) {
  const std::scoped_lock lock(portsMutex);
  signal_ = signal;
  if (signal != nullptr && !queue_.empty()) uv_async_send(signal);
}

Value attachPort(std::unique_ptr<Port> port) {
  auto* handle = new PortHandle();
  uv_async_init(mainLoop(), handle->uv<uv_async_t>(), [](uv_async_t* signal) {
    auto* woken = Handle::of<PortHandle>(signal);
    if (woken->port != nullptr) woken->emit(Value::number(woken->port->waitingCount()));
  });
  handle->port = std::move(port);
  handle->port->attach(handle->uv<uv_async_t>());
  return handle->id();
}

std::unique_ptr<Port> detachPort(Value id) { return Handle::of<PortHandle>(id)->release(); }

SYSTEM_NATIVE(openChannel) {
  const auto group = std::make_shared<Port::Group>();
  return arrayOf({attachPort(std::make_unique<Port>(group)), attachPort(std::make_unique<Port>(group))});
}

SYSTEM_NATIVE(openBroadcast) {
  static auto* const groups = new std::map<std::u16string, std::weak_ptr<Port::Group>>();
  const std::u16string name = args[0].asString()->toUtf16();
  std::unique_lock lock(portsMutex);
  std::erase_if(*groups, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<Port::Group> group = (*groups)[name].lock();
  if (group == nullptr) (*groups)[name] = group = std::make_shared<Port::Group>(Port::Group{.isBroadcast = true});
  lock.unlock();
  return attachPort(std::make_unique<Port>(group));
}

/// Has the handle emit again, in the next turn.
SYSTEM_NATIVE(signalPort) {
  uv_async_send(Handle::of(args[0])->uv<uv_async_t>());
  return Value::undefined();
}

/// (value, buffers, ports, hooks, the Watcher of the sending port): false if that lost the channel.
SYSTEM_NATIVE(postMessage) {
  const auto message = std::make_shared<Message>();
  TRY(write(*message, args));
  const Value id = peekOwn(args[4].asObject(), atom("id"));
  return Value::boolean(int64Of(id) == 0 || portOf(id)->send(message));
}

/// (id, hooks, what to give if none waits, what to give at the end, whether to look only for the end)
SYSTEM_NATIVE(receiveMessage) {
  Port* port = portOf(args[0]);
  if (args[4].isTrue() && !port->isAtEnd()) return args[2];
  const std::optional<std::shared_ptr<Message>> message = port->receive();
  if (!message) return args[2];
  return *message != nullptr ? read(**message, args[1].asObject()) : args[3];
}

/// (value, buffers, ports, hooks). A port exists only after a look.
PURE_SYSTEM_NATIVE(cloneValue) {
  ValueList cells;
  Message message;
  message.cells = &cells;
  TRY(write(message, args));
  return read(message, args[3].asObject());
}

}  // namespace jsnap
