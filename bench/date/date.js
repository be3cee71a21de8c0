'use strict';
const { measure } = require('../harness.js');

const SIZES = [1000, 10_000];

/** @param {string} name @param {(date: Date) => number} use */
const measureEach = (name, use) =>
  measure(
    name,
    (size) => {
      let sum = 0;
      for (let i = 0; i < size; i++) sum += use(new Date(1.6e12 + i * 1234567));
      return sum;
    },
    SIZES,
  );

measureEach('local fields', (date) => date.getFullYear() + date.getMonth() + date.getDate() + date.getHours());
measureEach('setters', (date) => date.setDate(date.getDate() + 40) % 1000);
measureEach('ISO text and back', (date) => Date.parse(date.toISOString()) % 1000);
measureEach('long text and back', (date) => Date.parse(`${date}`) % 60_000);
