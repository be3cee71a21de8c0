// How the heap comes by memory that it has not used before.
//
// A huge page mostly costs a tenth of as many small ones. But a virtual machine may have given its free huge pages back
// to its host, and then one costs five times more than they do. Only the time that it takes tells which it is.
#pragma once

#include <cstdint>

namespace jsnap {

/// For the huge page that a snapshot's cells share with the heap.
void prepareFirstPage(uint32_t offset);
/// The heap has started, and training tells how far it will grow.
void expectHeapBytes(uint32_t bytes);
/// The heap is about to grow from one top to the other.
void prepareFreshPages(uint32_t oldTop, uint32_t newTop, uint32_t committedEnd);
/// Whether a huge page has been slow to come.
bool isFreshMemoryCostly();

}  // namespace jsnap
