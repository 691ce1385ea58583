// A game written against release 1.1, which uses what 1.0 lacks. It is never edited, and every later release must
// build and run it.
import * as carom from "carom";
import { type Body, init, World } from "carom";

function check(what: string, holds: boolean): void {
  if (!holds) throw new Error(what);
}

const near = (a: number, b: number, within = 0.01) => Math.abs(a - b) <= within;

function run(world: World, seconds: number): void {
  for (let step = 0; step < Math.round(seconds * 60); step++) world.step();
}

function level(): void {
  const world = new World({ gravity: { x: 0, y: -10 }, layers: ["ground", "players"] });
  const rows = ["###", "###", "..o"];
  const legend = { o: { circle: 0.2, sensor: true } };
  const ground = world.createBody({ type: "static", shape: { tiles: { size: [1, 1], rows, legend } } });
  const shape = { box: [0.5, 0.5], layers: ["players"], mask: ["ground"] };
  const crate: Body = world.createBody({ position: [1.5, 3], shape, data: { health: 3 } });
  const touched: Body[] = [];
  crate.on("touch", ({ other }) => touched.push(other));
  run(world, 1);
  check("a landing", touched[0] === ground && near(crate.y, 2.25) && crate.contacts()[0].row === 1);
  const [tiles] = ground.shapes;
  tiles.setCell(1, 1, 0);
  run(world, 1);
  check("a cell", tiles.cell(1, 1) === 0 && near(crate.y, 1.25) && tiles.legend().size === 1);

  const hits: carom.Hit[] = world.castAll({ from: [1.5, 5], to: [1.5, 0] });
  check("a cast", hits.length === 2 && hits[0].body === crate && near(hits[1].distance, 4));
  check("the closest", world.closest({ from: [1.5, 5], mask: ["players"] })?.body === crate);
  check("lists", world.movingBodies.length === 1 && near(world.poses(world.movingBodies)[1], 1.25));
  const marks: carom.Mark[] = world.marks();
  check("debugging", marks.length >= 4 && world.warnings().length === 0);
  world.dispose();
}

function machines(): void {
  const world = new World({ gravity: [0, -10] });
  const wheel = world.createBody({ shape: { circle: 0.5 } });
  const axle = world.createJoint({ type: "wheel", b: wheel, axis: [0, 1], spring: { frequency: 2 } });
  const cog = world.createBody({ position: [3, 0], shape: { circle: 1 } });
  world.createJoint({ type: "hinge", b: cog, pivot: cog });
  world.createJoint({ type: "gear", a: wheel, b: cog, ratio: 2 });
  axle.setMotor(4, 100);
  axle.setTarget(1);
  run(world, 3);
  check("a gear", near(cog.spin, -2) && wheel.joints.length === 2 && axle.motor.speed === 4);
  check("a spring's sag", near(wheel.y, 1 - 10 / (4 * Math.PI) ** 2, 0.002));

  const hero = world.createBody({ position: [0, 20], shape: { circle: 0.5 }, mover: { max_fall_speed: 3 } });
  hero.launch([6, 0], 0.5, 0);
  const lift = world.createBody({ type: "kinematic", position: [0, 40], shape: { box: [2, 1] } });
  lift.moveTo([1, 40]);
  run(world, 0.5);
  check("a dash", near(hero.x, 3) && near(hero.y, 20));
  lift.shift([2, 0]);
  check("a lift", near(lift.toWorld([1, 0])[0], 4) && near(lift.toLocal(lift)[1], 0));
  world.dispose();
}

function fromAbove(): void {
  const world = new World({ bounds: { max: [20, 20], wrap: ["x"] } });
  const puck = world.createBody({ position: [1, 2], velocity: [4, 0], ground_friction: 2, shape: { circle: 0.2 } });
  world.createBody({ type: "static", position: [19, 10], shape: { box: [0.5, 2], hooked: true } });
  world.createBody({ type: "static", position: [5, 10], shape: { box: [1, 2] } });
  const bullet = world.createBody({ position: [15, 10], velocity: [100, 0], shape: { circle: 0.1, stop_on_hit: true } });
  const hook: carom.ContactHook = (contact) => void (contact.collides = contact.b !== bullet);
  world.contactHook = hook;
  run(world, 3);
  check("ground friction", near(puck.x, 5));
  check("a bullet", !bullet.enabled && near(bullet.x, 4.4));

  puck.scale(2);
  world.explode({ position: [4, 2], radius: 3, impulse: 5 });
  check("an explosion", puck.velocity[0] > 0 && puck.shapes[0].circle === 0.4);
  world.dispose();
}

const info: carom.EngineInfo = await init({ scenes: true });
check("the version", info.version.startsWith("1."));
level();
machines();
fromAbove();
console.log("ok");
