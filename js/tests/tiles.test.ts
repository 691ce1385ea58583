import { type Body, init, type Shape, World } from "carom";
import { beforeAll, expect, test } from "vitest";

beforeAll(() => init({ scenes: true }));

const slope = {
  polygon: [
    [-0.5, -0.5],
    [0.5, -0.5],
    [0.5, 0.5],
  ],
} as const;
const tilesOf = (body: Body) => body.shapes[0] as Shape;
const below = (world: World, x: number) => world.cast({ from: [x, 9], to: [x, -9] });

test("tiles take rows of text or one list of numbers, and a hit names the cell", () => {
  for (const tiles of [
    { size: [1, 1], rows: ["###", "./x"], legend: { "/": slope, x: [] } },
    { size: [1, 1], columns: 3, cells: [1, 8, 2 ** 31, 0, 47, 120], legend: { 47: [slope], 120: [] } },
  ] as const) {
    const world = new World();
    const map = tilesOf(world.createBody({ type: "static", shape: { tiles }, material: "ice" }));
    expect(below(world, 1.25)).toMatchObject({ shape: map, column: 1, row: 1 });
    expect(below(world, 1.25)?.point[1]).toBeCloseTo(1.25, 9);
    expect(below(world, 2.5)).toMatchObject({ column: 2, row: 0 });
    expect(map.legend().get(47)?.[0]?.material).toEqual(map.material);
    expect(below(World.load(world.toScene()), 1.25)).toMatchObject({ column: 1, row: 1 });

    map.set({ material: { friction: 1 } });
    map.setCell(0, 1, 47);
    expect([map.cell(0, 1), map.tiles?.cells[3], below(world, 0.25)?.row]).toEqual([47, 47, 1]);
    map.set({ tiles: { size: [1, 1], columns: 1, cells: [47], legend: { 47: { circle: 0.25 } } } });
    expect(below(world, 0.5)?.point[1]).toBeCloseTo(0.75, 9);
    expect([...map.legend().keys()]).toEqual([47]);
  }
});

test("an event names the cell, and other shapes have none", () => {
  const world = new World({ gravity: [0, -10] });
  const tiles = { size: [1, 1], rows: ["##", ".o"], legend: { o: { sensor: true } } } as const;
  world.createBody({ type: "static", shape: { tiles } });
  world.createBody({ position: [1.5, 3], shape: { circle: 0.2 } });
  const cells: number[][] = [];
  world.on("enter", ({ column, row }) => cells.push([column, row]));
  world.on("begin", ({ column, row }) => cells.push([column, row]));
  for (let step = 0; step < 60; step++) world.step();
  expect(cells).toEqual([
    [1, 1],
    [1, 0],
  ]);
  expect(below(world, 1.5)).toMatchObject({ column: -1, row: -1 });
});

test("bad tiles are refused, and nothing is made", () => {
  const world = new World();
  const body = world.createBody({ type: "static" });
  const size = [1, 1] as const;
  for (const [tiles, message] of [
    [{ size, rows: ["##", "#"] }, /2 cells/],
    [{ size, rows: ["#?"] }, /legend/],
    [{ size, cells: [1, 1, 1], columns: 2 }, /columns/],
    [{ size, cells: [-1], columns: 1 }, /a cell/],
    [{ size, rows: ["#"], legend: { "#": { circle: -1 } } }, /radius/],
    [{ size, rows: ["#"], colums: 1 }, /colums/],
  ] as const) {
    expect(() => body.createShape({ tiles: tiles as never })).toThrow(message);
  }
  expect(body.shapes).toEqual([]);
  expect(() => body.createShape({ tiles: { size, rows: ["#"] } }).setCell(1, 0, 1)).toThrow(/column/);
});
