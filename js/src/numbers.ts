// The host already converts numbers to and from text, correctly rounded, so the modules carry no code for
// it. See native/libc.c.
import type { Heap } from "./heap.js";

/** What C's `%.*g` prints, but for the padding of the exponent. */
export function formatNumber(value: number, digits: number): string {
  const [mantissa = "", power = ""] = value.toExponential(digits - 1).split("e");
  const exponent = Number(power);
  const trim = (text: string) => (text.includes(".") ? text.replace(/\.?0*$/, "") : text);
  if (exponent < -4 || exponent >= digits) return `${trim(mantissa)}e${power}`;
  return Object.is(value, -0) ? "-0" : trim(value.toPrecision(digits));
}

export function numberImports(heap: () => Heap): Record<string, (...args: number[]) => unknown> {
  return {
    parse_number: (at: number) => parseFloat(heap().text(at)),
    format_number(at: number, value: number, digits: number) {
      heap().bytes.set(Array.from(`${formatNumber(value, digits)}\0`, (it) => it.charCodeAt(0)), at);
    },
  };
}
