// Chooses where in a destination an object should go.

import { project } from "../../sim/camera.ts";
import { at, length, subtract, toWorld, UP, type Vec3 } from "../../sim/pose.ts";
import { type Area, workArea } from "../../sim/robot/work-area.ts";
import { extent } from "../../sim/shapes.ts";
import { TABLE, type WorldSpec } from "../../sim/spec.ts";
import type { World } from "../../sim/world.ts";
import {
  depthInside,
  distanceTo,
  type Footprint,
  footprint,
  halfSize,
  outerRadius,
  rectangle,
} from "../outline.ts";
import { isSmall, type Place } from "../places.ts";
import { handledBody, holderOf, type SceneObject } from "../scene.ts";
import { occupiedArea } from "./arrange.ts";
import { inFrame, inReach, isOnTable, referenceCamera } from "./workspace.ts";

/** Spots are tried on a grid with this many cells from the middle to each side. */
const GRID = 10;
/** More clearance than this is no better: in a container, on the table, and where objects are packed tight. */
const CONTAINER_CLEARANCE = 0.012;
const TABLE_CLEARANCE = 0.06;
const PACKED_CLEARANCE = -0.002;
/** From this many objects on, a container is packed. */
export const CROWD = 5;
/** Pixels between a spot on the table and the edge of the main image. */
const SPOT_MARGIN = 12;
/** An object no higher than this over the floor is not an obstacle. */
export const FLAT_HEIGHT = 0.003;

/** On the table, spots keep to the middle of the work area, where the camera sees them. */
const tableSpots = ({ x, y }: Area) => ({
  frame: at([(x[0] + x[1]) / 2, 0, 0]),
  region: { outline: rectangle(x[1] - x[0] + TABLE_CLEARANCE, y[1] - y[0]), floor: 0 },
});

function obstaclesOver(
  world: World,
  objects: readonly SceneObject[],
  moved: SceneObject,
  place: Place,
  height: number,
): Footprint[] {
  const poses = world.state.bodies;
  return objects
    .filter((object) => {
      if (object === moved || object.body === place.body) return false;
      // A container that holds the destination is around it, not in the way. A drawer's cabinet does cover it.
      const around =
        place.body !== TABLE &&
        holderOf(object) !== place.body &&
        object.inside &&
        distanceTo(footprint(object.outline, poses[holderOf(object)]), place.frame.position) < 0;
      const { solids, mass } = world.spec.bodies[object.body];
      // What lies on a mat is not on the table, however flat the mat is.
      if (place.body === TABLE && mass === null) return true;
      return !around && extent(solids, poses[object.body], UP)[1] > height + FLAT_HEIGHT;
    })
    .map((object) =>
      place.body === TABLE
        ? occupiedArea(object, world.spec, poses[object.body])
        : footprint(object.outline, poses[object.body]),
    );
}

export interface SpotOptions {
  /** More objects will follow, so leave them room. */
  more?: boolean;
  /** So many objects go there that they must be packed in rows. */
  crowded?: boolean;
  /** On the table, stay near this point. The default is where the object is. */
  near?: Vec3;
  /** Spots to keep away from, as if an object of the same size were there. */
  shunned?: readonly Vec3[];
}

/** A point on the place's floor for `moved`. */
export function freeSpot(
  world: World,
  objects: readonly SceneObject[],
  moved: SceneObject,
  place: Place,
  options: SpotOptions = {},
): Vec3 {
  const floor = place.wholeTable ? 0 : toWorld(place.frame, [0, 0, place.region.floor])[2];
  const obstacles = obstaclesOver(world, objects, moved, place, floor);
  const near = options.near ?? world.state.bodies[handledBody(moved)].position;
  return spotAmong(world.spec, obstacles, outerRadius(moved.outline), place, { ...options, near });
}

/** A point on the place's floor for an object of this radius. Of the world it reads the robot, the table and the camera. */
export function spotAmong(
  spec: WorldSpec,
  obstacles: readonly Footprint[],
  radius: number,
  place: Place,
  { more, crowded, near: from, shunned = [] }: SpotOptions & { near: Vec3 },
): Vec3 {
  const onTable = place.body === TABLE;
  const { frame, region } = place.wholeTable ? tableSpots(workArea(spec.robot)) : place;
  const middle = toWorld(frame, [0, 0, region.floor]);
  if (isSmall(place) || place.pegs) return middle;
  const [halfX, halfY] = halfSize(region.outline);
  const camera = referenceCamera(spec);
  let best = { point: middle, score: -Infinity };
  for (let i = -GRID; i <= GRID; i++) {
    for (let j = -GRID; j <= GRID; j++) {
      const local: Vec3 = [(i * halfX) / GRID, (j * halfY) / GRID, region.floor];
      const point = toWorld(frame, local);
      if (
        onTable &&
        !(
          inReach(spec.robot, point) &&
          isOnTable(spec, point, radius) &&
          inFrame(project(camera, point), SPOT_MARGIN)
        )
      )
        continue;
      const apart = Math.min(
        1,
        ...obstacles.map((obstacle) => distanceTo(obstacle, point)),
        ...shunned.map((spot) => length(subtract(point, spot)) - radius),
      );
      // A region of the table has no wall, so only the object's centre has to be within it.
      const room = Math.min(depthInside(region.outline, local) + (onTable ? radius : 0), apart) - radius;
      const offCentre = length(subtract(point, middle));
      // Enough room comes first. The second term only chooses among the spots that have it.
      const score = onTable
        ? Math.min(room, TABLE_CLEARANCE) - 0.01 * length(subtract(point, from))
        : crowded && more
          ? Math.min(room, PACKED_CLEARANCE) - 0.02 * local[1] - 0.002 * local[0]
          : more
            ? Math.min(room, CONTAINER_CLEARANCE) + 0.05 * (offCentre + apart)
            : room - 0.01 * offCentre;
      if (score > best.score) best = { point, score };
    }
  }
  return best.point;
}
