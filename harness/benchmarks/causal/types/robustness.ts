// What to do when something is wrong.
import { choose, shuffled } from "../../../../scenes/random.ts";
import { plural } from "../../../../scenes/sentences.ts";
import { allInPlace, type Draft, fails, numbered, type QuestionTemplate, quoted, works } from "../draft.ts";
import { firstBlocked, NOTHING_ELSE } from "../obstacles.ts";
import { FOUR, type SceneEdit } from "../scene-edit.ts";

/** Every way to move one of three steps, as the places that the steps had. */
const REORDERINGS: [string, number[]][] = [
  ["swap steps 1 and 2", [1, 0, 2]],
  ["swap steps 2 and 3", [0, 2, 1]],
  ["move step 3 to the start", [2, 0, 1]],
  ["move step 1 to the end", [1, 2, 0]],
];

function misordered(edit: SceneEdit): Draft {
  const tower = edit.tower("cube", 3).toReversed();
  const destination = edit.add(edit.kind("tray", "basket"));
  const sound = tower.map((object) => edit.put(object, destination));
  const repairs = shuffled(edit.random, REORDERINGS);
  const plan = sound.map((_, place) => sound[repairs[0][1].indexOf(place)]);
  return {
    setup: "misordered",
    question: `${NOTHING_ELSE} This plan fails:\n${numbered(plan)}\nWhich change makes every step work?`,
    premises: [fails(...plan)],
    options: repairs.map(([text, order]) => ({
      text,
      trials: [works(...order.map((place) => plan[place]))],
    })),
    trace: {
      preconditions: `from the top down, the stack is ${tower.map((object) => edit.the(object)).join(", ")}, and only the top one can be taken`,
      action: repairs[0][0],
      effects: "the plan takes the stack apart from the top",
    },
  };
}

/** The plan ends early, or repeats a step in place of its last. */
function incomplete(edit: SceneEdit): Draft {
  const destination = edit.add(edit.kind("tray", "basket"));
  const kind = edit.kind("cube", "ball", "egg");
  const objects = edit.four(kind, (i) => (i === 0 ? {} : { start: edit.at(destination) }));
  const first = edit.put(edit.add(kind), destination);
  const steps = objects.map((object) => edit.put(object, destination));
  const after = allInPlace([first, ...steps]);
  const repeats = edit.random() < 0.5;
  const plan = repeats ? [first, first] : [first];
  const where = edit.where(edit.at(destination));
  return {
    setup: repeats ? "repeated" : "ends-early",
    question: `All ${plural(kind)} are to end ${where}. This plan does not achieve that:\n${numbered(plan)}\nWhich change repairs it?`,
    premises: [{ ...fails(...plan), after }],
    options: steps.map((step) => ({
      text: `${repeats ? "replace step 2 with" : "add"} ${quoted(step)}`,
      trials: [{ ...works(first, step), after }],
    })),
    trace: {
      preconditions: `${edit.the(first.objects[0])} and ${edit.the(objects[0])} are on the table, and the other three are ${where}`,
      action: `${first.sentence}, then ${steps[0].sentence}`,
      effects: `all five are ${where}`,
    },
  };
}

export const planRepair: QuestionTemplate = (edit) => choose(edit.random, [misordered, incomplete])(edit);

export const counterfactual: QuestionTemplate = (edit) => {
  const { setup, note, steps, states, blockers } = firstBlocked(edit);
  const [step] = steps;
  return {
    setup,
    question: `${note} From this state, the robot tried to ${step.sentence}, and failed. In which case would it have worked?`,
    premises: [fails(step)],
    options: blockers.map((without) => ({
      text: `if ${edit.the(without)} had not been there`,
      trials: [{ ...works(step), without }],
    })),
    trace: {
      preconditions: `${states[0]}, and none of the other three is in the way`,
      action: `${step.sentence}, in a world without ${edit.the(blockers[0])}`,
      effects: "nothing blocks the step, and it works",
    },
  };
};

export const failureRecovery: QuestionTemplate = (edit) => {
  const containers = [edit.container(), edit.container()];
  const sides = [0, ...shuffled(edit.random, [0, 1, 1])];
  const dropped = edit.random() < 0.4;
  const astray = dropped ? undefined : edit.at(containers[1]);
  const objects = edit.four(edit.kind("cube", "can", "ball"), (i) => ({
    start: i === 0 ? astray : edit.at(containers[sides[i]]),
  }));
  const steps = objects.map((object, i) => edit.put(object, containers[sides[i]]));
  const after = allInPlace(steps);
  return {
    setup: dropped ? "dropped" : "misplaced",
    question: `The robot has run this plan, and one step went wrong:\n${numbered(shuffled(edit.random, steps))}\nThe picture shows the result. Which one step now completes the task?`,
    premises: [{ ...fails(), after }],
    options: FOUR.map((i) => ({ text: steps[i].sentence, trials: [{ ...works(steps[i]), after }] })),
    trace: {
      preconditions: `${edit.the(objects[0])} is ${astray ? edit.where(astray) : "on the table"}, and the other three are where the plan puts them`,
      action: steps[0].sentence,
      effects: "all four are in place",
    },
  };
};
