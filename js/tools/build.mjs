// Builds the package into dist/. Each argument names a further module for build/: "stage" or "fingerprint".
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { buildSync } from "esbuild";
import { minify_sync } from "terser";
import { declare, readApi, readHeader } from "./bindings/header.mjs";
import { declareLayouts } from "./bindings/layouts.mjs";
import { readTables } from "./bindings/tables.mjs";
import { output, PACKAGE } from "./paths.mjs";

/** @type {(...modules: string[]) => string[]} */
const buildsOf = (...modules) => modules.flatMap((name) => [`${name}-simd`, `${name}-plain`]);
const SHIPPED = buildsOf("carom", "carom-scenes");
const NO_MODULE_URL = { "import.meta.url": "false" };

/** @type {(program: string, ...args: string[]) => void} */
const run = (program, ...args) => void execFileSync(program, args, { stdio: "inherit" });

/**
 * Leaves a file alone if it would not change, so that nothing is rebuilt for it.
 * @param {string} path
 * @param {string} text
 */
function update(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
}

/** @type {(path: string, code: string) => void} */
const generate = (path, code) => update(path, `// Made by tools/build.mjs, from the C headers.\n${code}\n`);

/** @type {(module: string, functions: string[]) => void} Tells the optimiser and the linker what to export. */
function listExports(module, functions) {
  const names = ["malloc", "free", ...functions];
  update(`build/${module}.roots`, names.map((it) => `${it}\n`).join(""));
  update(`build/${module}.exports`, names.map((it) => `--export=${it}\n`).join(""));
}

/**
 * The wrapper and the modules call the C functions by short names. The version keeps its own, so that a module of
 * any other release can be told.
 * @type {(functions: string[]) => Record<string, string>}
 */
const shorten = (functions) =>
  Object.fromEntries(
    functions
      .filter((name) => name !== "carom_version")
      .map((name, index) => [name, `$${index.toString(36)}`]),
  );

/** @returns {Record<string, string>} The functions' short names. */
function bindPackage() {
  const api = readApi();
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  generate("src/generated/abi.ts", `export const VERSION = "${version}";\n${declare(api)}`);
  generate("src/generated/layouts.ts", declareLayouts(api, readTables()));

  const names = api.functions.map((it) => it.name);
  listExports("carom-scenes", names);
  listExports(
    "carom",
    names.filter((name) => !/^carom_(scene|tiles)_/.test(name)),
  );
  const shortNames = shorten(names);
  update("build/short_names.json", JSON.stringify(shortNames));
  return shortNames;
}

function bindStage() {
  const stage = readHeader("stage/stage.h", /^(stage_|STAGE_|carom_error$)/);
  generate("playground/src/generated/abi.ts", declare(stage));
  listExports(
    "stage",
    stage.functions.map((it) => it.name),
  );
}

/** @type {(targets: string[]) => void} */
function compile(targets) {
  const settings = [
    `-DWANTED=${targets.join(";")}`,
    `-DCAROM_WERROR=${process.env["CI"] ? "ON" : "OFF"}`,
    "-DCMAKE_RULE_MESSAGES=OFF",
    "-DCMAKE_TARGET_MESSAGES=OFF",
    ...(existsSync("build/CMakeCache.txt") ? [] : ["-DCMAKE_TOOLCHAIN_FILE=wasm32.cmake"]),
  ];
  output("cmake", ["-S", "native", "-B", "build", ...settings], PACKAGE);
  run("cmake", "--build", "build", "--parallel", String(availableParallelism()));
}

/**
 * As a module, and as a script.
 * @param {string} entry
 * @param {string} name
 * @param {Record<string, string>} shortNames
 * @param {Record<string, string>} define
 */
function bundleEntry(entry, name, shortNames, define = {}) {
  /** @type {import("esbuild").BuildOptions} */
  const common = {
    absWorkingDir: PACKAGE,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    mangleProps: new RegExp(`^(${Object.keys(shortNames).join("|")})$`),
    mangleCache: shortNames,
    ignoreAnnotations: true, // "sideEffects" is said of the bundle; index.ts has one within it
    loader: { ".wasm": "binary" },
    target: "es2020",
  };
  buildSync({ ...common, format: "esm", define, outfile: `dist/${name}.js` });
  // For a script tag, importScripts and require. Node takes only a .cjs file of this package for CommonJS.
  buildSync({
    ...common,
    format: "iife",
    globalName: "Carom",
    define: NO_MODULE_URL,
    footer: { js: 'if (typeof module === "object") module.exports = Carom;' },
    outfile: `dist/${name}.umd.js`,
  });
  copyFileSync(`dist/${name}.umd.js`, `dist/${name}.cjs`);
}

/** @type {(path: string) => void} Terser saves another 0.4 KB of the download. */
function minifyAgain(path) {
  const { code } = minify_sync(readFileSync(path, "utf8"), { module: true, compress: { passes: 3 } });
  if (!code) throw new Error(`Terser made nothing of ${path}`);
  writeFileSync(path, code);
}

function declareTypes() {
  run("node_modules/.bin/tsc", "-p", "src");
  writeFileSync("dist/carom.umd.d.ts", "export {};\n"); // imported as a module, a script exports nothing
  cpSync("dist/types", "dist/types-cjs", { recursive: true });
  writeFileSync("dist/types-cjs/package.json", '{ "type": "commonjs" }\n');
}

/** @type {(shortNames: Record<string, string>) => void} */
function bundle(shortNames) {
  rmSync("dist", { recursive: true, force: true });
  bundleEntry("src/index.ts", "carom", shortNames);
  minifyAgain("dist/carom.js");
  // With no mention of the files left in it, a game's bundler will not copy them.
  bundleEntry("src/inline.ts", "carom-inline", shortNames, NO_MODULE_URL);
  declareTypes();
  for (const build of SHIPPED) copyFileSync(`build/${build}.wasm`, `dist/${build}.wasm`);
  copyFileSync("../LICENSE", "LICENSE");
}

process.chdir(PACKAGE);
const shortNames = bindPackage();
bindStage();
compile([...SHIPPED, ...buildsOf(...process.argv.slice(2))]);
bundle(shortNames);
