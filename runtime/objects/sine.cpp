#include "runtime/objects/sine.h"

#include <bit>
#include <cmath>
#include <cstdint>

namespace jsnap {
namespace {

/// An angle of at most an eighth of a turn, as a sum, after so many quarter turns.
struct Reduced {
  double head;
  double tail = 0;
  int quarters = 0;
};

uint32_t highWord(double value) { return std::bit_cast<uint64_t>(value) >> 32 & INT32_MAX; }

constexpr double polynomial(double /*x*/, double constant) { return constant; }
constexpr double polynomial(double x, double constant, auto... higher) {
  return constant + x * polynomial(x, higher...);
}

double sineOf(double head, double tail, bool isExact) {
  constexpr double kCubic = -1.66666666666666324348e-01;
  const double square = head * head;
  const double cube = square * head;
  const double rest = polynomial(square, 8.33333333332248946124e-03, -1.98412698298579493134e-04,
                                 2.75573137070700676789e-06, -2.50507602534068634195e-08, 1.58969099521155010221e-10);
  if (isExact) return head + cube * (kCubic + square * rest);
  return head - ((square * (0.5 * tail - cube * rest) - tail) - cube * kCubic);
}

double cosineOf(double head, double tail) {
  const double square = head * head;
  const double rest =
      square * polynomial(square, 4.16666666666666019037e-02, -1.38888888888741095749e-03, 2.48015872894767294178e-05,
                          -2.75573143513906633035e-07, 2.08757232129817482790e-09, -1.13596475577881948265e-11);
  // Taking a short number from both sides of 1 - square / 2 keeps that difference exact.
  const uint32_t size = highWord(head);
  const double quarter = std::bit_cast<double>(uint64_t{size - (2U << 20)} << 32);
  const double shift = size < highWord(0.3) ? 0 : size > highWord(0.78125) ? 0.28125 : quarter;
  return (1 - shift) - ((0.5 * square - shift) - (square * rest - head * tail));
}

/// False where that takes more digits of pi: for a large angle, or one very near a quarter turn.
bool reduce(double angle, Reduced& reduced) {
  constexpr double kQuarterHead = 1.57079632673412561417e+00;  // Of 33 bits, so its multiples are exact.
  constexpr double kQuarterTail = 6.07710050650619224932e-11;
  constexpr uint32_t kMostLostBits = 16;
  if (highWord(angle) >= highWord(0x1p19)) return false;
  const auto quarters = static_cast<int>(angle * M_2_PI + std::copysign(0.5, angle));
  const double rough = angle - quarters * kQuarterHead;
  const double correction = quarters * kQuarterTail;
  const double head = rough - correction;
  reduced = {head, (rough - head) - correction, quarters};
  return (highWord(head) >> 20) + kMostLostBits >= highWord(angle) >> 20;
}

double sineAfter(Reduced angle, int moreQuarters) {
  const int quarters = angle.quarters + moreQuarters;
  const double value = (quarters & 1) != 0 ? cosineOf(angle.head, angle.tail) : sineOf(angle.head, angle.tail, false);
  return (quarters & 2) != 0 ? -value : value;
}

}  // namespace

double sine(double angle) {
  if (highWord(angle) <= highWord(M_PI_4)) return highWord(angle) < highWord(0x1p-27) ? angle : sineOf(angle, 0, true);
  Reduced reduced{};
  return reduce(angle, reduced) ? sineAfter(reduced, 0) : std::sin(angle);
}

double cosine(double angle) {
  if (highWord(angle) <= highWord(M_PI_4)) return cosineOf(angle, 0);
  Reduced reduced{};
  return reduce(angle, reduced) ? sineAfter(reduced, 1) : std::cos(angle);
}

}  // namespace jsnap
