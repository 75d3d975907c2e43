import { towards } from "../../scenes/placement/references.ts";
import { cellAt } from "../../scenes/places.ts";
import type { Scene } from "../../scenes/scene.ts";
import { names, positionIn } from "../names.ts";
import { objectsFitting } from "./libero/names.ts";

/** The objects that words can mean. A side ("the cube on the left") or a cell is where an object started. */
export function objectsNamed(words: string | undefined, scene: Scene): number[] {
  const { objects, world } = scene;
  const said = words?.toLowerCase().replaceAll(",", "") ?? "";
  const poses = world.bodies.map(({ pose }) => pose);
  const { cell, extreme } = positionIn(said);
  const fitting = world.imported
    ? objectsFitting(said, scene)
    : objects.flatMap((object, i) =>
        names(words, object, objects) &&
        (!cell || objects.some((owner) => cellAt(owner, poses, poses[object.body].position) === cell))
          ? [i]
          : [],
      );
  if (!extreme) return fitting;
  const along = (object: number): number => towards(extreme, world, poses[objects[object].body]);
  return fitting.sort((a, b) => along(b) - along(a)).slice(0, 1);
}
