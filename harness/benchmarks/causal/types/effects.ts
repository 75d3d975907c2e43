// What a step does.
import { KINDS } from "../../../../scenes/catalogue/index.ts";
import { between, choose, shuffled } from "../../../../scenes/random.ts";
import type { Simulation } from "../../../../scenes/simulation.ts";
import { ORIGIN, type Vec3 } from "../../../../sim/pose.ts";
import {
  type Draft,
  enables,
  fails,
  inSequence,
  type ObjectPoint,
  type QuestionTemplate,
  quoted,
  works,
} from "../draft.ts";
import { enclosed, NOTHING_ELSE, REMOVABLE, statesOf } from "../obstacles.ts";
import { FOUR, type SceneEdit } from "../scene-edit.ts";

/** Points on the top of a closed drawer's cabinet or a closed box's lid, and on their fronts, well clear of the handles. */
const BARE_POINTS: Record<"drawer" | "box", Vec3[]> = {
  drawer: [
    [0, 0, 0.082],
    [-0.06, 0.07, 0.082],
    [-0.06, -0.07, 0.082],
    [0.104, 0.075, 0.04],
    [0.104, -0.075, 0.04],
  ],
  box: [
    [0.01, 0, 0.067],
    [-0.062, 0.06, 0.068],
    [-0.062, -0.06, 0.068],
    [0.076, 0.075, 0.03],
    [0.076, -0.075, 0.03],
  ],
};

export const affordingPart: QuestionTemplate = (edit) => {
  const kinds = [edit.kind("drawer", "box"), choose(edit.random, ["drawer", "box"] as const)] as (
    | "drawer"
    | "box"
  )[];
  const [object, other] = kinds.map((kind) => edit.add(kind));
  const handleOf = (i: number): ObjectPoint => ({
    object: i,
    point: KINDS[kinds[i]].movingParts?.[0].handle ?? ORIGIN,
    moving: true,
  });
  const bare = shuffled(edit.random, BARE_POINTS[kinds[0]]).map(
    (point): ObjectPoint => ({ object, point, moving: false }),
  );
  const step = edit.openOrClose("open", object);
  const part = kinds[0] === "drawer" ? "handle" : "knob";
  return {
    setup: "closed",
    question: `The robot is to ${step.sentence}. At which of the numbered points should it take hold?`,
    options: [handleOf(object), handleOf(other), ...bare.slice(0, 2)].map((hold) => ({
      text: (place) => `point ${place}`,
      trials: [{ ...works(step), hold }],
    })),
    trace: {
      preconditions: `of ${edit.the(object)}, only the ${part} fits between the fingers and is part of what moves. One point is on ${edit.the(other)}`,
      action: `take hold of the ${part} of ${edit.the(object)}, and ${kinds[0] === "drawer" ? "pull" : "lift"}`,
      effects: `${edit.the(object)} is open`,
    },
  };
};

const restsOn = ({ scene: { objects }, world }: Simulation, upper: number, lower: number): boolean =>
  world.supports(objects[upper].body).includes(objects[lower].body);

/** Four cubes on four coasters, and an object that the words put on one of the cubes without naming it. */
function coveringOne(edit: SceneEdit): {
  cubes: number[];
  object: number;
  step: ReturnType<SceneEdit["put"]>;
  words: string;
  state: string;
} {
  const coasters = edit.four("coaster");
  const cubes = edit.four("cube", (i) => ({ start: edit.at(coasters[i]) }));
  const object = edit.add(edit.kind("battery", "block"));
  return {
    cubes,
    object,
    step: edit.put(object, cubes[0]),
    words: `The robot puts ${edit.the(object)} on the cube that stands on ${edit.the(coasters[0])}.`,
    state: `${edit.the(cubes[0])} stands on ${edit.the(coasters[0])}`,
  };
}

function whatIsUnder(edit: SceneEdit): Draft {
  const { cubes, object, step, words, state } = coveringOne(edit);
  return {
    setup: "stack",
    question: `${words} What is then directly under ${edit.the(object)}?`,
    options: cubes.map((cube) => ({
      text: edit.the(cube),
      trials: [
        {
          ...works(step),
          after: { words: `it rests on ${edit.the(cube)}`, holds: (end) => restsOn(end, object, cube) },
        },
      ],
    })),
    trace: {
      preconditions: state,
      action: step.sentence,
      effects: `${edit.the(object)} rests on ${edit.the(cubes[0])}`,
    },
  };
}

function whatIsOnTop(edit: SceneEdit): Draft {
  const tower = edit.tower("cube", FOUR.length);
  const destination = edit.container();
  const taken = Math.floor(between(edit.random, 1, 3));
  const topDown = tower.toReversed();
  const steps = topDown.slice(0, taken).map((cube) => edit.put(cube, destination));
  const top = topDown[taken];
  const isTop = (end: Simulation, cube: number): boolean =>
    tower.some((lower) => restsOn(end, cube, lower)) && !tower.some((upper) => restsOn(end, upper, cube));
  return {
    setup: "stack",
    question: `The robot takes the top cube of the tower, and puts it ${edit.where(edit.at(destination))}. ${taken > 1 ? "It does so a second time. " : ""}Which cube is then at the top of the tower?`,
    options: [top, ...tower.filter((cube) => cube !== top)].map((cube) => ({
      text: edit.the(cube),
      trials: [
        {
          ...works(...steps),
          after: { words: `${edit.the(cube)} tops the tower`, holds: (end) => isTop(end, cube) },
        },
      ],
    })),
    trace: {
      preconditions: `from the top down, the tower is ${topDown.map((cube) => edit.the(cube)).join(", ")}`,
      action: inSequence(steps),
      effects: `${edit.the(top)} is at the top`,
    },
  };
}

export const spatialPostcondition: QuestionTemplate = (edit) =>
  choose(edit.random, [whatIsUnder, whatIsOnTop])(edit);

function becomesImpossible(edit: SceneEdit): Draft {
  const { cubes, object, step, words, state } = coveringOne(edit);
  const bowl = edit.add("bowl");
  const steps = cubes.map((cube) => edit.put(cube, bowl));
  return {
    setup: "covered",
    question: `${NOTHING_ELSE} ${words} Which step works before that, and no longer afterwards?`,
    premises: [works(step)],
    options: steps.map((later) => ({ text: later.sentence, trials: [fails(step, later), works(later)] })),
    trace: {
      preconditions: `${state}, and nothing is on any cube`,
      action: step.sentence,
      effects: `${edit.the(object)} covers ${edit.the(cubes[0])}, so ${quoted(steps[0])} fails`,
    },
  };
}

function becomesPossible(edit: SceneEdit): Draft {
  const obstacle = choose(edit.random, [...REMOVABLE, enclosed])(
    edit,
    FOUR.map(() => true),
  );
  const first = "opening" in obstacle ? obstacle.opening : edit.moveAside(obstacle.blockers[0]);
  return {
    setup: obstacle.setup,
    question: `${obstacle.note} The robot is about to ${first.sentence}. Which step fails before that, and works afterwards?`,
    premises: [works(first)],
    options: obstacle.steps.map((step) => ({ text: step.sentence, trials: enables(first, step) })),
    trace: {
      preconditions: statesOf(obstacle),
      action: first.sentence,
      effects: `${quoted(obstacle.steps[0])} is no longer blocked. Nothing changes for the other steps`,
    },
  };
}

export const affordancePostcondition: QuestionTemplate = (edit) =>
  choose(edit.random, [becomesPossible, becomesPossible, becomesImpossible])(edit);
