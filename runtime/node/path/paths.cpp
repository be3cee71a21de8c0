// The character work behind the path module.
#include <algorithm>

#include "runtime/node/base/system-calls.h"

namespace jsnap {
namespace {

template <class Char>
size_t segmentEnd(std::span<const Char> path, size_t start) {
  while (start < path.size() && path[start] != '/') start++;
  return start;
}

/// One for ".", two for "..", otherwise zero.
template <class Char>
size_t dotCount(std::span<const Char> segment) {
  return !segment.empty() && segment.size() <= 2 && segment.front() == '.' && segment.back() == '.' ? segment.size()
                                                                                                    : 0;
}

template <class Char>
bool isNormal(std::span<const Char> path) {
  for (size_t start = path[0] == '/' ? 1 : 0; start <= path.size();) {
    const size_t end = segmentEnd(path, start);
    if (end == start || dotCount(path.subspan(start, end - start)) != 0) return false;
    start = end + 1;
  }
  return true;
}

template <class Char>
String* normalize(std::span<const Char> path, bool keepTrailingSlash) {
  // The result is never longer than the path. `fixed` is the root, or the leading ".." segments.
  String* result = String::createUninitialized(path.size(), sizeof(Char) == 2);
  Char* out = result->mutableChars<Char>();
  const size_t root = path[0] == '/' ? 1 : 0;
  size_t length = root;
  size_t fixed = root;
  out[0] = '/';
  for (size_t start = 0; start < path.size();) {
    const auto segment = path.subspan(start, segmentEnd(path, start) - start);
    start += segment.size() + 1;
    const size_t dots = dotCount(segment);
    if (segment.empty() || dots == 1) continue;
    if (dots == 2 && length > fixed) {
      while (length > fixed && out[--length] != '/') {
      }
    } else if (dots == 0 || root == 0) {
      if (length > root) out[length++] = '/';
      for (const Char unit : segment) out[length++] = unit;
      if (dots == 2) fixed = length;
    }
  }
  if (length == 0) out[length++] = '.';
  if (keepTrailingSlash && path.back() == '/' && out[length - 1] != '/') out[length++] = '/';
  return substring(result, 0, length);
}

/// Where the last segment starts and ends, without the slashes after it.
std::pair<uint32_t, uint32_t> lastSegment(String* path) {
  return path->visitChars([](auto chars) {
    uint32_t end = chars.size();
    while (end > 0 && chars[end - 1] == '/') end--;
    uint32_t start = end;
    while (start > 0 && chars[start - 1] != '/') start--;
    return std::pair(start, end);
  });
}

}  // namespace

/// (path, keepTrailingSlash)
PURE_SYSTEM_NATIVE(normalizePath) {
  String* path = TRY(toString(args[0]));
  if (path->length == 0) return String::fromCodeUnit('.');
  return path->visitChars([&](auto chars) { return isNormal(chars) ? path : normalize(chars, args[1].isTrue()); });
}

/// A path with a zero would be cut short by the system.
PURE_SYSTEM_NATIVE(hasZero) {
  const auto search = [](auto units) { return std::find(units.begin(), units.end(), 0) != units.end(); };
  return Value::boolean(args[0].isString() ? args[0].asString()->visitChars(search)
                                           : search(bytesOf(args[0]).value_or(ByteSpan())));
}

PURE_SYSTEM_NATIVE(dirname) {
  String* path = TRY(toString(args[0]));
  const uint32_t start = lastSegment(path).first;
  const bool absolute = path->length != 0 && path->at(0) == '/';
  if (start <= 1) return String::fromCodeUnit(absolute ? '/' : '.');
  return substring(path, 0, start == 2 && absolute ? 2 : start - 1);
}

PURE_SYSTEM_NATIVE(basename) {
  String* path = TRY(toString(args[0]));
  const auto [start, end] = lastSegment(path);
  return substring(path, start, end);
}

PURE_SYSTEM_NATIVE(extname) {
  String* path = TRY(toString(args[0]));
  const auto [start, end] = lastSegment(path);
  const bool isParent = end - start == 2 && path->at(start) == '.' && path->at(start + 1) == '.';
  for (uint32_t dot = end; !isParent && dot > start + 1;) {
    if (path->at(--dot) == '.') return substring(path, dot, end);
  }
  return &*roots().emptyString;
}

}  // namespace jsnap
