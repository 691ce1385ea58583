import * as carom from "carom";
import { describe, expect, test } from "vitest";
import { errorOf, near, newRoom, newWorld, run } from "./support.js";

await carom.init();

const drop = (world: carom.World, restitution = 0.8) =>
  world.createBody({ position: [5, 5.5], shape: { circle: 0.5 }, material: { restitution } });

test("each wall has its own material", () => {
  const world = newRoom({ bounds: { max: [4, 4], material: "ice", min_y: { material: { friction: 2 } } } });
  const ice = world.wall("max_x").get().material;
  expect(ice.friction).toBeLessThan(0.1);
  expect(world.wall("min_y").get().material).toEqual({ ...ice, friction: 2 });
  world.set({ bounds: null, gravity: [1, 2] });
  expect(world.get()).toMatchObject({ bounds: null, gravity: [1, 2], rate: 60, rest_speed: null });
});

describe("events", () => {
  test("tell of a bounce at its exact time, until the listener stops", () => {
    const world = newRoom();
    const ball = drop(world);
    const impacts: carom.WorldEventMap["impact"][] = [];
    const stop = world.on("impact", (impact) => impacts.push(impact));
    run(world, 2);
    stop();
    run(world, 2);
    expect(impacts).toMatchObject([{ time: expect.closeTo(1, 6) as number, point: near(5, 0, 3) }]);
    expect(impacts[0]?.speed).toBeCloseTo(10, 5);
    expect([impacts[0]?.a, impacts[0]?.b]).toContain(ball);
    expect([impacts[0]?.shape_a, impacts[0]?.shape_b]).toContain(world.wall("min_y"));
  });

  test("come in order, as a ball falls through a sensor and settles", () => {
    const world = newRoom();
    drop(world, 0);
    world.createBody({ type: "static", position: [5, 3], shape: { box: [2, 1], sensor: true } });
    const kinds: string[] = [];
    for (let step = 0; step < 180; step++) {
      world.step();
      kinds.push(...world.events().map((event) => event.kind));
    }
    expect(kinds).toEqual(["enter", "leave", "impact", "begin", "sleep"]);
    expect(world.contacts()).toMatchObject([{ force: expect.closeTo(2.5 * Math.PI, 1) as number }]);
  });

  test("name the joint that broke", () => {
    const world = newRoom();
    const rod = world.createJoint({ type: "rod", anchor_a: [5, 9], b: drop(world), break_force: 1 });
    const broken: unknown[] = [];
    world.on("break", ({ joint, a }) => broken.push(joint === rod, a, joint.exists));
    run(world, 0.1);
    expect(broken).toEqual([true, null, false]);
  });

  test("let a listener destroy bodies, or the world", () => {
    const world = newRoom();
    const balls = [2, 8].map((x) => world.createBody({ position: [x, 1], shape: { circle: 0.5 } }));
    world.on("impact", () => balls.forEach((ball) => ball.exists && ball.destroy()));
    run(world, 1);
    expect(world.bodies).toEqual([]);
    drop(world);
    world.on("impact", () => world.dispose());
    expect(errorOf(() => run(world, 2)).message).toMatch(/disposed/);
  });
});

describe("advance", () => {
  test.each([30, 60, 144])("keeps to real time at %d frames a second", (rate) => {
    const world = newWorld();
    world.createBody({ velocity: [1, 0] });
    let steps = 0;
    for (let frame = 0; frame < 2 * rate; frame++) steps += world.advance(1 / rate);
    expect(Math.abs(steps - 120)).toBeLessThanOrEqual(1);
    expect(Math.abs((world.poses()[0] ?? 0) - 2)).toBeLessThan(1.001 / 60);
  });

  test("runs its hook before each step", () => {
    const world = newWorld({ rate: 100 });
    const body = world.createBody({ mass: 1 });
    const seen: carom.StepInfo[] = [];
    const steps = world.advance(0.035, (info) => {
      seen.push(info);
      body.applyForce([100, 0]);
    });
    expect(seen).toHaveLength(steps);
    expect(seen[2]).toEqual({ step: 2, time: 0.02, seconds: 0.01 });
    expect(body.velocity).toEqual(near(steps, 0));
  });

  test("passes on what a hook throws, and works afterward", () => {
    const world = newWorld();
    expect(errorOf(() => world.advance(0.05, () => world.step())).code).toBe("busy");
    expect(errorOf(() => world.advance(0.05, () => world.dispose())).code).toBe("busy");
    expect(world.advance(0.05)).toBeGreaterThan(1);
  });

  test("lets a hook advance another world", () => {
    const [outer, inner] = [newWorld(), newWorld({ rate: 120 })];
    const calls = { outer: 0, inner: 0 };
    const steps = outer.advance(0.1, ({ seconds }) => {
      calls.outer++;
      inner.advance(seconds, () => calls.inner++);
    });
    expect(calls).toEqual({ outer: steps, inner: inner.stats().step });
    expect(calls.inner).toBeGreaterThan(steps);
  });
});

describe("queries", () => {
  test("cast rays and shapes", () => {
    const world = newWorld();
    const post = world.createBody({ type: "static", position: [5, 0], shape: { circle: 1 } });
    expect(world.cast({ to: [10, 0] })).toMatchObject({ point: near(4, 0), normal: near(-1, 0) });
    expect(world.cast({ to: [10, 0], shape: { box: [2, 2] } })?.fraction).toBeCloseTo(0.3, 3);
    expect(world.cast({ to: [10, 0], ignore: post })).toBeNull();
    expect(world.overlap({ from: [3, 0], shape: { circle: 1.5 } })).toEqual(post.shapes);
    expect(world.overlap({ from: [5, 0], mask: [1] })).toEqual([]);
  });

  test("return long lists whole", () => {
    const world = newWorld();
    for (let x = 0; x < 5000; x++) world.createBody({ position: [x, 0], shape: { circle: 0.25 } });
    expect(new Set(world.overlap({ shape: { box: [1e4, 1] } })).size).toBe(5000);
    expect(world.bodies.at(-1)?.position).toEqual([4999, 0]);
  });

  test("predict the path that is then taken", () => {
    const world = newRoom();
    const ball = drop(world);
    const path = ball.predict({ velocity: [7, 2], duration: 2 });
    expect(path.filter((waypoint) => waypoint.hit).length).toBeGreaterThan(1);
    ball.velocity = [7, 2];
    run(world, 2);
    expect(path.at(-1)?.position).toEqual(ball.position);
  });

  test("aim", () => {
    const ball = newWorld({ gravity: [0, -10] }).createBody();
    expect(ball.aim([6, 0], 2)).toEqual(near(3, 10));
    expect(ball.aimAtSpeed([9.6, 0], 10)).toEqual(near(8, 6));
    expect(ball.aimAtSpeed([9.6, 0], 10, true)).toEqual(near(6, 8));
    expect(errorOf(() => ball.aimAtSpeed([11, 0], 10)).code).toBe("arg");
  });
});

describe("going back", () => {
  test("to a checkpoint brings the same bodies and the same future", () => {
    const world = newRoom();
    const ball = drop(world);
    const start = world.checkpoint();
    run(world, 3);
    const future = world.hash();
    ball.destroy();
    const stranger = drop(world);
    start.restore();
    expect([ball.exists, stranger.exists]).toEqual([true, false]);
    expect(world.bodies[0]).toBe(ball);
    run(world, 1);
    start.retake();
    run(world, 1);
    start.restore();
    run(world, 2);
    expect(world.hash()).toBe(future);
  });

  test("through history goes both ways", () => {
    const world = newRoom();
    drop(world);
    world.history.limit(1 << 24);
    const hashes = Array.from({ length: 100 }, () => {
      world.history.record();
      const hash = world.hash();
      world.step();
      return hash;
    });
    expect(world.history.state()).toMatchObject({ first_step: 0, last_step: 99, moments: 100 });
    for (const step of [10, 80, 0]) {
      world.history.seek(step);
      expect(world.hash()).toBe(hashes[step]);
    }
  });
});

test("the tuning helpers", () => {
  expect(carom.gravityForFall(5, 1)).toBe(10);
  expect(carom.speedForJump(5, 10)).toBe(10);
  expect(carom.restitutionForHeights(4, 1)).toBe(0.5);
  expect(carom.dragForFactor(0.99, 60)).toBeCloseTo(-60 * Math.log(0.99), 9);
  const spring = { value: 1, speed: 0, target: 0, frequency: 1, damping_ratio: 0 };
  carom.easeSpring(spring, 0.25);
  expect([spring.value, spring.speed]).toEqual(near(0, -2 * Math.PI));
  expect(errorOf(() => carom.easeSpring(spring, -1)).code).toBe("arg");
});
