// Construction, inheritance, private fields and polymorphic method calls.
'use strict';

const { measure } = require('../harness.js');

class Shape {
  #scale;
  /** @param {number} scale */
  constructor(scale) {
    this.#scale = scale;
  }
  area() {
    return this.#scale;
  }
}

class Square extends Shape {
  side = 3;
  area() {
    return super.area() * this.side ** 2;
  }
}

class Strip extends Square {
  length = 5;
  area() {
    return super.area() * this.length;
  }
}

const kinds = [Shape, Square, Strip];

measure('classes: construct', (size) => {
  let sum = 0;
  for (let i = 0; i < size; i++) sum += new Strip(i & 15).area();
  return sum;
}, [10_000, 500_000]);

measure('classes: polymorphic calls', (size) => {
  const shapes = Array.from({ length: 64 }, (_, i) => new kinds[i % kinds.length](i));
  let sum = 0;
  for (let i = 0; i < size; i++) sum += shapes[i & 63].area() + (shapes[i & 63] instanceof Square ? 1 : 0);
  return sum;
}, [10_000, 1_000_000]);
