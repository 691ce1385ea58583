// The scenes of the race, as plain data that each engine's adapter builds from. Units are metres, y is up, and
// nothing may sleep.

/**
 * @typedef {[number, number]} Pair
 * @typedef {{ restitution: number, friction: number }} Surface
 * @typedef {{ position: Pair, velocity?: Pair, fixed?: boolean } & ({ radius: number } | { size: Pair })} Thing
 * @typedef {{ a: number, b: number, pivot: Pair, limit: number }} Hinge
 *   It joins the things of those indices, which come before any fixed thing, and turns by up to `limit` each way.
 * @typedef {{ steps: number, gravity: number, surface: Surface, room?: Pair, things: Thing[], hinges?: Hinge[] }} Scene
 * @typedef {{ step: () => void, positions: () => Pair[], free: () => void }} Simulation
 *   `positions` are of the things that are not fixed, in their order.
 * @typedef {(scene: Scene) => Simulation} Builder
 */

export const RATE = 60;

/** @type {(seed: number) => (low: number, high: number) => number} A linear congruential generator. */
const uniform = (seed) => (low, high) => {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return low + ((high - low) * seed) / 2 ** 32;
};

/** @type {(columns: number, rows: number, make: (column: number, row: number) => Thing) => Thing[]} */
const grid = (columns, rows, make) =>
  Array.from({ length: columns * rows }, (_, index) => make(index % columns, Math.floor(index / columns)));

/** @type {(columns: number, rows: number, height: number) => Thing[]} Balls of mixed sizes, about to fall. */
function shower(columns, rows, height) {
  const random = uniform(1);
  return grid(columns, rows, (column, row) => ({
    radius: random(0.08, 0.12),
    position: [0.2 + 0.3 * column + random(-0.025, 0.025), height + 0.3 * row],
  }));
}

/** Seen from the front. Each limb has its centre, its size, and the limb that it hangs from at a height. */
const DOLL = [
  { x: 0, y: 0, width: 0.26, height: 0.6, parent: 0, pivot: 0 },
  { x: 0, y: 0.44, width: 0.2, height: 0.24, parent: 0, pivot: 0.31 },
  { x: -0.2, y: 0.1, width: 0.1, height: 0.32, parent: 0, pivot: 0.25 },
  { x: -0.2, y: -0.22, width: 0.09, height: 0.32, parent: 2, pivot: -0.06 },
  { x: 0.2, y: 0.1, width: 0.1, height: 0.32, parent: 0, pivot: 0.25 },
  { x: 0.2, y: -0.22, width: 0.09, height: 0.32, parent: 4, pivot: -0.06 },
  { x: -0.08, y: -0.52, width: 0.13, height: 0.44, parent: 0, pivot: -0.3 },
  { x: -0.08, y: -0.96, width: 0.11, height: 0.44, parent: 6, pivot: -0.74 },
  { x: 0.08, y: -0.52, width: 0.13, height: 0.44, parent: 0, pivot: -0.3 },
  { x: 0.08, y: -0.96, width: 0.11, height: 0.44, parent: 8, pivot: -0.74 },
];

/** @type {(count: number, columns: number, before: Thing[]) => { things: Thing[], hinges: Hinge[] }} */
function withDolls(count, columns, before) {
  const random = uniform(3);
  const things = [...before];
  /** @type {Hinge[]} */
  const hinges = [];
  for (let doll = 0; doll < count; doll++) {
    const [left, top] = [1 + 2 * (doll % columns), 8 + 2.2 * Math.floor(doll / columns)];
    const [first, drift] = [things.length, random(-1, 1)];
    DOLL.forEach(({ x, y, width, height, parent, pivot }, limb) => {
      things.push({ size: [width, height], position: [left + x, top + y], velocity: [drift, 0] });
      if (limb > 0)
        hinges.push({ a: first + parent, b: first + limb, pivot: [left + x, top + pivot], limit: 1.2 });
    });
  }
  return { things, hinges };
}

/** @type {Record<string, (scale: number) => Scene>} `scale` multiplies the number of bodies. */
export const SCENES = {
  pit(scale) {
    const columns = Math.round(133 * scale);
    const surface = { restitution: 0, friction: 0.4 };
    return {
      steps: 600,
      gravity: 10,
      surface,
      room: [0.3 * columns + 0.1, 60],
      things: shower(columns, 75, 0.5),
    };
  },

  gas(scale) {
    const side = Math.round(100 * Math.sqrt(scale));
    const random = uniform(2);
    const normal = () => 2 * Math.sqrt(-2 * Math.log(1 - random(0, 1))) * Math.cos(random(0, 2 * Math.PI));
    const things = grid(side, side, (column, row) => ({
      radius: 0.1,
      position: [0.2 + 0.4 * column, 0.2 + 0.4 * row],
      velocity: [normal(), normal()],
    }));
    const surface = { restitution: 1, friction: 0 };
    return { steps: 600, gravity: 0, surface, room: [0.4 * side, 0.4 * side], things };
  },

  pachinko(scale) {
    const columns = Math.round(200 * scale);
    const pegs = grid(Math.floor(columns / 3) - 1, 30, (column, row) => ({
      radius: 0.05,
      position: [0.6 + 0.9 * column + 0.45 * (row % 2), 6 + 0.8 * row],
      fixed: true,
    }));
    const things = [...pegs, ...shower(columns, 20, 31)];
    const surface = { restitution: 0.5, friction: 0.2 };
    return { steps: 900, gravity: 10, surface, room: [0.3 * columns + 0.1, 60], things };
  },

  pyramid(scale) {
    const base = Math.round(80 * Math.sqrt(scale));
    /** @type {Thing[]} */
    const things = [{ size: [base + 20, 2], position: [base / 2, -1], fixed: true }];
    for (let row = 0; row < base; row++) {
      things.push(
        ...grid(base - row, 1, (column) => ({ size: [1, 1], position: [column + row / 2, row + 0.5] })),
      );
    }
    return { steps: 480, gravity: 10, surface: { restitution: 0, friction: 0.6 }, things };
  },

  ragdolls(scale) {
    const columns = Math.round(30 * scale);
    const surface = { restitution: 0, friction: 0.4 };
    return {
      steps: 480,
      gravity: 10,
      surface,
      room: [2 * columns, 40],
      ...withDolls(5 * columns, columns, []),
    };
  },

  small_game(scale) {
    const random = uniform(4);
    const columns = Math.round(10 * scale);
    const toys = grid(columns, 6, (column, row) => ({
      ...((column + row) % 2
        ? { radius: random(0.15, 0.3) }
        : { size: [random(0.3, 0.6), random(0.3, 0.6)] }),
      position: [0.4 + 0.8 * column, 0.5 + 0.8 * row],
      velocity: [random(-2, 2), random(0, 6)],
    }));
    const dolls = Math.floor(columns / 5);
    const surface = { restitution: 0.2, friction: 0.4 };
    return { steps: 3600, gravity: 10, surface, room: [0.8 * columns, 20], ...withDolls(dolls, dolls, toys) };
  },
};

/**
 * A hinge's two bodies, and its pivot as each of them sees it.
 * @template Body
 * @param {Scene} scene
 * @param {Body[]} moving The bodies of the things that are not fixed.
 * @param {Hinge} hinge
 */
export function endsOf({ things }, moving, { a, b, pivot }) {
  /** @type {(index: number) => { body: Body, anchor: Pair }} */
  const end = (index) => {
    const [body, thing] = [moving[index], things[index]];
    if (!body || !thing) throw new RangeError(`there is no thing ${index}`);
    return { body, anchor: [pivot[0] - thing.position[0], pivot[1] - thing.position[1]] };
  };
  return { a: end(a), b: end(b) };
}

/** @type {(scene: Scene) => Thing[]} With thick boxes for the room, for engines that have no bounds. */
export function withWalls({ room, things }) {
  if (!room) return things;
  const [width, height] = room;
  const side = Math.max(width, height);
  /** @type {Pair[]} */
  const centres = [
    [-side / 2, height / 2],
    [width + side / 2, height / 2],
    [width / 2, -side / 2],
    [width / 2, height + side / 2],
  ];
  return [
    ...things,
    ...centres.map((position) => /** @type {Thing} */ ({ size: [side, side], position, fixed: true })),
  ];
}
