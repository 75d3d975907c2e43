// Finds how a mesh lies on a table, starting from the way that it is modelled.

import {
  AXES,
  aboutZ,
  add,
  cross,
  dot,
  fromRotationVector,
  length,
  multiply,
  normalize,
  ORIGIN,
  type Quat,
  rotate,
  scale,
  UP,
  type Vec3,
} from "../../../sim/pose.ts";
import { spanOf } from "../../../sim/shapes.ts";
import { best, centreOf, distinct, type Face, type Hull, hullOf } from "./hull.ts";

const DOWN = scale(UP, -1);
/** It must stand a tilt of this many radians, in each of `NUDGES` directions. */
const NUDGE = 0.05;
const NUDGES = 8;
/** A nudge has toppled it if its centre of mass ends this many metres lower. A round thing only rolls a little. */
const LEAST_FALL = 0.0005;
/** Radians. The physics settles a smaller tilt. */
const LEAST_TILT = 0.005;
/** It is turned about the vertical only if the rectangle around it narrows to this share. A mug's does not. */
const SQUARER = 0.9;

/** The turn that brings a direction of the mesh to point down. */
function turnDown(direction: Vec3): Quat {
  const axis = cross(direction, DOWN);
  const angle = Math.atan2(length(axis), dot(direction, DOWN));
  return fromRotationVector(
    angle < LEAST_TILT ? ORIGIN : scale(length(axis) > 0 ? normalize(axis) : AXES[0], angle),
  );
}

/** The direction in the mesh that points down once it has toppled as far as it will. */
function restingSide({ faces }: Hull, centre: Vec3): Vec3 {
  const heightOn = ({ normal, offset }: Face): number => offset - dot(normal, centre);
  // It tips on to the face that is straight below its centre of mass, until that is the one that it lies on.
  const settle = (down: Vec3, last?: Face): Face => {
    const below = best(faces, (face) => dot(face.normal, down) / heightOn(face));
    return last && heightOn(below) >= heightOn(last) ? last : settle(below.normal, below);
  };
  for (let side = settle(DOWN); ; ) {
    const { normal } = side;
    const across = scale(
      normalize(
        cross(
          normal,
          best(AXES, (axis) => -Math.abs(dot(axis, normal))),
        ),
      ),
      NUDGE,
    );
    const nudged = Array.from({ length: NUDGES }, (_, i) =>
      settle(add(normal, rotate(fromRotationVector(scale(normal, (2 * Math.PI * i) / NUDGES)), across))),
    );
    const lowest = best(nudged, (face) => -heightOn(face));
    if (heightOn(lowest) > heightOn(side) - LEAST_FALL) return normal;
    side = lowest;
  }
}

/** The turn about the vertical, of at most 45 degrees, that brings its sides parallel to x and y. */
function squaringTurn(points: readonly Vec3[]): Quat {
  const sidesAt = (angle: number): number[] =>
    [AXES[0], AXES[1]]
      .map((axis) => spanOf(points, rotate(aboutZ(-angle), axis)))
      .map(([least, most]) => most - least);
  const angles = Array.from({ length: 180 }, (_, i) => ((i / 2 - 45) * Math.PI) / 180);
  const angle = best(angles, (each) => -sidesAt(each).reduce((x, y) => x * y));
  return aboutZ(Math.min(...sidesAt(angle)) < SQUARER * Math.min(...sidesAt(0)) ? angle : 0);
}

export function restingTurn(pieces: readonly Hull[]): Quat {
  const whole = hullOf(distinct(pieces.flatMap(({ points }) => points)));
  const laid = turnDown(restingSide(whole, centreOf(pieces)));
  return multiply(squaringTurn(whole.points.map((point) => rotate(laid, point))), laid);
}
