#include "runtime/heap/persistent.h"

#include <utility>

#include "runtime/base/thread-stack.h"
#include "runtime/heap/allocator.h"
#include "runtime/heap/marker.h"

namespace jsnap {
namespace {

constinit thread_local HeapLink* persistents = nullptr;
/// A young collection cannot end the targets of the second list.
constinit thread_local HeapLink* youngWeakReferences = nullptr;
constinit thread_local HeapLink* oldWeakReferences = nullptr;

/// The words of the machine stack, sorted when they are first asked about.
class StackWords {
 public:
  explicit StackWords(const void* start) : start_(static_cast<const uintptr_t*>(start)) {}

  bool pointInto(std::span<const uint8_t> bytes) {
    if (bytes.empty()) return false;
    if (words_.empty()) read();
    const auto address = reinterpret_cast<uintptr_t>(bytes.data());
    return hasOneIn(address, bytes.size()) || hasOneIn(address - reinterpret_cast<uintptr_t>(cageBase), bytes.size());
  }

 private:
  [[gnu::no_sanitize_address]] void read() {
    for (const volatile uintptr_t* word = start_; word < std::bit_cast<uintptr_t*>(threadStack().end); word++)
      words_.push_back(+*word);
    std::ranges::sort(words_);
  }

  bool hasOneIn(uintptr_t start, size_t size) const {
    const auto found = std::ranges::lower_bound(words_, start);
    return found != words_.end() && *found - start <= size;
  }

  /// The sweep's own frames, which point at what it is asking about, lie below.
  const uintptr_t* start_;
  std::vector<uintptr_t> words_;
};

}  // namespace

void HeapLink::link(HeapLink*& list) {
  unlink();
  next_ = std::exchange(list, this);
  back_ = &list;
  if (next_ != nullptr) next_->back_ = &next_;
}

void HeapLink::unlink() {
  if (back_ == nullptr) return;
  *back_ = next_;
  if (next_ != nullptr) next_->back_ = back_;
  back_ = nullptr;
}

void HeapLink::hold(Value value, HeapLink*& list) {
  value_ = value;
  value.isCell() ? link(list) : unlink();
}

void Persistent::set(Value value) { hold(value, persistents); }

void Persistent::markAll(Marker& marker) {
  for (HeapLink* link = persistents; link != nullptr; link = static_cast<Persistent*>(link)->next_)
    marker.mark(link->get().payload());
}

WeakReference::~WeakReference() { noteExternalBytes(-static_cast<ptrdiff_t>(weight_)); }

void WeakReference::watch(Value target, size_t weight) {
  hold(target, youngWeakReferences);
  noteExternalBytes(static_cast<ptrdiff_t>(weight - std::exchange(weight_, weight)));
  asm volatile("" : : "r"(target.bits()));  // So that the collection sees it.
}

void WeakReference::die() {
  unlink();
  value_ = Value::undefined();
  noteExternalBytes(-static_cast<ptrdiff_t>(std::exchange(weight_, 0)));
  finalize();
}

[[gnu::noinline]] void WeakReference::sweepAll(const Marker& marker, bool withOld) {
  // A finalizer may delete any reference, so each is taken from the head of a list.
  HeapLink* unseen = nullptr;
  const auto first = [](HeapLink* list) { return static_cast<WeakReference*>(list); };
  while (youngWeakReferences != nullptr) first(youngWeakReferences)->link(unseen);
  while (withOld && oldWeakReferences != nullptr) first(oldWeakReferences)->link(unseen);
  StackWords stack(__builtin_frame_address(0));
  while (WeakReference* reference = first(unseen)) {
    if (reference->value_.isCell() && marker.isLive(reference->value_.payload())) {
      reference->link(oldWeakReferences);
    } else if (stack.pointInto(reference->guardedBytes())) {
      reference->value_ = Value::undefined();
      reference->link(youngWeakReferences);
    } else {
      reference->die();
    }
  }
}

void WeakReference::finalizeAll() {
  while (HeapLink* link = youngWeakReferences != nullptr ? youngWeakReferences : oldWeakReferences)
    static_cast<WeakReference*>(link)->die();
}

}  // namespace jsnap
