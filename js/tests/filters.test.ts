// Who meets whom, and asking and moving. The C tests have the physics; these see that the package reaches it.
import { type CaromError, init, World } from "carom";
import { beforeAll, expect, test } from "vitest";

beforeAll(() => init({ scenes: true }));

function run(world: World, steps: number): void {
  for (let step = 0; step < steps; step++) world.step();
}

test("a pooled bullet passes its owner, stops at its first hit, and tells both user values", () => {
  const world = new World();
  world.createBody({ shape: { circle: 0.5, group: -1 } });
  world.createBody({ user: 5, type: "static", position: [4, 0], shape: { box: [1, 1], user: 6 } });
  const bullet = world.createBody({
    user: 7,
    enabled: false,
    shape: { circle: 0.1, group: -1, stop_on_hit: true },
  });
  const told: number[][] = [];
  world.on("impact", (event) => told.push([event.user_a, event.shape_user_a, event.user_b]));
  bullet.set({ enabled: true, velocity: [90, 0] });
  run(world, 9);
  expect(told).toEqual([[5, 6, 7]]);
  expect([bullet.enabled, bullet.shapes[0]?.group]).toEqual([false, -1]);
  expect(bullet.x).toBeCloseTo(3.4);
  expect(() => bullet.shapes[0]?.set({ group: 0.5 })).toThrow("group");
});

test("a centre of mass is a vector or null, and is saved", () => {
  const world = new World();
  const toy = world.createBody({ name: "toy", shape: { circle: 1 } });
  expect(toy.center_of_mass).toBeNull();
  toy.center_of_mass = [0, -0.5];
  expect(World.load(world.save()).find("toy")?.state().center).toEqual([0, -0.5]);
  toy.center_of_mass = null;
  expect(toy.state().center).toEqual([0, 0]);
});

test("a paddle moves to a pose and strikes the puck", () => {
  const world = new World();
  const paddle = world.createBody({ type: "kinematic", shape: { circle: 0.3 } });
  const puck = world.createBody({ position: [0.6, 0], shape: { circle: 0.2 }, material: { restitution: 1 } });
  paddle.moveTo({ x: 0.3, y: 0 });
  world.advance(3 / 60);
  expect(puck.velocity[0]).toBeCloseTo(12);
  paddle.shift([0, 2]);
  expect([paddle.position, paddle.velocity].flat()).toEqual([0.3, 2, 0, 0]);
});

function dropOnHookedFloor() {
  const world = new World({ gravity: [0, -10] });
  world.createBody({ type: "static", shape: { box: [9, 1], hooked: true } });
  return {
    world,
    ball: world.createBody({ position: [0, 6], shape: { circle: 0.5 }, data: { bounce: 0.5 } }),
  };
}

test("a contact hook decides steps and predictions, for its own world", () => {
  const [bouncy, ghostly] = [dropOnHookedFloor(), dropOnHookedFloor()];
  bouncy.world.contactHook = (contact) =>
    void (contact.restitution = (contact.b.data as { bounce: number }).bounce);
  ghostly.world.contactHook = (contact) => void (contact.collides = false);
  expect(bouncy.ball.predict({ duration: 1.5 }).at(-1)?.position[1]).toBeCloseTo(2.25);
  run(bouncy.world, 90);
  run(ghostly.world, 90);
  expect(bouncy.ball.y).toBeCloseTo(2.25);
  expect(ghostly.ball.y).toBeCloseTo(6 - 11.25);
});

test("a contact hook that uses its world gets an error, which the step throws once it is taken", () => {
  const { world, ball } = dropOnHookedFloor();
  for (const meddle of [
    () => ball.destroy(),
    () => void ball.x,
    () => world.dispose(),
    () => (world.contactHook = null),
  ]) {
    ball.set({ position: [0, 1.01], velocity: [0, -5] });
    world.contactHook = meddle;
    expect(() => world.step()).toThrow(expect.objectContaining({ code: "busy" }) as CaromError);
    expect(ball.y).toBeCloseTo(1);
  }
  world.contactHook = null;
  world.step();
  world.dispose();
});

test("every hit, the closest point, a body's contacts and what is in a sensor", () => {
  const world = new World({ gravity: [0, -10] });
  const floor = world.createBody({ type: "static", position: [0, -1], shape: { box: [20, 2] } });
  const far = world.createBody({ position: [6, 0.5], shape: { box: [1, 1] } });
  const near = world.createBody({ position: [3, 0.5], shape: { box: [1, 1] } });
  const plate = floor.createShape({ circle: 0.2, offset: [3, 1.5], sensor: true });
  expect(world.castAll({ from: [0, 0.5], to: [9, 0.5] }).map(({ body }) => body)).toEqual([near, far]);
  expect(world.closest({ from: [9.5, 5], ignore: floor })?.distance).toBeCloseTo(5);
  expect(world.closest({ from: [0, 5], max_distance: 1 })).toBeNull();
  run(world, 9);
  expect(near.contacts().map(({ a, b }) => [a, b])).toEqual([[near, floor]]);
  expect(plate.touching()).toEqual(near.shapes);
});
