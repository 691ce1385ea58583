// The scenes of the race, as plain data that each engine's adapter builds from. Units are metres, y is up, and
// nothing may sleep.

/**
 * @typedef {[number, number]} Pair
 * @typedef {{ restitution: number, friction: number }} Surface
 * @typedef {{ position: Pair, velocity?: Pair, fixed?: boolean } & ({ radius: number } | { size: Pair })} Thing
 * @typedef {{ steps: number, gravity: number, surface: Surface, room?: Pair, things: Thing[] }} Scene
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
};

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
