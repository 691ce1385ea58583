import { init, presets, type ShapeOptions } from "carom";
import { describe, expect, test } from "vitest";
import { near, newRoom, newWorld, run } from "./support.js";

await init();

describe("a body", () => {
  test("flies on the textbook parabola", () => {
    const world = newWorld({ gravity: [0, -10] });
    const ball = world.createBody({ velocity: [3, 20], spin: 2, shape: { circle: 0.5 } });
    run(world, 1);
    expect(ball.position).toEqual(near(3, 15));
    expect(ball.velocity).toEqual(near(3, 10));
    expect(ball.angle).toBeCloseTo(2, 9);
  });

  test("gives back its options, and keeps those that a change leaves out", () => {
    const options = { name: "żółw 🐢", tag: "pet", user: 2 ** 53 - 1, drag: 0.5, mass: 3, max_speed: 9 };
    const body = newWorld().createBody(options);
    expect(body.get()).toMatchObject({ ...options, inertia: null, type: "dynamic" });
    body.set({ max_speed: null, tag: null });
    expect(body.get()).toMatchObject({ ...options, max_speed: null, tag: null });
    expect([body.name, body.tag]).toEqual([options.name, null]);
  });

  test("changes one part of its motion at a time", () => {
    const body = newWorld().createBody({ position: [1, 2], angle: 3, velocity: [4, 5], spin: 6 });
    body.position = [7, 8];
    body.spin = 9;
    expect(body.state()).toMatchObject({ position: [7, 8], angle: 3, velocity: [4, 5], spin: 9 });
    body.angle = -1;
    body.velocity = [0, -2];
    expect(body.state()).toMatchObject({ position: [7, 8], angle: -1, velocity: [0, -2], spin: 9 });
  });

  test("answers to impulses at once, and to forces for one step", () => {
    const world = newWorld({ rate: 10 });
    const body = world.createBody({ mass: 2, inertia: 4, shape: { circle: 1 } });
    body.applyImpulse([4, 0], [0, -1]);
    body.applyAngularImpulse(8);
    expect([body.velocity, body.spin]).toEqual([[2, 0], 3]);
    body.applyForce([0, 20]);
    body.applyTorque(40);
    run(world, 0.5);
    expect(body.velocity).toEqual(near(2, 1));
    expect(body.spin).toBeCloseTo(4, 6);
  });

  test("is one object, however it is come by", () => {
    const world = newWorld();
    const body = world.createBody({ name: "a", shape: { circle: 1 } });
    expect(world.find("a")).toBe(body);
    expect(world.find("b")).toBeNull();
    expect(world.bodies[0]).toBe(body);
    expect(world.overlap({ from: [0, 0] })[0]?.body).toBe(body);
    expect(body.world).toBe(world);
  });

  test("sleeps, and wakes when asked", () => {
    const world = newRoom();
    const box = world.createBody({ position: [5, 0.5], shape: { box: [1, 1] } });
    run(world, 2);
    expect(box.state().asleep).toBe(true);
    box.wake();
    expect(box.state().asleep).toBe(false);
  });

  test("burns fuel by the rocket equation", () => {
    const world = newWorld();
    const rocket = world.createBody({ mass: 1, thruster: { force: [0, 10], fuel: 1, burn_rate: 0.5 } });
    run(world, 3);
    expect(rocket.velocity).toEqual(near(0, 20 * Math.LN2, 2));
    rocket.setThruster({ throttle: 0.5 });
    expect(rocket.getThruster()).toMatchObject({ force: [0, 10], fuel: 0, throttle: 0.5 });
    rocket.setThruster(null);
    expect(rocket.getThruster()).toBeNull();
  });

  test("runs and jumps as a character", () => {
    const world = newRoom({ bounds: { max: [100, 10] } });
    const mover = { acceleration: 20, jump_height: 2 };
    const hero = world.createBody({ position: [1, 0.5], drag: 5, shape: { box: [1, 1] }, mover });
    hero.steer([1, 0]);
    run(world, 3);
    expect(hero.velocity).toEqual(near(4, 0, 3));
    expect(hero.moverState()).toMatchObject({ on_ground: true, ground_normal: near(0, 1) });
    hero.steer([0, 0], true);
    run(world, Math.sqrt(0.4));
    expect(hero.position[1]).toBeCloseTo(2.5, 2);
    expect(hero.moverState().ground).toBeNull();
    expect(hero.getMover()).toMatchObject(mover);
    hero.setMover(null);
    expect(hero.getMover()).toBeNull();
  });

  test("dashes, now or on schedule", () => {
    const world = newWorld({ gravity: [0, -10] });
    const hero = world.createBody({ drag: 5, shape: { box: [1, 1] }, mover: { braking: 9, up: [0, 2] } });
    const later = { at: 1, body: hero, launch: [0, 4], duration: 0.5, gravity_scale: 0 } as const;
    world.schedule(later);
    expect(world.actions).toEqual([later]);
    hero.launch([8, 0], 1, 0);
    run(world, 1.25);
    expect(hero.position).toEqual(near(8, 1));
    expect(hero.moverState()).toMatchObject({ up: near(0, 1), crushed: false });
    expect(hero.moverState().launch_time_left).toBeCloseTo(0.25);
    expect(() => {
      hero.launch([1, 0], -1);
    }).toThrow(/duration/);
  });
});

describe("a shape", () => {
  const line = [[0, 0], [2, 0]] as const; // prettier-ignore
  const arrow = [[0, 0], [2, 1], [0, 2], [1, 1]] as const; // prettier-ignore

  test.each<ShapeOptions>([
    { circle: 2, offset: [1, 0] },
    { box: [2, 3], radius: 0.1, angle: 0.5 },
    { capsule: line, radius: 0.5 },
    { polygon: arrow },
    { segment: line, one_way: [0, 1] },
    { chain: arrow, closed: true },
    { ellipse: [3, 1] },
    { polygon: [[-9, -9], [9, -9], [0, 9]], holes: [arrow] }, // prettier-ignore
    { circle: 1, zone: { drag: 2 }, layers: [3, 31], mask: { except: [0] } },
    { box: [2, 1], pad: { stiffness: 50 }, material: { friction_combine: "minimum" } },
  ])("gives back %j, and takes back what it gives", (options) => {
    const shape = newWorld().createBody({ type: "static" }).createShape(options);
    const before = shape.get();
    expect(before).toMatchObject(options);
    shape.set(before);
    expect(shape.get()).toEqual(before);
  });

  test("keeps its holes until it is given others, or another kind of outline", () => {
    const square = (half: number) => [[-half, -half], [half, -half], [half, half], [-half, half]] as const; // prettier-ignore
    const body = newWorld().createBody();
    const shape = body.createShape({ polygon: square(2), holes: [square(1)] });
    expect(body.state().mass).toBeCloseTo(12, 9);
    shape.set({ polygon: square(3) });
    expect(body.state().mass).toBeCloseTo(32, 9);
    shape.set({ holes: [square(2)] });
    expect(body.state().mass).toBeCloseTo(20, 9);
    shape.set({ box: [1, 1] });
    expect(shape.get().holes).toBeUndefined();
    expect(() => body.createShape({ circle: 3, holes: [square(1)] })).toThrow(/polygon/);
  });

  test("changes its outline, and the body its mass", () => {
    const body = newWorld().createBody({ shape: { circle: 1 }, material: { density: 2 } });
    expect(body.state().mass).toBeCloseTo(2 * Math.PI, 9);
    body.shapes[0]?.set({ box: [2, 3] });
    expect(body.state().mass).toBeCloseTo(12, 9);
    expect(body.shapes[0]?.state()).toMatchObject({ min: near(-1, -1.5), max: near(1, 1.5) });
    body.shapes[0]?.destroy();
    expect(body.shapes).toEqual([]);
  });

  test("splits into convex pieces", () => {
    const shape = newWorld().createBody().createShape({ polygon: arrow });
    expect(shape.pieces().map((corners) => corners.length)).toEqual([3, 3]);
  });

  test("takes each preset, whole or as a base", () => {
    const body = newWorld().createBody();
    const materials = presets().map((base) => {
      const whole = body.createShape({ circle: 1, material: base }).get().material;
      const changed = body.createShape({ circle: 1, material: { base, friction: 7 } }).get().material;
      expect(changed).toEqual({ ...whole, friction: 7 });
      return JSON.stringify(whole);
    });
    expect(new Set(materials).size).toBe(presets().length);
  });
});

describe("a joint", () => {
  test("hangs a weight, and reads its force", () => {
    const world = newWorld({ gravity: [0, -10] });
    const bob = world.createBody({ name: "bob", position: [0, -2], mass: 3, shape: { circle: 0.1 } });
    const rod = world.createJoint({ type: "rod", b: "bob" });
    run(world, 0.25);
    expect(rod.get()).toMatchObject({ a: null, length: 2 });
    expect(rod.get().b).toBe(bob);
    expect(rod.state().force).toEqual(near(0, 30, 1));
    expect(world.joints).toEqual([rod]);
    rod.destroy();
    expect([rod.exists, world.joints]).toEqual([false, []]);
  });

  test("turns on its pivot by motor, up to its limit", () => {
    const world = newWorld();
    const arm = world.createBody({ position: [1, 0], angle: 2, shape: { box: [2, 0.2] } });
    const hinge = world.createJoint({ type: "hinge", b: arm, pivot: [0, 0], motor: { speed: 1, force: 99 } });
    hinge.set({ limits: { lower: 0, upper: 0.5 } });
    run(world, 2);
    expect(hinge.state().position).toBeCloseTo(0.5, 2);
    expect(arm.position).toEqual(near(Math.cos(0.5), Math.sin(0.5), 2));
    hinge.set({ limits: null });
    expect(hinge.get().limits).toBeNull();
  });

  test("is driven by its motor and its spring's target, and listed by its body", () => {
    const world = newWorld();
    const tyre = world.createBody({ shape: { circle: 0.4 } });
    const axle = world.createJoint({ type: "wheel", b: tyre, axis: [0, 1], spring: { frequency: 4 } });
    axle.setMotor(3, 100);
    axle.setMotor(5);
    axle.setTarget(0.2);
    run(world, 1);
    expect(tyre.spin).toBeCloseTo(5, 4);
    expect(tyre.position).toEqual(near(0, 0.2, 3));
    expect(axle.motor).toEqual({ speed: 5, force: 100 });
    expect(tyre.joints).toEqual([axle]);
    const pulley = world.createJoint({ type: "pulley", b: tyre, ground_b: [0, 3.2], ratio: 2 });
    expect(pulley.length).toBeCloseTo(6, 2);
    expect(() => {
      pulley.setTarget(1);
    }).toThrow("a pulley has no target");
    expect(() => world.createJoint({ type: "rope", b: tyre, spring: { frequency: 1 } })).toThrow(
      "a rope has no",
    );
  });
});

test("a field pulls until it is turned off", () => {
  const world = newWorld({ rate: 1000 });
  const body = world.createBody({ position: [5, 0], shape: { circle: 0.1 } });
  const magnet = world.createField({ radius: 10, strength: 8 });
  world.step();
  magnet.set({ on: false });
  world.step();
  expect(body.velocity).toEqual(near(-0.004, 0));
  expect(world.fields.map((field) => field.get())).toMatchObject([{ radius: 10, on: false }]);
  magnet.destroy();
  expect(magnet.exists).toBe(false);
});

test("actions wait for their time", () => {
  const world = newWorld();
  const body = world.createBody({ name: "it", mover: {}, thruster: {} });
  world.schedule({ at: 4, body, throttle: 0.5 });
  world.schedule({ at: 1, body: "it", impulse: [2, 0] });
  world.schedule({ at: 2, body, move: [0, 1] });
  world.schedule({ at: 3, body, jump: true });
  run(world, 1.5);
  expect(body.position).toEqual(near(1, 0));
  expect(world.actions).toEqual([
    { at: 2, body, move: [0, 1] },
    { at: 3, body, jump: true },
    { at: 4, body, throttle: 0.5 },
  ]);
});
