// What the property tables say of a def's fields: the range of each, and whether its stated default is true.
import { readApi, structOf } from "../bindings/header.mjs";
import { readTables } from "../bindings/tables.mjs";

/** @typedef {import("../bindings/tables.mjs").Property} Property */

/** As in src/defs/property.h. */
const INPUT_LIMIT = 1e12;
const INPUT_LEAST = 1e-12;

const api = readApi();
const tables = readTables();

/** @type {Map<string, number>} */
const CONSTANTS = new Map([
  ...api.constants,
  ["CAROM_AUTO_XY", 1e300],
  ...Object.entries({ CAROM_AUTO: -1, CAROM_UNLIMITED: -1, UINT32_MAX: 2 ** 32 - 1, NULL: 0, null: 0 }),
]);

/** @type {(struct: string) => import("../bindings/tables.mjs").Table | undefined} */
const tableOf = (struct) => tables.get(/^carom_(\w+)_def$/.exec(struct)?.[1] ?? "");

/** @type {(struct: string) => boolean} */
export const isDef = (struct) => tableOf(struct) !== undefined;

/** @type {(struct: string, name: string) => number[]} */
function actualDefault(struct, name) {
  const { type = "", offset = 0 } = structOf(api, struct).fields.find((it) => it.name === name) ?? {};
  const bytes = tableOf(struct)?.defaults ?? Buffer.alloc(0);
  if (type === "carom_vec") return [bytes.readDoubleLE(offset), bytes.readDoubleLE(offset + 8)];
  if (type === "carom_axes") return [bytes.readInt32LE(offset), bytes.readInt32LE(offset + 4)];
  return [type === "double" ? bytes.readDoubleLE(offset) : bytes.readUInt32LE(offset)];
}

/**
 * Throws unless a field's default is as its comment states.
 * @type {(struct: string, name: string, stated: string) => void}
 */
export function checkDefault(struct, name, stated) {
  const actual = actualDefault(struct, name).join(", ");
  const numbers = stated.match(/[-\w.]+/g)?.map((word) => CONSTANTS.get(word) ?? Number(word));
  if (numbers?.join(", ") !== actual) {
    throw new Error(`the default of ${struct}.${name} is ${actual}; end its comment with "default" and that`);
  }
}

/** @type {(value: number) => string} */
const spell = (value) =>
  value !== 0 && (Math.abs(value) >= 1e5 || Math.abs(value) < 1e-3)
    ? value.toExponential().replace("+", "")
    : String(value);

/** @type {(property: Property) => string} */
function interval({ min, max }) {
  if (max < INPUT_LIMIT) return `${spell(min)} to ${spell(max)}`;
  return min === INPUT_LEAST ? "above 0" : min > -INPUT_LIMIT ? `${spell(min)} or more` : "";
}

/**
 * Empty where any value of the type will do.
 * @type {(struct: string, name: string, stated: string) => string}
 */
export function rangeOf(struct, name, stated) {
  const property = tableOf(struct)?.properties.find((it) => it.name === name);
  switch (property?.type) {
    case "number":
    case "integer":
    case "vec":
      return interval(property);
    case "optional":
      return `${interval(property)}, or \`${stated}\``;
    case "choice":
      return "a constant above";
    case "text":
      return `up to ${property.max.toLocaleString("en")} bytes`;
    default:
      return "";
  }
}
