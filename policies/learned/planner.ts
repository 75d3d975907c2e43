// The shipped planner: from the instruction and the first frame to steps, each with its names and its marks.
import { KINDS } from "../../scenes/catalogue/index.ts";
import { DIRECTIONS } from "../../scenes/placement/references.ts";
import { indefinite, putSentence, withColor } from "../../scenes/sentences.ts";
import { EXTREMES, type Extreme } from "../../scenes/task/task.ts";
import { AgentFault } from "../../sim/errors.ts";
import { colorsIn } from "../names.ts";
import type { Box, Subgoal, VisualObservation } from "../parts.ts";
import { type Action, chooseActions, type Sight } from "./actions.ts";
import type { Detect, Detection } from "./detector.ts";
import { arrangementOf } from "./geometry.ts";
import { destinationBox, firstSpotBox, handleMarks } from "./marks.ts";
import type { Network } from "./network.ts";
import { slotsOf, wordsOf } from "./planner-input.ts";
import { MAX_WORDS } from "./vocabulary.ts";

/** A step, and the boxes around its object and its destination in the first frame. A hidden object has none. */
export interface PlannedStep {
  subgoal: Subgoal;
  object?: Box;
  destination?: Box;
}

/** The side to which an object leads its twins by the most, if it leads them to any. */
function extremeOf(object: Detection, twins: readonly Detection[]): Extreme | undefined {
  const lead = (extreme: Extreme): number => {
    const [axis, sign] = DIRECTIONS[extreme];
    return Math.min(...twins.map((twin) => sign * (object.point[axis] - twin.point[axis])));
  };
  return EXTREMES.filter((each) => lead(each) > 0).sort((a, b) => lead(b) - lead(a))[0];
}

function stepsOf(
  actions: readonly Action[],
  { objects, placed, slots }: Sight,
  words: readonly string[],
): PlannedStep[] {
  /** What the words call a grasped object, if the first frame does not show it as that. The grounding looks again later. */
  function hiddenBy({ slot, grasped }: Action): Action["grasped"] {
    const { kind, color } = objects[slot - 1];
    const isOtherColor = grasped && grasped.color !== color && saidColors.includes(grasped.color);
    return grasped?.kind !== kind || isOtherColor ? grasped : undefined;
  }
  const saidColors = colorsIn(words.join(" "));
  const labelOf = ({ kind, color }: Pick<Detection, "kind" | "color">): string =>
    saidColors.includes(color) || objects.some((other) => other.kind === kind && other.color !== color)
      ? withColor(color, kind)
      : kind;

  /** Identical objects are told apart by a cell or a side, unless one phrase moves several of them. */
  function nameOf(action: Action): Pick<Subgoal, "object" | "anyOne"> {
    const [{ slot, word }, hidden] = [action, hiddenBy(action)];
    if (hidden) return { object: saidColors.includes(hidden.color) ? labelOf(hidden) : hidden.kind };
    const object = objects[slot - 1];
    const label = labelOf(object);
    const twins = objects.filter((other) => other !== object && labelOf(other) === label);
    if (twins.length === 0) return { object: label };
    const isAlone = actions.every(
      (other) => other.verb !== "grasp" || other.word !== word || other.slot === slot,
    );
    const which = placed[slot - 1].cell ?? (isAlone ? extremeOf(object, twins) : undefined);
    return which ? { object: `${which} ${label}` } : { object: label, anyOne: true };
  }

  return actions.flatMap((action, i): PlannedStep[] => {
    const { verb, slot } = action;
    if (verb === "place" || verb === "end") return [];
    const [object, name, hidden] = [objects[slot - 1], nameOf(action), hiddenBy(action)];
    const subject = name.anyOne ? indefinite(name.object) : `the ${name.object}`;
    if (verb !== "grasp") {
      const marks = object.handle && handleMarks(object.handle, verb);
      return [{ subgoal: { verb, ...name, sentence: `${verb} ${subject}`, marks }, object: object.box }];
    }
    const { object: index, cell: part } = slots[actions[i + 1].slot];
    const holder = index === undefined ? undefined : objects[index];
    const destination = holder ? labelOf(holder) : "table";
    const relation = holder && KINDS[holder.kind].inside ? "in" : "on";
    const sentence = putSentence(subject, { relation, destination: 0, part }, [{ label: destination }]);
    const box = firstSpotBox(object, holder, part, objects, hidden?.kind);
    const marks = { point: hidden && object.handle ? object.floor : object.point, box };
    const subgoal: Subgoal = {
      verb: "put",
      ...name,
      relation,
      destination,
      ...(part && { part }),
      sentence,
      marks,
    };
    return [
      {
        subgoal,
        object: hidden && object.handle ? undefined : object.box,
        destination: destinationBox(holder, part, box),
      },
    ];
  });
}

export async function planSteps(
  network: Network,
  detect: Detect,
  observation: VisualObservation,
): Promise<PlannedStep[]> {
  const words = wordsOf(observation.instruction);
  if (words.length > MAX_WORDS) throw new AgentFault(`the planner reads at most ${MAX_WORDS} words`);
  const objects = await detect(observation);
  const placed = arrangementOf(objects);
  const sight = { objects, placed, slots: slotsOf(placed) };
  const steps = stepsOf(await chooseActions(network, words, sight), sight, words);
  if (steps.length === 0) throw new AgentFault("the planner sees nothing that it could move");
  return steps;
}
