// A game written against release 1.0. It is never edited, and every later release must build and run it.
import * as carom from "carom";
import { type Body, CaromError, init, type Vec, World } from "carom";

function check(what: string, holds: boolean): void {
  if (!holds) throw new Error(what);
}

const near = (a: number, b: number, within = 1e-3) => Math.abs(a - b) <= within;
const isAt = ([x, y]: Vec, to: Vec, within?: number) => near(x, to[0], within) && near(y, to[1], within);

function run(world: World, seconds: number): void {
  for (let step = 0; step < Math.round(seconds * 60); step++) world.step();
}

function bounce(): void {
  const world = new World({ gravity: [0, -10], bounds: { max: [10, 10], min_x: { material: "ice" } } });
  const material: carom.Material = { restitution: carom.restitutionForHeights(5, 1.25) };
  const ball: Body = world.createBody({ name: "ball", position: [5, 5.5], shape: { circle: 0.5 }, material });
  const impacts: carom.WorldEventMap["impact"][] = [];
  const stop: () => void = world.on("impact", (impact) => impacts.push(impact));
  const path: carom.Waypoint[] = ball.predict({ duration: 1.5 });
  const start: carom.Checkpoint = world.checkpoint();
  world.history.limit(1 << 20);
  world.history.record();
  run(world, 1.5);
  stop();
  check("one bounce, at 1 s", impacts.length === 1 && near(impacts[0].time, 1) && near(impacts[0].speed, 10));
  check("the rebound", isAt(ball.position, [5, 1.75]) && isAt(path[path.length - 1].position, [5, 1.75]));

  const copy = World.load(world.save());
  check("a save", copy.hash() === world.hash() && World.load(world.toScene()).find("ball") !== null);
  world.history.seek(0);
  check("history", world.stats().step === 0 && world.history.state().moments === 1);
  ball.destroy();
  start.restore();
  check("a checkpoint", ball.exists && world.find("ball") === ball && world.bodies[0] === ball);

  const hit: carom.Hit | null = world.cast({ from: [1, 5.5], to: [9, 5.5] });
  check("queries", hit?.body === ball && world.overlap({ from: [5, 5.5] })[0] === ball.shapes[0]);
  check("aiming", isAt(ball.aim([8, 5.5], 1), [3, 5]) && ball.aimAtSpeed([8, 5.5], 9, true)[1] > 8);
  run(world, 6);
  check("rest", ball.state().asleep && world.contacts().length === 1);
  world.dispose();
  copy.dispose();
}

function machines(): void {
  const world = new World({ sleep: false });
  const arm = world.createBody({ position: [1, 0], shapes: [{ box: [2, 0.2] }], material: "wood" });
  const hinge: carom.Joint = world.createJoint({ type: "hinge", b: arm, pivot: [0, 0] });
  hinge.set({ motor: { speed: 1, force: 100 } });
  const rocket = world.createBody({ position: [0, 10], mass: 2, thruster: { force: [4, 0] } });
  const hero = world.createBody({
    position: [0, 20],
    drag: 10,
    shape: { circle: 0.5 },
    mover: { acceleration: 30 },
  });
  hero.steer([1, 0]);
  const puck = world.createBody({ position: [0, 30], mass: 1 });
  puck.createShape({ circle: 1, layers: [2], mask: { except: [2] } });
  world.schedule({ at: 0, body: puck, impulse: [2, 0] });
  const magnet: carom.Field = world.createField({ position: [0, -50], radius: 2, strength: 1 });

  let steps = 0;
  while (steps < 60) world.advance(1 / 240, (info: carom.StepInfo) => (steps = info.step + 1));
  check("a motor", near(hinge.state().position, 1, 0.05) && hinge.get().b === arm);
  check("a thruster", isAt(rocket.velocity, [2, 0]) && rocket.getThruster()?.throttle === 1);
  check("a mover", isAt(hero.velocity, [3, 0]) && !hero.moverState().on_ground);
  check("an action", isAt(puck.position, [2, 30]) && world.actions.length === 0);
  check("poses", near(world.poses()[3 * 3], 2, 0.05) && world.fields[0] === magnet);
  puck.velocity = [0, 0];
  puck.applyImpulse([0, 3]);
  check("an impulse", isAt(puck.velocity, [0, 3]));
  world.dispose();
}

function refusals(): void {
  try {
    World.load('{ "carom": 1,\n"colour": 2 }');
    check("a refusal", false);
  } catch (error) {
    check("its place", error instanceof CaromError && error.code === "format" && error.line === 2);
  }
}

const info: carom.EngineInfo = await init({ scenes: true });
check("the version", info.version.startsWith("1."));
check("tuning", carom.gravityForFall(5, 1) === 10 && carom.presets().includes("superball"));
bounce();
machines();
refusals();
console.log("ok");
