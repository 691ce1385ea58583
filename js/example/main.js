// Breakout, drawn by PixiJS. Move the pointer to steer the paddle, and click to serve.
// To play it, in a copy of this folder: npm install path/to/carom-1.1.0.tgz && npm start
import { init, World } from "carom";
import { Application, Graphics } from "pixi.js";

/** @typedef {import("carom").Body} Body */

// Pixels and seconds, with +y down as on the screen.
const [WIDTH, HEIGHT] = [640, 480];
const PADDLE = { width: 100, height: 14, y: 440 };
const BRICK = { width: 64, height: 22, top: 70 };
const BALL = { radius: 8, speed: 420, leastRise: 120 };
const ROW_COLORS = [0xef476f, 0xffd166, 0x06d6a0];

const app = new Application();
const status = /** @type {Element} */ (document.querySelector("[role=status]"));
const game = { score: 0, lives: 3, isServing: true, pointerX: WIDTH / 2 };

/**
 * Makes a body, and keeps its sprite as its `data`.
 * @type {(world: World, options: import("carom").BodyOptions, sprite: Graphics) => Body}
 */
function add(world, options, sprite) {
  const data = app.stage.addChild(sprite);
  return world.createBody({ material: { restitution: 1, friction: 0 }, ...options, data });
}

/** @type {(world: World, options: import("carom").BodyOptions, size: typeof PADDLE | typeof BRICK, color: number) => Body} */
function addBox(world, options, { width, height }, color) {
  const sprite = new Graphics()
    .roundRect(1 - width / 2, 1 - height / 2, width - 2, height - 2, 4)
    .fill(color);
  return add(world, { ...options, shape: { box: [width, height] } }, sprite);
}

/** @type {(world: World) => void} */
function layBricks(world) {
  ROW_COLORS.forEach((color, row) => {
    for (let x = BRICK.width; x < WIDTH; x += BRICK.width) {
      const position = { x, y: BRICK.top + row * BRICK.height };
      const brick = addBox(world, { tag: "brick", type: "static", position }, BRICK, color);
      brick.data.position.copyFrom(brick);
      brick.on("touch", () => {
        brick.data.destroy();
        brick.destroy();
        game.score++;
        if (!world.bodies.some((body) => body.tag === "brick")) {
          game.isServing = true;
          layBricks(world);
        }
      });
    }
  });
}

/** @type {(ball: Body, paddle: Body, seconds: number) => void} Runs before each step. */
function control(ball, paddle, seconds) {
  // Given a velocity, and not a position, the paddle strikes what is in its way.
  const target = Math.min(Math.max(game.pointerX, PADDLE.width / 2), WIDTH - PADDLE.width / 2);
  paddle.velocity = [(target - paddle.x) / seconds, 0];
  if (game.isServing) {
    ball.set({ position: [paddle.x, PADDLE.y - 30], velocity: [0, 0] });
    return;
  }
  // The ball keeps one speed, and never flies level for long.
  const [vx, vy] = ball.velocity;
  const rise = Math.max(Math.abs(vy), BALL.leastRise) * (vy > 0 ? 1 : -1);
  const factor = BALL.speed / Math.hypot(vx, rise);
  ball.velocity = [vx * factor, rise * factor];
}

/** @type {(world: World) => void} */
function restart(world) {
  for (const body of world.bodies.filter((it) => it.tag === "brick")) {
    body.data.destroy();
    body.destroy();
  }
  layBricks(world);
  Object.assign(game, { score: 0, lives: 3 });
}

async function play() {
  await Promise.all([init(), app.init({ width: WIDTH, height: HEIGHT, background: 0x1d2430 })]);
  document.body.append(app.canvas);

  const world = new World({ units_per_meter: 100, bounds: { max: [WIDTH, HEIGHT + 40] } });
  const paddle = addBox(world, { type: "kinematic", position: [WIDTH / 2, PADDLE.y] }, PADDLE, 0xeeeeee);
  const disc = new Graphics().circle(0, 0, BALL.radius).fill(0xffffff);
  const ball = add(world, { shape: { circle: BALL.radius } }, disc);
  layBricks(world);

  ball.on("touch", ({ other, other_shape }) => {
    if (other === paddle) {
      ball.velocity = [8 * paddle.toLocal(ball)[0], -BALL.speed]; // the further out, the wider the angle
    } else if (other_shape === world.wall("max_y") && !game.isServing) {
      game.lives--;
      game.isServing = true;
    }
  });
  app.canvas.onpointermove = (event) => (game.pointerX = event.offsetX);
  app.canvas.onpointerdown = () => {
    if (game.lives === 0) restart(world);
    else game.isServing = false;
  };

  app.ticker.add(({ elapsedMS }) => {
    world.advance(elapsedMS / 1000, ({ seconds }) => control(ball, paddle, seconds));
    for (const body of world.movingBodies) body.data.position.set(body.drawn_x, body.drawn_y);
    const hint =
      game.lives === 0 ? " · Game over: click to restart" : game.isServing ? " · Click to serve" : "";
    status.textContent = `Score ${game.score} · Lives ${game.lives}${hint}`;
  });
}

void play();
