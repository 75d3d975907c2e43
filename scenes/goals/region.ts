// Whether an object is within the region of a place, and by how much.

import { add, clamp, compose, dot, invert, rotate, scale, toLocal, UP } from "../../sim/pose.ts";
import { extent } from "../../sim/shapes.ts";
import { TABLE } from "../../sim/spec.ts";
import { depthInside } from "../outline.ts";
import { marginOnPegs } from "../pegs.ts";
import { carries, overlongAxis, type Place, type WorldView } from "../places.ts";

/** An object in a cell reaches down to within this of its floor, in metres. */
const SEATED_HEIGHT = 0.005;
/** A tall object is in a container once it reaches this far below the rim. One that lies across the rim sags by less. */
const LEAST_DIP = 0.02;
/** The middle of what stands in a container is never further out than this. */
const MOST_LEAN = 0.08;

/** How far a body is within each boundary of a place, in metres. Negative outside. */
interface Margins {
  sideways: number;
  /** From the floor up to its centre of mass. */
  height: number;
  belowRim: number;
}

function marginsOf(world: WorldView, body: number, { frame, region, seated }: Place): Margins {
  const { outline, floor, top, flare } = region;
  const centre = toLocal(frame, world.centreOfMass(body));
  const height = centre[2] - floor;
  const inPlace = compose(invert(frame), world.state.bodies[body]);
  const [bottom] = extent(world.spec.bodies[body].solids, inPlace, UP);
  const unseated = seated && bottom > floor + SEATED_HEIGHT;
  return {
    sideways: depthInside(outline, centre) + flare * clamp(height / (top - floor), 0, 1),
    height,
    belowRim: Math.min(
      Math.max(top - centre[2], top - LEAST_DIP - bottom),
      unseated ? floor + SEATED_HEIGHT - bottom : Infinity,
    ),
  };
}

/** Whether it rests, directly or through others, on a loose object that is below the rim. A heap can rise above it. */
function isHeaped(world: WorldView, body: number, place: Place): boolean {
  const reached = new Set([body]);
  for (const above of reached) {
    for (const below of world.supports(above)) {
      if (below === TABLE || below === place.body) continue;
      const { mass, joint } = world.spec.bodies[below];
      const { sideways, height, belowRim } = marginsOf(world, below, place);
      if (mass === null || joint || sideways < 0 || height < 0) continue;
      if (belowRim >= 0) return true;
      reached.add(below);
    }
  }
  return false;
}

/** Whether the place bears the body, and the table does so only through the place. */
const restsOnlyOn = (world: WorldView, body: number, place: Place): boolean =>
  carries(world, place.body, body) && !carries(world, TABLE, body, [place.body]);

/** How far within a plate's outer edge a body is, if the plate alone bears it. */
function marginOnRim(world: WorldView, body: number, place: Place): number {
  const { rim, frame } = place;
  const depth = rim ? depthInside(rim, toLocal(frame, world.centreOfMass(body))) : -Infinity;
  return depth >= 0 && restsOnlyOn(world, body, place) ? depth : -Infinity;
}

/** How far within a container the foot of a body is that is too long to lie in it, if it stands there. Its middle may lean out. */
function marginOfFoot(world: WorldView, body: number, place: Place): number {
  const { frame, region, direct, rim } = place;
  const centre = world.centreOfMass(body);
  const isNear = !direct && !rim && depthInside(region.outline, toLocal(frame, centre)) > -MOST_LEAN;
  const axis = isNear && overlongAxis(world, body, place);
  if (!axis) return -Infinity;
  const pose = world.state.bodies[body];
  const along = rotate(pose.orientation, axis);
  const [foot] = extent(world.spec.bodies[body].solids, pose, along)
    .map((end) => toLocal(frame, add(centre, scale(along, end - dot(centre, along)))))
    .sort((a, b) => a[2] - b[2]);
  const stands = foot[2] < region.top - LEAST_DIP && restsOnlyOn(world, body, place);
  return stands ? depthInside(region.outline, foot) : -Infinity;
}

/** `margin` is how far a body is within the nearest boundary, or if negative, past the worst one. */
export function marginIn(world: WorldView, body: number, place: Place): { margin: number; height: number } {
  if (place.pegs) {
    const margin = marginOnPegs(world.spec.bodies[body].solids, world.state.bodies[body], place.pegs);
    return { margin, height: 0 };
  }
  const { sideways, height, belowRim } = marginsOf(world, body, place);
  const across =
    sideways < 0
      ? Math.max(sideways, marginOnRim(world, body, place), marginOfFoot(world, body, place))
      : sideways;
  const heaped = across >= 0 && belowRim < 0 && !place.direct && isHeaped(world, body, place);
  const isOnLowerPart = place.uneven && height < 0 && restsOnlyOn(world, body, place);
  return {
    margin: Math.min(across, isOnLowerPart ? Infinity : height, heaped ? Infinity : belowRim),
    height,
  };
}
