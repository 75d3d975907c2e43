// The perturbation `scenery`: it changes how a scene looks, and nothing that moves or is judged.
import type { BodySpec } from "../../../sim/spec.ts";
import { COLORS, type ColorName } from "../../catalogue/colors.ts";
import { choose, type Random } from "../../random.ts";
import { bodiesOf, type Scene } from "../../scene.ts";
import { finishOf, levelsOf, materialsOf, type Paint, paintOf, TABLES } from "./materials.ts";
import { roomAround } from "./room.ts";

/** From lamplight to daylight. A stronger tint would turn white into yellow, or grey into blue. */
const SUN_COLORS = ["#fff1de", "#fff7ec", "#ffffff", "#f3f7ff"];
/** The least distance in sRGB levels from the table's colour to any object's. The standard table is 61 from grey. */
const CONTRAST = 65;
const TABLES_TRIED = 20;

const hexOf = (name: string): string | undefined => COLORS[name as ColorName];

/** The first table on which every object stands out, or else the best of those tried. */
function tableFor({ objects }: Scene, random: Random): Paint {
  const colors = objects.flatMap(({ color }) => hexOf(color) ?? []).map(levelsOf);
  const contrast = ({ color }: Paint): number => {
    const own = levelsOf(color);
    return Math.min(
      CONTRAST,
      ...colors.map((other) => Math.hypot(...own.map((level, i) => level - other[i]))),
    );
  };
  return Array.from({ length: TABLES_TRIED }, () => paintOf(TABLES, random)).reduce((best, each) =>
    contrast(each) > contrast(best) ? each : best,
  );
}

/** The parts in an object's own colour get its material's texture. Others, such as a label or a stalk, get only the gloss. */
function finishedBodies({ objects, world }: Scene, random: Random): BodySpec[] {
  const bodies = [...world.bodies];
  for (const object of objects) {
    const finish = finishOf(choose(random, materialsOf(object.kind)), random);
    for (const body of bodiesOf(object))
      bodies[body] = {
        ...bodies[body],
        visuals: bodies[body].visuals.map((visual) => ({
          ...visual,
          finish: visual.color === hexOf(object.color) ? finish : { gloss: finish.gloss },
        })),
      };
  }
  return bodies;
}

/** It replaces any scenery that the scene has. */
export function withScenery(scene: Scene, random: Random): Scene {
  const { texture, ...table } = scene.world.table;
  return {
    ...scene,
    world: {
      ...scene.world,
      table: { ...table, ...tableFor(scene, random) },
      bodies: finishedBodies(scene, random),
      scenery: { room: roomAround(scene.world, random), sunColor: choose(random, SUN_COLORS) },
    },
  };
}
