// Builds a task's bodies, objects and goals. They all stand at the origin until `arrange` spreads them out.

import { at, ORIGIN } from "../../sim/pose.ts";
import type { BodySpec } from "../../sim/spec.ts";
import { COLORS } from "../catalogue/colors.ts";
import type { RigidPart } from "../catalogue/kind.ts";
import { verbOf } from "../goals/verbs/index.ts";
import type { BuildContext } from "../goals/verbs/verb.ts";
import { unsettledScene } from "../libero/scene.ts";
import type { Exclusion, Goal, Scene, SceneObject } from "../scene.ts";
import { withColor } from "../sentences.ts";
import { worldOf } from "../task/setup.ts";
import { colorOf, kindOf, type Task, type TaskObject } from "../task/task.ts";

const FRICTION = 0.8;

export interface Assembly {
  task: Task;
  scene: Scene;
  /** For each entry under the task's `objects`, the indices of its objects in the scene. */
  groups: number[][];
}

/** The colour is named if the task names it, or if it tells two of a kind apart. */
function labelFor(task: Task, object: TaskObject): string {
  const color = colorOf(task, object);
  const needed = task.objects.some((other) => other.kind === object.kind && colorOf(task, other) !== color);
  return object.color || needed ? withColor(color, object.kind) : object.kind;
}

function bodyFor(
  name: string,
  { mass, solids, visuals, angularDamping = 0, rollingResistance }: RigidPart,
  color: string,
): BodySpec {
  return {
    name,
    pose: at(ORIGIN),
    mass,
    friction: FRICTION,
    angularDamping,
    ...(rollingResistance && { rollingResistance }),
    solids,
    visuals: visuals(color),
  };
}

function exclusionsOf(context: BuildContext): Exclusion[] {
  const all = context.task.goals.flatMap((goal) => verbOf(goal).exclusions?.(goal, context) ?? []);
  return [...new Map(all.map((exclusion) => [JSON.stringify(exclusion), exclusion])).values()];
}

export function assemble(task: Task, seed: number): Assembly {
  if (task.imported) return { task, scene: unsettledScene(task.imported), groups: [] };
  const bodies: BodySpec[] = [];
  const objects: SceneObject[] = [];
  const groups = task.objects.map((object) => {
    const kind = kindOf(task, object);
    const { outline, inside, surface, parts, upright } = kind;
    const color = COLORS[colorOf(task, object)];
    const label = labelFor(task, object);
    return Array.from({ length: object.count }, (_, i) => {
      const name = object.count === 1 ? object.name : `${object.name} ${i + 1}`;
      const body = bodies.push(bodyFor(name, kind, color)) - 1;
      const movingParts = (kind.movingParts ?? []).map(({ joint, handle, holds, ...part }, n, all) => {
        const partName = `${name} (moving part${all.length > 1 ? ` ${n + 1}` : ""})`;
        bodies.push({ ...bodyFor(partName, part, color), joint: { ...joint, parent: body } });
        return { body: bodies.length - 1, handle, holds };
      });
      return (
        objects.push({
          name,
          kind: object.kind,
          color: colorOf(task, object),
          label,
          body,
          movingParts,
          outline,
          inside,
          surface,
          parts,
          upright,
        }) - 1
      );
    });
  });
  const context = { task, objects, groups };
  const goals = task.goals.flatMap((goal) => Array<Goal>(goal.count).fill(verbOf(goal).build(goal, context)));
  const { id, instruction, order } = task;
  const scene: Scene = {
    task: id,
    seed,
    instruction,
    world: worldOf(task, bodies),
    objects,
    goals,
    exclusions: exclusionsOf(context),
    order,
    perturbation: { name: "none" },
  };
  return { task, scene, groups };
}
