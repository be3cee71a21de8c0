// The pending timers, in a binary heap by when they are due and then by when they were set.
'use strict';

/** @typedef {{$due: number, $order: number, $place: number}} Queued `$place` is -1 outside the heap. */

/** @type {any[]} */
const heap = [];

/** @param {Queued} left @param {Queued} right */
const precedes = (left, right) => left.$due < right.$due || (left.$due === right.$due && left.$order < right.$order);

/** @param {Queued} timer @param {number} place */
function put(timer, place) {
  $defineField(heap, place, timer);
  timer.$place = place;
}

/** Moves a timer from an open place to where it belongs. @param {Queued} timer @param {number} place */
function settle(timer, place) {
  while (place > 0 && precedes(timer, heap[(place - 1) >> 1])) {
    put(heap[(place - 1) >> 1], place);
    place = (place - 1) >> 1;
  }
  for (let child = 2 * place + 1; child < heap.length; child = 2 * place + 1) {
    if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
    if (!precedes(heap[child], timer)) break;
    put(heap[child], place);
    place = child;
  }
  put(timer, place);
}

/** @param {Queued} timer */
const insert = (timer) => settle(timer, heap.length);

/** @param {Queued} timer */
function remove(timer) {
  const last = heap[heap.length - 1];
  heap.length--;
  if (last !== timer) settle(last, timer.$place);
  timer.$place = -1;
}

const earliest = () => (heap.length > 0 ? heap[0] : undefined);

module.exports = { earliest, insert, remove };
