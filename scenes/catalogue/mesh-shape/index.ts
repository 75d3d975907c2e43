// What physics and goals know of a mesh, all found from its shape.

import { AXES, add, at, ORIGIN, type Pose, rotate, subtract, type Vec3 } from "../../../sim/pose.ts";
import { roundedMetres, spanOf } from "../../../sim/shapes.ts";
import { circle, halfSize, rectangle } from "../../outline.ts";
import type { Outline } from "../../scene.ts";
import { asSurface, type MeshBody } from "../custom-kinds.ts";
import { decompose } from "./decompose.ts";
import { type Hollow, hollowOf } from "./hollow.ts";
import { best, distinct, hullOf } from "./hull.ts";
import { padsFor } from "./pads.ts";
import { restingTurn } from "./rest.ts";
import type { Surface } from "./surface.ts";

/** A hollow is a plate's or a tray's if the whole is no higher than this share of the hollow's width. */
const FLAT = 0.2;
/** Metres. Any other hollow that is shallower is a dent, as in the top of a can. */
const LEAST_DEPTH = 0.012;

const roundedPoint = ([x, y, z]: Vec3): Vec3 => [roundedMetres(x), roundedMetres(y), roundedMetres(z)];

function traitsOf({ region }: Hollow, height: number): Pick<MeshBody, "inside" | "surface"> | undefined {
  const width = 2 * (Math.min(...halfSize(region.outline)) + region.flare);
  if (height < FLAT * width) return { surface: asSurface(region) };
  return region.top - region.floor < LEAST_DEPTH ? undefined : { inside: region };
}

/** An outline is centred on the origin. `mayBeRound` lets it be a circle, if that is the smaller. */
function outlineOf(points: readonly Vec3[], mayBeRound: boolean): Outline {
  const [x, y] = [AXES[0], AXES[1]]
    .map((axis) => spanOf(points, axis))
    .map(([least, most]) => 2 * Math.max(most, -least));
  const radiusOf = (point: Vec3): number => Math.hypot(point[0], point[1]);
  const radius = radiusOf(best(points, radiusOf));
  return mayBeRound && Math.PI * radius * radius < x * y ? circle(radius) : rectangle(x, y);
}

/** `points` are the vertices. `pose` is where the mesh is in the body's frame, in which it rests on the table. */
export function bodyOf(
  points: readonly Vec3[],
  surface: Surface,
  isSheet: boolean,
): { body: MeshBody; pose: Pose } {
  const modelled = decompose(points, surface, isSheet);
  const turn = restingTurn(modelled);
  const pieces = modelled.map((piece) => piece.points.map((point) => rotate(turn, point)));
  const [x, y, z] = AXES.map((axis) => spanOf(pieces.flat(), axis));
  const laid = pieces.length > 1 ? pieces.map(hullOf) : undefined;
  const hollow = laid && hollowOf(laid);
  const pads = laid ? padsFor(laid) : [];
  const traits = hollow && traitsOf(hollow, z[1] - z[0]);
  // A region is centred on its body's origin. Any other mesh is centred already, unless it was turned.
  const middle: Vec3 = turn[3] === 1 ? ORIGIN : [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2, 0];
  const shift = subtract(ORIGIN, traits ? hollow.centre : middle);
  const hulls = [...pieces, ...pads].map((piece) =>
    distinct(piece.map((point) => roundedPoint(add(point, shift)))),
  );
  const solids = hulls.map((corners) => ({
    shape: { type: "hull" as const, points: corners },
    pose: at(ORIGIN),
  }));
  return {
    body: {
      solids,
      outline: outlineOf(hulls.flat(), traits !== undefined),
      ...(traits && { ...traits, upright: true }),
    },
    pose: at(shift, turn),
  };
}
