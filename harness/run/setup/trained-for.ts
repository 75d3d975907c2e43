// Refuses tasks that the shipped planner and grounding were not trained for. Their mistakes would count against the policy.

import { wordsOf } from "../../../policies/learned/planner-input.ts";
import { isLoose, KNOWN_KINDS, MAX_WORDS } from "../../../policies/learned/vocabulary.ts";
import { activeRoles, type Role, type SystemSpec } from "../../../policies/system/spec.ts";
import { KINDS, type KindName } from "../../../scenes/catalogue/index.ts";
import { halfSize } from "../../../scenes/outline.ts";
import { MAX_FACING_ANGLE } from "../../../scenes/placement/arrange.ts";
import { inFrame, referenceCamera } from "../../../scenes/placement/workspace.ts";
import { isInOrOn } from "../../../scenes/scene.ts";
import { plural } from "../../../scenes/sentences.ts";
import { robotOf } from "../../../scenes/task/robot.ts";
import { subgoalCount, type Task, type TaskGoal, type TaskObject } from "../../../scenes/task/task.ts";
import { project } from "../../../sim/camera.ts";
import { InputError } from "../../../sim/errors.ts";
import type { Vec3 } from "../../../sim/pose.ts";
import { PANDA } from "../../../sim/robot/panda.ts";
import { standardWorld } from "../../../sim/standard-world.ts";
import type { CheckedOptions } from "./options.ts";

/** About half as many again as any task of the training has. */
const MAX_OBJECTS = 20;
const MAX_SUBGOALS = 15;

/** Nearly every English instruction has one of these. "In", "an" and "die" are words of other languages too. */
const ENGLISH_WORDS = new Set([
  ..."the to into onto and of all everything it them up put open close shut".split(" "),
  ...KNOWN_KINDS.filter((kind) => kind !== "die").flatMap((kind) => [kind, plural(kind)]),
]);

function unknownWords(instruction: string): string | undefined {
  const words = wordsOf(instruction);
  if (words.length > MAX_WORDS) return `an instruction of over ${MAX_WORDS} words`;
  if (!words.some((word) => ENGLISH_WORDS.has(word)))
    return "an instruction that does not seem to be in English";
}

function isCropped({ kind, at }: TaskObject): boolean {
  if (!at) return false;
  const radius = Math.min(...halfSize(KINDS[kind as KindName].outline));
  const edges = [-radius, radius].flatMap((side): Vec3[] => [
    [at[0] + side, at[1], 0],
    [at[0], at[1] + side, 0],
  ]);
  return !edges.every((point) => inFrame(project(referenceCamera(standardWorld([])), point)));
}

function unknownObject(task: Task, object: TaskObject): string | undefined {
  const { kind, lying, yaw = 0, start } = object;
  if (task.kinds.has(kind) || !KNOWN_KINDS.includes(kind as KindName)) return `the kind "${kind}"`;
  if (isCropped(object)) return `a ${kind} that is partly outside the main picture`;
  if (lying) return `a lying ${kind}`;
  const { parts, movingParts } = KINDS[kind as KindName];
  if ((parts || movingParts) && Math.cos(yaw) < Math.cos(MAX_FACING_ANGLE))
    return `a ${kind} that is turned aside`;
  const below = start && task.objects[start.destination];
  if (below && (!isLoose(object) || (below.kind === "drawer" && start.relation === "on")))
    return `a ${kind} ${start.relation} a ${below.kind}`;
}

function unknownGoal({ objects }: Task, goal: TaskGoal): string | undefined {
  if (goal.verb === "open" || goal.verb === "close") return undefined;
  if (goal.verb !== "put") return `the goal "${goal.verb}"`;
  if (!isInOrOn(goal.relation)) return `the relation "${goal.relation}"`;
  if (!isLoose(objects[goal.object])) return `moving a ${objects[goal.object].kind}`;
  if (goal.destination !== "table" && objects[goal.destination].kind === "drawer" && goal.relation === "on")
    return "the top of a drawer";
}

/** The first thing about a task that training lacked. */
export function untrainedIn(task: Task): string | undefined {
  if (task.imported) return "an imported scene";
  if (robotOf(task).name !== PANDA.name) return `the robot ${robotOf(task).name}`;
  if (task.table || task.cameras?.main) return `a ${task.table ? "table" : "main camera"} of your own`;
  if (task.cameras?.wrist) return "a wrist camera of your own";
  if (task.objects.reduce((sum, { count }) => sum + count, 0) > MAX_OBJECTS)
    return `over ${MAX_OBJECTS} objects`;
  if (subgoalCount(task) > MAX_SUBGOALS) return `over ${MAX_SUBGOALS} subgoals`;
  return [
    ...task.goals.map((goal) => unknownGoal(task, goal)),
    ...task.objects.map((object) => unknownObject(task, object)),
  ].find(Boolean);
}

/** A verifier that the user has named has checks of its own, in switching.ts. `remedy` replaces the flags in the message. */
export function checkTrainedFor(
  system: SystemSpec,
  tasks: readonly Task[],
  perturbations: readonly string[],
  options: Pick<CheckedOptions, Role>,
  remedy?: string,
): void {
  const shipped = activeRoles(system).filter((role) => system[role].type === "learned" && role !== "policy");
  const roles = shipped.filter((role) => !(role === "verifier" && options.verifier));
  if (roles.length === 0) return;
  const [first, ...others] = tasks.flatMap((task) => {
    const what = untrainedIn(task) ?? (roles.includes("planner") && unknownWords(task.instruction));
    return what ? `${what}, which "${task.id}" has` : [];
  });
  const what = first ?? (perturbations.includes("scenery") && "--perturb scenery");
  if (!what) return;
  const more = others.length > 0 ? `, nor for ${others.length} more of these tasks` : "";
  // The oracle planner brings the other oracles, for each part that is not named. A baseline names them all.
  const flags = shipped
    .filter(
      (role) =>
        role === "planner" ||
        options[role] ||
        (role === "verifier" && options.switching) ||
        !roles.includes("planner"),
    )
    .map((role) => `--${role === "verifier" ? "switching" : role} oracle`);
  const usable = perturbations.filter((name) => name !== "scenery" && name !== "none");
  const otherwise = !first && usable.length > 0 ? `. Or list the others: --perturb ${usable.join()}` : "";
  const parts = new Intl.ListFormat("en-GB").format(roles);
  throw new InputError(
    `the shipped ${parts} ${roles.length > 1 ? "were" : "was"} not trained for ${what}${more}, and the policy would be blamed for the mistakes. Use ${remedy ?? flags.join(" ")}, which reads the simulator's true state${otherwise}`,
  );
}
