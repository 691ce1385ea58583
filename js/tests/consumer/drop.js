import { init, World } from "carom";

export async function drop() {
  await init();
  const world = new World({ gravity: [0, -10], rate: 1 });
  const ball = world.createBody();
  world.step();
  return ball.position[1].toFixed(3);
}
