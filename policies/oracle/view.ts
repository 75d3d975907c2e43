// Converts between true state and pixels of the main image, using a segmentation image.

import { inFrame, REFERENCE_SIDE, referenceCamera } from "../../scenes/placement/workspace.ts";
import { type Destination, handledBody, hasId, type SceneObject } from "../../scenes/scene.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import {
  type Calibration,
  ID,
  type Pixel,
  pixelDistance,
  project,
  unprojectToHeight,
} from "../../sim/camera.ts";
import { toWorld, type Vec3 } from "../../sim/pose.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { painted } from "../../sim/shapes.ts";
import type { WorldSpec } from "../../sim/spec.ts";
import { names } from "../names.ts";
import type { Box } from "../parts.ts";

/** A point this near to where a hidden object is, in pixels, can mean that object. */
const HIDDEN_TOLERANCE = 1.5;

const indexOfPixel = ([x, y]: Pixel): number => Math.floor(y) * REFERENCE_SIDE + Math.floor(x);
const centreOfPixel = (i: number): Pixel => [
  (i % REFERENCE_SIDE) + 0.5,
  Math.floor(i / REFERENCE_SIDE) + 0.5,
];

/** The bodies of an imported world have no visuals, so their solids are drawn. */
const drawable = ({ imported, ...world }: WorldSpec): WorldSpec =>
  imported
    ? {
        ...world,
        bodies: world.bodies.map((body) => ({ ...body, visuals: painted("#ffffff", ...body.solids) })),
      }
    : world;

export class OracleView {
  readonly #simulation: Simulation;
  readonly #camera: Calibration;
  readonly #rasteriser: Rasteriser;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    this.#camera = referenceCamera(simulation.scene.world);
    this.#rasteriser = new Rasteriser(drawable(simulation.scene.world));
  }

  /** Without the robot, so that a mark means the same wherever the arm is. */
  #ids(without?: SceneObject): Uint8Array {
    const hidden = without && ID.firstBody + handledBody(without);
    const isDrawn = (id: number): boolean => id >= ID.firstBody && id !== hidden;
    return this.#rasteriser.ids(this.#simulation.trueState, this.#camera, isDrawn);
  }

  #objectWithId(id: number): number {
    return this.#simulation.scene.objects.findIndex((object) => hasId(object, id));
  }

  /** Where the hand goes for an object: its handle if it has one, or else its centre of mass. */
  holdOf({ body, movingParts: [part] }: SceneObject): Vec3 {
    const { world } = this.#simulation;
    return part ? toWorld(world.state.bodies[part.body], part.handle) : world.centreOfMass(body);
  }

  /** The visible pixel of an object that is nearest to its hold. */
  pointOn(object: SceneObject): Pixel {
    const hold = project(this.#camera, this.holdOf(object));
    const ids = this.#ids();
    const id = ID.firstBody + handledBody(object);
    if (inFrame(hold) && ids[indexOfPixel(hold)] === id) return hold;
    let nearest: Pixel | undefined;
    for (let i = ids.indexOf(id); i >= 0; i = ids.indexOf(id, i + 1)) {
      if (!nearest || pixelDistance(centreOfPixel(i), hold) < pixelDistance(nearest, hold))
        nearest = centreOfPixel(i);
    }
    return nearest ?? hold;
  }

  pointAtHeight(pixel: Pixel, z: number): Vec3 {
    return unprojectToHeight(this.#camera, pixel, z);
  }

  /** The object under a point. The name only decides for an object that is right there but hidden. */
  objectAt(point: Pixel, name: string): SceneObject | undefined {
    const { objects } = this.#simulation.scene;
    const hidden = objects.find(
      (object) =>
        names(name, object) &&
        pixelDistance(project(this.#camera, this.holdOf(object)), point) < HIDDEN_TOLERANCE,
    );
    return hidden || !inFrame(point) ? hidden : objects[this.#objectWithId(this.#ids()[indexOfPixel(point)])];
  }

  /** The object with the most pixels in a box, other than the one that is being moved. */
  destinationIn([left, top, right, bottom]: Box, moved: SceneObject): Destination {
    const ids = this.#ids(moved);
    const shown = new Map<number, number>();
    for (let y = Math.max(0, Math.floor(top)); y < Math.min(REFERENCE_SIDE, bottom); y++) {
      for (let x = Math.max(0, Math.floor(left)); x < Math.min(REFERENCE_SIDE, right); x++) {
        const object = this.#objectWithId(ids[y * REFERENCE_SIDE + x]);
        shown.set(object, (shown.get(object) ?? 0) + 1);
      }
    }
    const [[chosen] = [-1]] = [...shown].sort((a, b) => b[1] - a[1]);
    return chosen < 0 ? "table" : chosen;
  }
}
