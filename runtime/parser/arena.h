// Bump allocation for syntax trees. Nothing in an arena has a destructor.
#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <type_traits>

namespace jsnap::parser {

class Arena {
  struct Chunk {
    Chunk* next;
    char* end;
  };

 public:
  struct Mark {
    Chunk* chunk;
    char* top;
  };

  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  void* allocate(size_t size) {
    size = (size + 7) & ~size_t{7};
    if (size > static_cast<size_t>(end_ - top_)) grow(size);
    void* result = top_;
    top_ += size;
    return result;
  }

  template <class T>
  T* make() {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (allocate(sizeof(T))) T();
  }

  /// The elements are not initialised.
  template <class T>
  std::span<T> makeArray(size_t count) {
    return {static_cast<T*>(allocate(count * sizeof(T))), count};
  }

  Mark mark() const { return {current_, top_}; }

  /// Frees what was allocated since the mark. The memory is kept for reuse.
  void release(Mark mark) {
    current_ = mark.chunk;
    top_ = mark.top;
    end_ = current_ ? current_->end : nullptr;
  }

 private:
  void grow(size_t size);

  Chunk* first_ = nullptr;
  Chunk* current_ = nullptr;
  char* top_ = nullptr;
  char* end_ = nullptr;
};

}  // namespace jsnap::parser
