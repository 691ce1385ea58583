// WebAssembly against the native build, which is in the folder that CAROM_BUILD names.
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { ROOT } from "../tools/paths.mjs";

const build = resolve(ROOT, process.env.CAROM_BUILD ?? "build");
const scratch = mkdtempSync(`${tmpdir()}/carom-`);
afterAll(() => rmSync(scratch, { recursive: true }));

const execute = (program: string, args: string[]) =>
  promisify(execFile)(program, args, { cwd: ROOT, maxBuffer: 1 << 28 });
const native = (...args: string[]) => execute(`${build}/carom`, ["run", "--format", "csv", ...args]);
const wasm = (...args: string[]) => execute(process.execPath, ["js/tools/run.mjs", "run", ...args]);

const EVERY_KEY = "tests/scene/every_key.json";
const scenes = readdirSync(`${ROOT}/scenes`)
  .filter((name) => name.endsWith(".json"))
  .map((name) => `scenes/${name}`);

test.each(["simd", "plain"])(
  "every scene, and random ones, have the native bits in the %s build",
  async (name) => {
    const files = [...scenes, EVERY_KEY];
    const [expected, { stdout }] = await Promise.all([
      execute(`${build}/tests/fingerprint`, files),
      execute(process.execPath, ["js/tools/wasi.mjs", `js/build/fingerprint-${name}.wasm`, ...files]),
    ]);
    expect(stdout).toContain("bouncing-ball.json");
    expect(stdout).toBe(expected.stdout);
  },
);

test("the SIMD build has none of the loads that Clang 14 puts out of order", async () => {
  const { stdout } = await execute("wasm-dis", ["js/build/carom-scenes-simd.linked.wasm"]);
  const functions = stdout.split("\n (func ");
  expect(functions.some((code) => code.includes("f32x4.splat"))).toBe(true);
  expect(functions.filter((code) => /load\d+_splat/.test(code)).map((code) => code.split(" ")[0])).toEqual(
    [],
  );
});

test.each(scenes)("%s ends with the native rows and hash in the package", async (scene) => {
  const args = [scene, "--time", "1", "--every", "0", "--hash"];
  const [expected, actual] = await Promise.all([native(...args), wasm(...args)]);
  expect(actual.stderr).toMatch(/^hash [0-9a-f]{16}$/m);
  expect(actual).toEqual(expected);
});

test.each([["--every", "7"], ["--events"], ["--simd", "none", "--rate", "200"]])(
  "run.mjs prints what the command does, with %s",
  async (...options) => {
    const args = [EVERY_KEY, "--time", "2", ...options];
    expect((await wasm(...args)).stdout).toBe((await native(...args)).stdout);
  },
);

test("a saved world goes to WebAssembly and back", async () => {
  const file = (name: string) => `${scratch}/${name}.world`;
  const brief = ["--every", "0", "--time"];
  await native(EVERY_KEY, ...brief, "1", "--save", file("a"));
  await wasm(file("a"), ...brief, "1", "--save", file("b"));
  await native(file("b"), ...brief, "1", "--save", file("c"));
  await native(EVERY_KEY, ...brief, "3", "--save", file("unbroken"));
  expect(readFileSync(file("c")).equals(readFileSync(file("unbroken")))).toBe(true);
});

test("a scene is refused in the same words", async () => {
  const refusal = (error: { code: number; stdout: string; stderr: string }) => [
    error.code,
    error.stdout,
    error.stderr,
  ];
  const expected = await native("js/package.json").catch(refusal);
  expect(expected).toEqual([2, "", expect.stringMatching(/^js\/package.json:\d+:\d+: /)]);
  expect(await wasm("js/package.json").catch(refusal)).toEqual(expected);
});
