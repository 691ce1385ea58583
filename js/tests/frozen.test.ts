// browser/package.spec.ts builds and runs each release's program.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { output } from "../tools/paths.mjs";

const linesOf = (text: Buffer) => text.toString().trim().split("\n");
const facts = new Set(linesOf(output(process.execPath, ["js/tools/api.mjs"])));

test.each(readdirSync("tests/frozen"))("all of the API of release %s is still there", (release) => {
  const frozen = linesOf(readFileSync(`tests/frozen/${release}/api.txt`));
  expect(frozen).toContain("World.step(): void");
  expect(frozen.filter((fact) => !facts.has(fact))).toEqual([]);
});
