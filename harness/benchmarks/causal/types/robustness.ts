// What to do when something is wrong.
import { choose, shuffled } from "../../../../scenes/random.ts";
import { plural } from "../../../../scenes/sentences.ts";
import { allSo, type Draft, type Drafter, fails, numbered, quoted, works } from "../draft.ts";
import { firstBlocked, NOTHING_ELSE } from "../obstacles.ts";
import { FOUR, type Props } from "../props.ts";

/** Every way to move one of three steps, as the places that the steps had. */
const REORDERINGS: [string, number[]][] = [
  ["swap steps 1 and 2", [1, 0, 2]],
  ["swap steps 2 and 3", [0, 2, 1]],
  ["move step 3 to the start", [2, 0, 1]],
  ["move step 1 to the end", [1, 2, 0]],
];

function misordered(props: Props): Draft {
  const tower = props.tower("cube", 3).toReversed();
  const destination = props.add(props.kind("tray", "basket"));
  const sound = tower.map((object) => props.put(object, destination));
  const repairs = shuffled(props.random, REORDERINGS);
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
      preconditions: `from the top down, the stack is ${tower.map((object) => props.the(object)).join(", ")}, and only the top one can be taken`,
      action: repairs[0][0],
      effects: "the plan takes the stack apart from the top",
    },
  };
}

/** The plan ends early, or repeats a step in place of its last. */
function incomplete(props: Props): Draft {
  const destination = props.add(props.kind("tray", "basket"));
  const kind = props.kind("cube", "ball", "egg");
  const objects = props.four(kind, (i) => (i === 0 ? {} : { start: props.at(destination) }));
  const first = props.put(props.add(kind), destination);
  const steps = objects.map((object) => props.put(object, destination));
  const after = allSo([first, ...steps]);
  const repeats = props.random() < 0.5;
  const plan = repeats ? [first, first] : [first];
  const where = props.where(props.at(destination));
  return {
    setup: repeats ? "repeated" : "ends-early",
    question: `All ${plural(kind)} are to end ${where}. This plan does not achieve that:\n${numbered(plan)}\nWhich change repairs it?`,
    premises: [{ ...fails(...plan), after }],
    options: steps.map((step) => ({
      text: `${repeats ? "replace step 2 with" : "add"} ${quoted(step)}`,
      trials: [{ ...works(first, step), after }],
    })),
    trace: {
      preconditions: `${props.the(first.objects[0])} and ${props.the(objects[0])} are on the table, and the other three are ${where}`,
      action: `${first.sentence}, then ${steps[0].sentence}`,
      effects: `all five are ${where}`,
    },
  };
}

export const planRepair: Drafter = (props) => choose(props.random, [misordered, incomplete])(props);

export const counterfactual: Drafter = (props) => {
  const { setup, note, steps, states, blockers } = firstBlocked(props);
  const [step] = steps;
  return {
    setup,
    question: `${note} From this state, the robot tried to ${step.sentence}, and failed. In which case would it have worked?`,
    premises: [fails(step)],
    options: blockers.map((without) => ({
      text: `if ${props.the(without)} had not been there`,
      trials: [{ ...works(step), without }],
    })),
    trace: {
      preconditions: `${states[0]}, and none of the other three is in the way`,
      action: `${step.sentence}, in a world without ${props.the(blockers[0])}`,
      effects: "nothing blocks the step, and it works",
    },
  };
};

export const failureRecovery: Drafter = (props) => {
  const containers = [props.container(), props.container()];
  const sides = [0, ...shuffled(props.random, [0, 1, 1])];
  const dropped = props.random() < 0.4;
  const astray = dropped ? undefined : props.at(containers[1]);
  const objects = props.four(props.kind("cube", "can", "ball"), (i) => ({
    start: i === 0 ? astray : props.at(containers[sides[i]]),
  }));
  const steps = objects.map((object, i) => props.put(object, containers[sides[i]]));
  const after = allSo(steps);
  return {
    setup: dropped ? "dropped" : "misplaced",
    question: `The robot has run this plan, and one step went wrong:\n${numbered(shuffled(props.random, steps))}\nThe picture shows the result. Which one step now completes the task?`,
    premises: [{ ...fails(), after }],
    options: FOUR.map((i) => ({ text: steps[i].sentence, trials: [{ ...works(steps[i]), after }] })),
    trace: {
      preconditions: `${props.the(objects[0])} is ${astray ? props.where(astray) : "on the table"}, and the other three are where the plan puts them`,
      action: steps[0].sentence,
      effects: "all four are in place",
    },
  };
};
