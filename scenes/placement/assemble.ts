// Builds a task's bodies, things and goals. They all stand at the origin until `arrange` spreads them out.
import { at, ORIGIN } from "../../sim/pose.ts";
import type { BodySpec } from "../../sim/spec.ts";
import { stage } from "../../sim/stage.ts";
import { COLORS } from "../catalogue/colors.ts";
import { KINDS } from "../catalogue/index.ts";
import type { Piece } from "../catalogue/kind.ts";
import { type Goal, labelOf, type Scene, type Thing } from "../scene.ts";
import type { Task, TaskGoal, TaskObject } from "../task/task.ts";

const FRICTION = 0.8;

export interface Assembly {
  scene: Scene;
  /** For each of the task's objects, its things. */
  groups: number[][];
}

const colorOf = (object: TaskObject): keyof typeof COLORS => object.color ?? KINDS[object.kind].color;

/** The colour is named if the task names it, or if it tells two of a kind apart. */
function labelFor(object: TaskObject, all: readonly TaskObject[]): string {
  const needed = all.some((other) => other.kind === object.kind && colorOf(other) !== colorOf(object));
  return object.color || needed ? `${colorOf(object)} ${object.kind}` : object.kind;
}

function bodyFor(
  name: string,
  { mass, solids, visuals, angularDamping = 0 }: Piece,
  color: string,
): BodySpec {
  return {
    name,
    pose: at(ORIGIN),
    mass,
    friction: FRICTION,
    angularDamping,
    solids,
    visuals: visuals(color),
  };
}

function goalFor(goal: TaskGoal, groups: number[][], all: Thing[]): Goal {
  const things = groups[goal.object];
  const { label } = all[things[0]];
  const article = things.length === 1 ? "the" : /^[aeiou]/.test(label) ? "an" : "a";
  const start = `${goal.verb} ${article} ${label}`;
  if (goal.verb !== "put") return { verb: goal.verb, things, sentence: start };
  const destination = goal.destination === "table" ? "table" : groups[goal.destination][0];
  return {
    verb: "put",
    things,
    relation: goal.relation,
    destination,
    sentence: `${start} ${goal.relation} the ${labelOf(all, destination)}`,
  };
}

export function assemble(task: Task, seed: number): Assembly {
  const bodies: BodySpec[] = [];
  const things: Thing[] = [];
  const groups = task.objects.map((object) => {
    const kind = KINDS[object.kind];
    const { outline, inside, surface, handle, moving } = kind;
    const color = COLORS[colorOf(object)];
    return Array.from({ length: object.count }, (_, i) => {
      const name = object.count === 1 ? object.name : `${object.name} ${i + 1}`;
      const base = bodies.push(bodyFor(name, kind, color)) - 1;
      if (moving)
        bodies.push({
          ...bodyFor(`${name} (moving part)`, moving, color),
          joint: { ...moving.joint, parent: base },
        });
      const label = labelFor(object, task.objects);
      return (
        things.push({
          name,
          kind: object.kind,
          label,
          body: bodies.length - 1,
          base,
          outline,
          inside,
          surface,
          handle,
        }) - 1
      );
    });
  });
  const goals = task.goals.flatMap((goal) => Array<Goal>(goal.count).fill(goalFor(goal, groups, things)));
  return {
    scene: {
      task: task.id,
      seed,
      instruction: task.instruction,
      world: stage(bodies),
      things,
      goals,
      order: task.order,
    },
    groups,
  };
}
