// The room of `scenery`: a floor, walls and a ceiling around the table and the cameras, with furniture along the walls.
import { aboutZ, at, compose, ORIGIN, type Pose, type Vec3 } from "../../../sim/pose.ts";
import { box, cylinder, type Visual } from "../../../sim/shapes.ts";
import { FLOOR_Z, TABLE_THICKNESS, type WorldSpec } from "../../../sim/spec.ts";
import { choose, type Random } from "../../random.ts";
import {
  CABINETS,
  FLOORS,
  LACQUER,
  type Paint,
  paintOf,
  rounded,
  STEEL,
  WALLS,
  WORKTOPS,
  within,
} from "./materials.ts";

type Span = readonly [from: number, to: number];

/** Metres. Furniture is at most this deep, and this far from the table and from any camera. */
const [DEPTH, AISLE] = [0.4, [0.12, 0.35] as const];
const LEAST_HEIGHT = 2.5;
const BOARD = 0.02;

/** A box from its spans along x, y and z. */
function slab(paint: Paint, ...spans: [Span, Span, Span]): Visual {
  const each = (of: (span: Span) => number): Vec3 => [0, 1, 2].map((i) => rounded(of(spans[i]))) as never;
  const size = each(([from, to]) => to - from);
  return {
    ...box(
      size,
      each(([from, to]) => (from + to) / 2),
    ),
    ...paint,
  };
}

/** A face with its corners anticlockwise as seen from the room. From outside it is not drawn, so a replay can be viewed from afar. */
function face(paint: Paint, [a, b, c, d]: Vec3[]): Visual {
  return {
    shape: { type: "mesh", corners: [a, b, c, a, c, d].flat().map(rounded) },
    pose: at(ORIGIN),
    ...paint,
  };
}

// Furniture is in its wall's frame: x points into the room, y runs along the wall, and z is 0 on the floor.

/** Boxes, tins and books that stand on a board. */
function clutter([from, to]: Span, z: number, depth: number, random: Random): Visual[] {
  const things: Visual[] = [];
  for (let y = from + within(random, [0.02, 0.2]); y < to - 0.16; y += within(random, [0.01, 0.25])) {
    const [paint, width, height] = [
      paintOf([LACQUER], random),
      within(random, [0.04, 0.14]),
      within(random, [0.1, 0.24]),
    ];
    const tin = cylinder(width / 2, 0, height);
    const place = at([rounded(depth - 0.08), rounded(y + width / 2), rounded(z + height / 2)]);
    things.push(
      random() < 0.35
        ? { ...tin, pose: place, ...paint }
        : slab(paint, [0.02, depth - 0.03], [y, y + width], [z, z + height]),
    );
    y += width;
  }
  return things;
}

function cabinet([from, to]: Span, random: Random): Visual[] {
  const [body, top, handle] = [CABINETS, WORKTOPS, [STEEL]].map((materials) => paintOf(materials, random));
  const [height, front] = [within(random, [0.5, 0.9]), DEPTH - 3 * BOARD];
  const [columns, rows] = [Math.round((to - from) / 0.45), choose(random, [1, 1, 2, 3])];
  const [wide, tall] = [(to - from) / columns, (height - 0.08) / rows];
  const doors = Array.from({ length: columns * rows }, (_, i) => {
    const [y, z] = [from + wide * ((i % columns) + 0.5), 0.08 + tall * (Math.floor(i / columns) + 1)];
    return [
      slab(
        body,
        [front, front + BOARD],
        [y - wide / 2 + 0.006, y + wide / 2 - 0.006],
        [z - tall + 0.006, z - 0.006],
      ),
      slab(handle, [front + BOARD, front + 2 * BOARD], [y - 0.07, y + 0.07], [z - 0.07, z - 0.055]),
    ];
  });
  return [
    slab(
      { color: "#3b3835", finish: { gloss: 0 } },
      [front - BOARD, front],
      [from + 0.001, to - 0.001],
      [0, height],
    ),
    slab(body, [0, front - BOARD], [from, to], [0, height]),
    slab(top, [0, DEPTH], [from - 0.01, to + 0.01], [height, height + 0.03]),
    ...doors.flat(),
    ...clutter([from, to], height + 0.03, 0.25, random),
  ];
}

function shelves([from, to]: Span, random: Random): Visual[] {
  const [paint, depth, gap] = [
    paintOf(CABINETS, random),
    within(random, [0.25, DEPTH]),
    within(random, [0.29, 0.4]),
  ];
  const heights = Array.from({ length: choose(random, [2, 3, 4]) }, (_, i) => 0.06 + gap * i);
  const top = heights[heights.length - 1] + BOARD;
  return [
    ...[from, to - BOARD].map((y) => slab(paint, [0, depth], [y, y + BOARD], [0, top])),
    ...heights.flatMap((z) => [
      slab(paint, [0, depth], [from + BOARD, to - BOARD], [z, z + BOARD]),
      ...clutter([from, to], z + BOARD, depth, random),
    ]),
  ];
}

function windowIn([from, to]: Span, random: Random): Visual[] {
  const [frame, sill, middle] = [paintOf([LACQUER], random), within(random, [0.8, 1]), (from + to) / 2];
  const daylight = { color: "#dce8f5", finish: { gloss: 0, glow: 0.7 } };
  const panes: Span[] = [
    [from + 0.05, middle - 0.02],
    [middle + 0.02, to - 0.05],
  ];
  return [
    slab(frame, [0, BOARD], [from, to], [sill, sill + 1.1]),
    ...panes.map((span) => slab(daylight, [BOARD, BOARD + 0.002], span, [sill + 0.05, sill + 1.05])),
  ];
}

function wall(paint: Paint, frame: Pose, length: number, height: number, random: Random): Visual[] {
  const parts = [
    face(paint, [
      [0, 0, 0],
      [0, length, 0],
      [0, length, height],
      [0, 0, height],
    ]),
    slab(paintOf(CABINETS, random), [0, 0.015], [0, length], [0, 0.08]),
  ];
  // The corner is left to the furniture of the wall before.
  for (let y = DEPTH + within(random, [0.02, 0.3]); y < length - 0.55; y += within(random, [0.03, 0.4])) {
    const to = Math.min(length - 0.03, y + within(random, [0.6, 1.3]));
    parts.push(...choose(random, [cabinet, cabinet, shelves, windowIn])([y, to], random));
    y = to;
  }
  return parts.map((part) => ({ ...part, pose: compose(frame, part.pose) }));
}

function legs({ table: { x, y } }: WorldSpec, paint: Paint): Visual[] {
  const ends = ([from, to]: Span): Span[] => [
    [from + 0.03, from + 0.08],
    [to - 0.08, to - 0.03],
  ];
  return ends(x).flatMap((along) =>
    ends(y).map((across) => slab(paint, along, across, [FLOOR_Z, -TABLE_THICKNESS])),
  );
}

/** Nothing in it comes between a fixed camera and the table. */
export function roomAround(world: WorldSpec, random: Random): Visual[] {
  const eyes = Object.values(world.cameras).flatMap(({ mount, pose }) =>
    mount === "world" ? [pose.position] : [],
  );
  const [[x0, x1], [y0, y1]] = [world.table.x, world.table.y].map((span, axis) => {
    const inside = [...span, ...eyes.map((eye) => eye[axis])];
    const margin = (): number => DEPTH + within(random, AISLE);
    return [rounded(Math.min(...inside) - margin()), rounded(Math.max(...inside) + margin())];
  });
  const height = Math.max(LEAST_HEIGHT, ...eyes.map(([, , z]) => z - FLOOR_Z + DEPTH));
  const corners = (z: number): Vec3[] => [
    [x0, y0, z],
    [x1, y0, z],
    [x1, y1, z],
    [x0, y1, z],
  ];
  const [floor, walls] = [paintOf(FLOORS, random), paintOf(WALLS, random)];
  const ceiling = { color: "#eeece6", finish: { gloss: 0, glow: 0.4 } };
  return [
    face(floor, corners(FLOOR_Z)),
    face(ceiling, corners(FLOOR_Z + height).reverse()),
    ...legs(world, paintOf([...CABINETS, STEEL], random)),
    ...corners(FLOOR_Z).flatMap((corner, i) =>
      wall(walls, at(corner, aboutZ((i * Math.PI) / 2)), i % 2 ? x1 - x0 : y1 - y0, height, random),
    ),
  ];
}
