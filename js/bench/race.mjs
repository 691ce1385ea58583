// Races the package against other engines in Node, and prints a Markdown table of processor milliseconds a step.
// Usage: node js/bench/race.mjs [SCENE...] [--engines carom,rapier,box2d,matter] [--scale 1] [--runs 3]
import { parseArgs } from "node:util";
import * as box2d from "./engines/box2d.mjs";
import * as carom from "./engines/carom.mjs";
import * as matter from "./engines/matter.mjs";
import * as rapier from "./engines/rapier.mjs";
import { SCENES } from "./scenes.mjs";

/** @typedef {import("./scenes.mjs").Scene} Scene */

const ENGINES = { carom, rapier, box2d, matter };
const LONGEST_RUN = 30_000; // milliseconds

/**
 * @template T
 * @param {Record<string, T>} known
 * @param {string} name
 * @returns {T}
 */
function pick(known, name) {
  if (Object.hasOwn(known, name)) return /** @type {T} */ (known[name]);
  console.error(`there is no "${name}"; use ${Object.keys(known).join(", ")}`);
  process.exit(2);
}

/** @type {(scene: Scene, positions: [number, number][]) => number} Out of the room, or under the ground. */
function countLost({ room }, positions) {
  return positions.filter(([x, y]) => !(y > 0 && (!room || (x > 0 && x < room[0] && y < room[1])))).length;
}

/** Of all the process's threads. Unlike the clock's, this time stands still while the machine does other work. */
function cpuMilliseconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * A run that is cut short counts its untaken steps as free, so its time is a lower bound.
 * @type {(build: import("./scenes.mjs").Builder, scene: Scene) => { ms: number, cell: string }}
 */
function timeOnce(build, scene) {
  const simulation = build(scene);
  const start = cpuMilliseconds();
  let steps = 0;
  for (; steps < scene.steps && cpuMilliseconds() - start < LONGEST_RUN; steps++) simulation.step();
  const ms = (cpuMilliseconds() - start) / scene.steps;
  const lost = countLost(scene, simulation.positions());
  simulation.free();
  const cell = `${steps < scene.steps ? "over " : ""}${ms.toPrecision(3)}${lost > 0 ? ` (${lost} lost)` : ""}`;
  return { ms, cell };
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    engines: { type: "string", default: Object.keys(ENGINES).join() },
    scale: { type: "string", default: "1" },
    runs: { type: "string", default: "3" },
  },
});
const names = values.engines.split(",");
const builders = await Promise.all(names.map((name) => pick(ENGINES, name).load()));

console.log(`| scene | bodies | ${names.join(" | ")} | the fastest other over ${names[0]} |`);
console.log(`|${" --- |".repeat(names.length + 3)}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(SCENES)) {
  const scene = pick(SCENES, name)(Number(values.scale));
  const best = builders.map(() => ({ ms: Infinity, cell: "" }));
  // The engines take turns, and each keeps its best run. One that is far behind is not worth the wait again.
  for (let run = 0; run < Number(values.runs); run++) {
    const bar = 3 * Math.min(...best.slice(1).map(({ ms }) => ms));
    builders.forEach((build, index) => {
      const sofar = best[index]?.ms ?? Infinity;
      const result = run === 0 || sofar < bar ? timeOnce(build, scene) : undefined;
      if (result && result.ms < sofar) best[index] = result;
    });
  }
  const [ours = NaN, ...others] = best.map(({ ms }) => ms);
  const cells = best.map(({ cell }) => cell);
  const ratio = others.length > 0 ? `${(Math.min(...others) / ours).toFixed(1)}x` : "";
  console.log(`| ${name} | ${scene.things.length} | ${cells.join(" | ")} | ${ratio} |`);
}
