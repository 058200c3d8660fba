// Turns typed text into the numbers that it can mean.

import { calculate } from "./calculate.js";
import { tidy } from "./tidy.js";

const DECIMAL = /^[-+]?(\d+)(?:\.(\d+))?(?:(?:e|\*10\^)\(?([-+]?\d+)\)?)?(%)?$/;

/**
 * Each reading has a `value` and the way that it is `shown` to the reader. A decimal also has
 * `precisions`: the place value of its last digit and its count of significant digits. A whole
 * number that ends in zeros, like 120, has one for each zero that may be only padding.
 */
export function read(typed) {
  const { spellings, dropped, cut } = tidy(typed);
  const readings = [];
  for (const text of spellings) {
    for (const value of [calculate(text, true), calculate(text, false)]) {
      if (value === undefined || readings.some((known) => Object.is(known.value, value))) continue;
      const decimal = text.match(DECIMAL);
      const shown = decimal ? text : `${text}, which is ${Number(value.toPrecision(6))}`;
      readings.push({ value, shown, cut, precisions: decimal ? precisions(decimal) : [] });
    }
  }
  return { readings, inDoubt: dropped || readings.length > 1 };
}

function precisions([, whole, decimals = "", exponent = 0, percent]) {
  const place = Number(exponent) - decimals.length - (percent ? 2 : 0);
  const digits = (whole + decimals).replace(/^0+/, "");
  // A bare 0 may stand for something tiny, but hardly for 0.4.
  if (!digits) return [{ unit: 10 ** Math.min(place, -1), digits: 0 }];
  const padding = decimals ? 0 : digits.match(/0*$/)[0].length;
  return Array.from({ length: padding + 1 }, (_, zeros) => ({
    unit: 10 ** (place + zeros),
    digits: digits.length - zeros,
  }));
}
