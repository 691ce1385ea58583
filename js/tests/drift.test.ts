// The C API may grow. These fail until the package has grown with it.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { init, type Preset, presets } from "carom";
import { expect, test } from "vitest";
import { DEEDS } from "../src/action.js";
import { ROLES } from "../src/drawing.js";
import { ERROR_CODES } from "../src/error.js";
import { EVENT_KINDS } from "../src/events.js";
import { KINDS } from "../src/shape.js";
import { WARNING_KINDS } from "../src/warnings.js";
import { SIDES } from "../src/world.js";
import { CLANG_FLAGS, readApi } from "../tools/bindings/header.mjs";
import { GATES, UNKEYED } from "../tools/bindings/layouts.mjs";
import { readTables } from "../tools/bindings/tables.mjs";
import { ROOT } from "../tools/paths.mjs";

const api = readApi();

function readAll(folder: string, wanted: RegExp): string {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    wanted.test(name),
  );
  return names.map((name) => readFileSync(`${folder}/${name}`, "utf8")).join("\n");
}

const handwritten = readAll("src", /^\w+\.ts$/);
const mentions = (text: string) => new RegExp(`${text}\\b`).test(handwritten);

test("every C function is called", () => {
  expect(api.functions.length).toBeGreaterThan(80);
  expect(api.functions.map(({ name }) => name).filter((name) => !mentions(`\\.${name}`))).toEqual([]);
});

test("every field of every def can be reached", () => {
  const hostOnly = /^world\.(id|simd|threads|allocate|release|allocator_user|run_jobs|jobs_user)$/;
  const gates = Object.entries(GATES).map(([group, flag]) => group.replace(/\w+$/, flag));
  const tables = readTables();
  const missing = [...api.structs].flatMap(([struct, { fields }]) => {
    const def = /^carom_(\w+)_def$/.exec(struct)?.[1];
    return (def ? fields : []).flatMap(({ name }) => {
      const path = `${def}.${name}`;
      const property = tables.get(def ?? "")?.properties.find((it) => it.name === name);
      const isGenerated = property && (property.key || UNKEYED.test(path) || gates.includes(path));
      const isReached = isGenerated || mentions(`${struct}\\.${name}`);
      return isReached || name === "size" || hostOnly.test(path) ? [] : [path];
    });
  });
  expect(missing).toEqual([]);
});

test("every field of an event and of a step's info is told", () => {
  const fieldsOf = (struct: string) => api.structs.get(struct)?.fields.map(({ name }) => name);
  const events = readFileSync("src/events.ts", "utf8");
  expect(fieldsOf("carom_event")?.filter((name) => !events.includes(`  ${name}: `))).toEqual([]);
  expect(fieldsOf("carom_step_info")?.filter((name) => !mentions(`carom_step_info.${name}`))).toEqual([
    "world",
  ]);
});

test.each([
  [/^CAROM_ERR_(.*)/, ["", ...ERROR_CODES]],
  [/^CAROM_EVENT_(.*)/, EVENT_KINDS],
  [/^CAROM_ACTION_(.*)/, DEEDS],
  [/^CAROM_WALL_(.*)/, SIDES],
  [/^CAROM_MARK_(.*)/, ROLES],
  [/^CAROM_WARNING_(.*)/, WARNING_KINDS],
])("the names of %s are the engine's", (pattern, names) => {
  const expected = [""];
  for (const [constant, value] of api.constants) {
    const name = pattern.exec(constant)?.[1];
    if (name) expected[value] = name.toLowerCase();
  }
  expect(names).toEqual(expected);
});

test("the outlines and presets are the engine's", async () => {
  const kinds = readTables()
    .get("shape")
    ?.properties.find(({ name }) => name === "kind")?.choices;
  expect(KINDS.map((kind) => kind ?? "wall")).toEqual(kinds);
  await init();
  const typed: Preset[] = ["basketball", "superball", "shot put", "marble", "steel", "wood", "ice"];
  expect(presets()).toEqual(typed);
});

test("the generated offsets are the compiler's", () => {
  const checks = [...api.structs].flatMap(([struct, { size, fields }]) => [
    `sizeof(struct ${struct}) == ${size}`,
    ...fields.map(({ name, offset }) => `offsetof(struct ${struct}, ${name}) == ${offset}`),
  ]);
  const input = ['#include "carom/carom.h"', ...checks.map((it) => `_Static_assert(${it}, "");`)].join("\n");
  const compile = () =>
    execFileSync("clang", [...CLANG_FLAGS, "-fsyntax-only", "-xc", "-"], { cwd: ROOT, input });
  expect(compile).not.toThrow();
});
