// How steps add up to a plan.
import { choose } from "../../../../scenes/random.ts";
import type { Simulation } from "../../../../scenes/simulation.ts";
import { enables, inSequence, isInPlace, numbered, type QuestionTemplate, quoted, works } from "../draft.ts";
import { enclosed, firstBlocked } from "../obstacles.ts";
import { FOUR } from "../scene-edit.ts";

export const stateEvolution: QuestionTemplate = (edit) => {
  const [x, y] = [edit.container(), edit.container()];
  const [a, b] = [edit.add(edit.kind("cube", "can")), edit.add(edit.kind("ball", "egg", "cup"))];
  const plan = choose(edit.random, [
    [edit.put(a, x), edit.put(b, x), edit.put(a, y)],
    [edit.put(a, x), edit.put(b, y), edit.put(a, y)],
    [edit.put(a, x), edit.put(a, y), edit.put(b, x)],
    [edit.put(b, y), edit.put(a, x), edit.put(b, x)],
  ]);
  const asked = choose(edit.random, [1, 2, 3]);
  const lastOf = (object: number): (typeof plan)[number] | undefined =>
    plan.slice(0, asked).findLast(({ objects }) => objects[0] === object);
  const state = [a, b]
    .map(
      (object) =>
        `${edit.the(object)} is ${edit.where(lastOf(object) ?? { relation: "on", destination: "table" })}`,
    )
    .join(", and ");
  const holds = (end: Simulation): boolean =>
    [a, b].every((object) =>
      [x, y].every(
        (place) => isInPlace(end, edit.put(object, place)) === (lastOf(object)?.destination === place),
      ),
    );
  return {
    setup: "sequence",
    question: `The robot does these steps:\n${numbered(plan)}\nThe pictures show the table before them and after each, in a random order. Which shows it right after step ${asked}?`,
    premises: [works(...plan)],
    options: [asked, ...FOUR.filter((done) => done !== asked)].map((done) => ({
      text: (place) => `picture ${place}`,
      picture: plan.slice(0, done),
      trials: [{ ...works(...plan.slice(0, done)), after: { words: state, holds } }],
    })),
    trace: {
      preconditions: `${edit.the(a)} and ${edit.the(b)} start on the table`,
      action: inSequence(plan.slice(0, asked)),
      effects: `${state}. One picture shows that`,
    },
  };
};

export const stepPurpose: QuestionTemplate = (edit) => {
  const obstacle = choose(edit.random, [firstBlocked, firstBlocked, enclosed])(edit);
  const { setup, note, steps, states } = obstacle;
  const first = "opening" in obstacle ? obstacle.opening : edit.moveAside(obstacle.blockers[0]);
  return {
    setup,
    question: `${note} A plan with no needless step begins with ${quoted(first)}. What is that step for?`,
    premises: [works(first)],
    options: steps.map((step) => ({
      text: `so that the robot can ${step.sentence}`,
      trials: enables(first, step),
    })),
    trace: {
      preconditions: `${states[0]}, and that blocks ${quoted(steps[0])}`,
      action: first.sentence,
      effects: `${quoted(steps[0])} can be done. The step changes nothing for the other three`,
    },
  };
};

export const stepDependency: QuestionTemplate = (edit) => {
  const { setup, note, steps, states, blockers } = firstBlocked(edit);
  // The second of these blocks neither of the two steps.
  const clearing = [blockers[0], blockers[2]].map((blocker) => edit.moveAside(blocker));
  const pairs = clearing.flatMap((first) => steps.slice(0, 2).map((second) => [first, second]));
  return {
    setup,
    question: `${note} In which pair does the second step depend on the first, so that it fails alone and works after it?`,
    options: pairs.map(([first, second]) => ({
      text: `${quoted(first)}, then ${quoted(second)}`,
      trials: enables(first, second),
    })),
    trace: {
      preconditions: `${states[0]}; ${states[1]}; ${edit.the(blockers[2])} is in the way of neither step`,
      action: clearing[0].sentence,
      effects: `${quoted(steps[0])} is no longer blocked. In the other pairs the first step changes nothing for the second`,
    },
  };
};
