// `press`: the robot has pushed a button down. It is a deed and not a state, so it stays achieved.

import { AXES, dot } from "../../../sim/pose.ts";
import { extent } from "../../../sim/shapes.ts";
import { handleAt } from "../../places.ts";
import { handledBody, type Scene, type SceneObject } from "../../scene.ts";
import { oneOfGroup } from "../../sentences.ts";
import { type Checker, worldOf } from "../clauses.ts";
import type { GoalOf, TaskGoalOf, VerbModule } from "./verb.ts";

/** A button is down from this share of its travel on. */
const PRESSED_SHARE = 0.7;
/** An object whose box is this near to the middle of the cap, in metres, may have pressed it. */
const CAP_REACH = 0.03;

/** A kind of the user's own can have the same name, but never a moving part. */
export const isButton = ({ kind, movingParts }: SceneObject): boolean =>
  kind === "button" && movingParts.length > 0;

/** In a task about pressing, the buttons that no goal names. Otherwise pressing them all would solve any such task. */
export const forbiddenButtons = ({ objects, goals }: Scene): number[] =>
  goals.some(({ verb }) => verb === "press")
    ? [...objects.keys()].filter(
        (i) => isButton(objects[i]) && !goals.some((goal) => goal.objects.includes(i)),
      )
    : [];

/** How far a button is past the depth that counts, as a share of its travel. */
export const pressMargin = (checker: Checker, button: SceneObject): number =>
  worldOf(checker).openShare(handledBody(button)) - PRESSED_SHARE;

/**
 * Whether the robot itself took down a button that has just gone down. Contacts are read once a control step, and at 5 Hz
 * a finger can have left by then. So it was the robot unless an object could have done it.
 */
function isByRobot(checker: Checker, { objects }: Scene, button: number): boolean {
  if (checker.touchedByFinger(button)) return true;
  const { spec, state } = worldOf(checker);
  const cap = handleAt(objects[button], spec, state.bodies[objects[button].body], 1);
  const isAtCap = ({ body }: SceneObject): boolean =>
    spec.bodies[body].mass !== null &&
    AXES.every((axis) => {
      const [least, most] = extent(spec.bodies[body].solids, state.bodies[body], axis);
      return dot(cap, axis) > least - CAP_REACH && dot(cap, axis) < most + CAP_REACH;
    });
  return checker.held() === undefined && !objects.some(isAtCap);
}

export const press: VerbModule<TaskGoalOf<"press">, GoalOf<"press">> = {
  description: "A button to press with a finger. It stays achieved",

  resolve(goal) {
    const { typed, object, entry, fail } = goal;
    const count = goal.count();
    goal.takesOnlyCount();
    if (entry.traits.control !== "button")
      fail(`"${typed}" (${entry.kind}) cannot be pressed. Use a "button"`, "press");
    return { verb: "press", object, count };
  },

  conflict({ objects, goals }, index) {
    const { verb, object } = goals[index];
    const presses = goals
      .slice(0, index + 1)
      .reduce((sum, goal) => sum + (goal.verb === "press" && goal.object === object ? goal.count : 0), 0);
    return verb === "press" && presses > objects[object].count
      ? `a button stays down, so "${objects[object].name}" cannot be pressed again. Add another button`
      : undefined;
  },

  build: ({ object: entry }, { objects, groups }) => ({
    verb: "press",
    objects: groups[entry],
    sentence: `press ${oneOfGroup(groups[entry], objects)}`,
  }),

  check: ({ objects }, { checker, scene, historyOf }) =>
    objects.map((object) => {
      const margin = pressMargin(checker, scene.objects[object]);
      // What took it down decides for good, so a touch afterwards earns nothing.
      const pressed =
        historyOf?.(object)?.pressed ?? (margin < 0 ? undefined : isByRobot(checker, scene, object));
      if (pressed === undefined) return { reason: "not-pressed", margin };
      // However a button went down, it counts toward a surplus.
      return pressed
        ? { reason: "ok", margin: Math.max(0, margin), history: { pressed } }
        : { reason: "not-brought", margin: 0, present: true, history: { pressed } };
    }),
  holdSeconds: 0,
  handGoal: (object, world, bodies) => handleAt(object, world, bodies[object.body], 1),

  work: () => 1,
  grasps: "nothing",
  endsHolding: "nothing",
  showsInPictures: true,
  forms: ["press the BUTTON"],
  offeredFor: /\b(press|buttons?)\b/i,
};
