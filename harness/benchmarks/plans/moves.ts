// A plan as objects and places of a scene, and what the start of a scene looks like in those terms.
import type { PlanStep } from "../../../policies/oracle/attempt.ts";
import { placeOf } from "../../../scenes/places.ts";
import {
  type Goal,
  holderOf,
  isInOrOn,
  isPlacement,
  ON_TABLE,
  type Scene,
  sameTarget,
  type Target,
} from "../../../scenes/scene.ts";
import { putSentence } from "../../../scenes/sentences.ts";
import { type Pose, toWorld, type Vec3 } from "../../../sim/pose.ts";
import { relativePosition } from "../datasets/relative-position.ts";

/** In or on an object, or at a spot of the table. */
export type Site = Target & { spot?: Vec3 };

export type Move = { object: number } & ({ verb: "put"; to: Site } | { verb: "open" | "close" });

/** LADDER's plans can say only these. */
export const isMoveVerb = (verb: string): verb is Move["verb"] => ["put", "open", "close"].includes(verb);

/** In those plans, to hang an object is to place it on the rack. */
export const plainVerb = <Verb extends string>(verb: Verb): Verb | "put" => (verb === "hang" ? "put" : verb);

/** An object whose lowest point is this near to a top face rests on it. */
const RESTING = 0.008;

/** Every place that an object offers to others. */
export function targetsOf({ objects }: Scene, destination: number): Target[] {
  const { inside, parts = {}, body } = objects[destination];
  return [
    ...Object.keys(parts).map((part): Target => ({ relation: "in", destination, part })),
    ...(inside ? [{ relation: "in", destination } as const] : []),
    ...(!inside || holderOf(objects[destination]) !== body ? [{ relation: "on", destination } as const] : []),
  ];
}

/** Everything that an object is in or on, from the top down, judged by poses alone. Empty if it is on the table or off it. */
export function targetsUnder(scene: Scene, bodies: readonly Pose[], object: number): Target[] {
  return scene.objects
    .flatMap((_, other) => (other === object ? [] : targetsOf(scene, other)))
    .flatMap((target) => {
      const { within, height } = relativePosition(scene, bodies, object, target);
      const { frame, region, direct } = placeOf(scene.objects, scene.world, bodies, target);
      // A cell has the floor of its carton, and is the nearer of the two.
      const floor = toWorld(frame, [0, 0, region.floor])[2] + (target.part ? RESTING : 0);
      return within && (!direct || height < RESTING) ? [{ target, floor }] : [];
    })
    .sort((a, b) => b.floor - a.floor)
    .map(({ target }) => target);
}

/** The goals to one side of something that an object would fill at a spot. */
export const sideGoalsAt = (
  scene: Scene,
  bodies: readonly Pose[],
  object: number,
  spot: Vec3,
): (Goal & Target)[] => {
  const { body } = scene.objects[object];
  const there = bodies.with(body, { ...bodies[body], position: spot });
  return scene.goals.flatMap((goal) =>
    isPlacement(goal) &&
    !isInOrOn(goal.relation) &&
    goal.objects.includes(object) &&
    relativePosition(scene, there, object, goal).depth >= 0
      ? [goal]
      : [],
  );
};

export const startOf = ({ world }: Scene): Pose[] => world.bodies.map(({ pose }) => pose);

/** The sentence of the goal that it serves, if it serves one. */
export function sentenceOf(scene: Scene, move: Move): string {
  const { objects, goals } = scene;
  const subject = `the ${objects[move.object].label}`;
  if (move.verb !== "put") return `${move.verb} ${subject}`;
  const { object, to } = move;
  const [goal] = [
    ...(to.spot ? sideGoalsAt(scene, startOf(scene), object, to.spot) : []),
    ...goals.filter((each) => isPlacement(each) && each.objects.includes(object) && sameTarget(each, to)),
  ];
  return goal?.sentence ?? putSentence(subject, to, objects);
}

export function stepOf(scene: Scene, move: Move): PlanStep {
  const shared = { objects: [move.object], sentence: sentenceOf(scene, move) };
  return move.verb === "put" ? { ...shared, verb: "put", ...move.to } : { ...shared, verb: move.verb };
}

export const onTableAt = ([x, y]: Vec3): Site => ({ ...ON_TABLE, spot: [x, y, 0] });
