// What the tests of the package share.
import { CaromError, World, type WorldOptions } from "carom";
import { expect, onTestFinished } from "vitest";

/** Disposes of the world when the test ends. */
export function kept(world: World): World {
  onTestFinished(() => world.dispose());
  return world;
}

export const newWorld = (options?: WorldOptions) => kept(new World(options));

/** Ten metres square, with a gravity of 10. */
export const newRoom = (options?: WorldOptions) =>
  newWorld({ gravity: [0, -10], bounds: { max: [10, 10] }, ...options });

export function run(world: World, seconds: number): void {
  for (let steps = Math.round(seconds * world.get().rate); steps > 0; steps--) world.step();
}

export const near = (x: number, y: number, digits = 6): unknown[] => [
  expect.closeTo(x, digits),
  expect.closeTo(y, digits),
];

export function errorOf(call: () => unknown): CaromError {
  try {
    call();
  } catch (error) {
    if (error instanceof CaromError) return error;
    throw error;
  }
  throw new Error("the call was not refused");
}
