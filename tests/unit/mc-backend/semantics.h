// What the operations of lir.h mean, on 64-bit words.
#pragma once

#include "mc-backend/lir.h"

namespace jsnap::lir::test {

size_t sizeOf(Storage storage);
/// The register's value after loading the low bytes of `bits`.
uint64_t afterLoad(Storage storage, uint64_t bits);
/// The bytes that a store writes, in the low end.
uint64_t beforeStore(Storage storage, uint64_t value);
uint64_t evaluate(Unary op, Width width, uint64_t value);
uint64_t evaluate(Binary op, Width width, uint64_t left, uint64_t right);
/// Nothing on overflow.
std::optional<uint64_t> evaluateChecked(Binary op, uint64_t left, uint64_t right);
bool holds(Condition condition, Width width, uint64_t left, uint64_t right);

}  // namespace jsnap::lir::test
