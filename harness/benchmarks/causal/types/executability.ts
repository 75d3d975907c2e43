// Whether a step can be done now.
import { choose } from "../../../../scenes/random.ts";
import { type Draft, fails, type QuestionTemplate, quoted, works } from "../draft.ts";
import {
  cells,
  closed,
  coasters,
  covered,
  firstBlocked,
  full,
  type Obstacle,
  statesOf,
  unstable,
  wide,
} from "../obstacles.ts";
import { FOUR } from "../scene-edit.ts";

const ALL_BUT_FIRST = FOUR.map((i) => i !== 0);

function oddOneOut(obstacle: Obstacle, question: string, itWorks: boolean): Draft {
  const { setup, note, steps, after } = obstacle;
  return {
    setup,
    question: `${note} ${question}`,
    options: steps.map((step, i) => ({
      text: step.sentence,
      trials: [{ steps: [step], works: itWorks, after: after?.[i] }],
    })),
    trace: {
      preconditions: statesOf(obstacle),
      action: steps[0].sentence,
      effects: `${obstacle.states[0]}, so ${itWorks ? "this step works, and each of the others fails" : "this step fails, and each of the others works"}`,
    },
  };
}

export const spatialPrecondition: QuestionTemplate = (edit) => {
  const { setup, note, steps, states, blockers } = firstBlocked(edit);
  const [step] = steps;
  const clearing = blockers.map((blocker) => edit.moveAside(blocker));
  return {
    setup,
    question: `${note} The robot is to ${step.sentence}. What must it do first?`,
    premises: [fails(step)],
    options: clearing.map((first) => ({ text: first.sentence, trials: [works(first, step)] })),
    trace: {
      preconditions: `${states[0]}, and that blocks ${quoted(step)}`,
      action: clearing[0].sentence,
      effects: "the way is clear. Moving any of the others leaves it blocked",
    },
  };
};

export const affordancePrecondition: QuestionTemplate = (edit) =>
  oddOneOut(
    choose(edit.random, [closed, closed, covered, coasters, cells, full])(edit, ALL_BUT_FIRST),
    "Which step can the robot do right now, with no other step before it?",
    true,
  );

export const physicalFeasibility: QuestionTemplate = (edit) => {
  const itWorks = edit.random() < 0.5;
  return oddOneOut(
    choose(edit.random, [wide, unstable, full])(
      edit,
      ALL_BUT_FIRST.map((blocked) => blocked === itWorks),
    ),
    itWorks ? "Only one of these steps would work. Which?" : "One of these steps would fail. Which?",
    itWorks,
  );
};
