// Four similar steps, of which those that are `blocked` cannot be done for a physical reason that the picture shows.
import type { PlanStep } from "../../../policies/oracle/attempt.ts";
import { KINDS } from "../../../scenes/catalogue/index.ts";
import { between, choose, shuffled } from "../../../scenes/random.ts";
import { UP, type Vec3 } from "../../../sim/pose.ts";
import { extent } from "../../../sim/shapes.ts";
import type { Trial } from "./draft.ts";
import { FOUR, type SceneEdit } from "./scene-edit.ts";

export interface Obstacle {
  setup: string;
  /** What a reader must be told beside the question. */
  note: string;
  steps: PlanStep[];
  /** For each step, what the note asks of it beyond the goal rules. */
  after?: Trial["after"][];
  /** For each step, the state that decides it. */
  states: string[];
}

/** Each step has an object that blocks it, or that lies elsewhere. */
export type Removable = Obstacle & { blockers: number[] };

export type Builder<Result extends Obstacle = Obstacle> = (
  edit: SceneEdit,
  blocked: readonly boolean[],
) => Result;

export const NOTHING_ELSE = "A step may move nothing but its own object.";

export const covered: Builder<Removable> = (edit, blocked) => {
  const kind = edit.kind("book", "block");
  const bases = edit.four(kind);
  // A can would hide most of a block.
  const blockers = edit.four(kind === "block" ? "cube" : edit.kind("cube", "can"), (i) =>
    blocked[i] ? { start: edit.at(bases[i]) } : {},
  );
  const destination = edit.container();
  return {
    setup: "covered",
    note: NOTHING_ELSE,
    steps: bases.map((base) => edit.put(base, destination)),
    states: FOUR.map((i) => `${blocked[i] ? edit.the(blockers[i]) : "nothing"} is on ${edit.the(bases[i])}`),
    blockers,
  };
};

function occupied(
  edit: SceneEdit,
  blocked: readonly boolean[],
  places: ReturnType<SceneEdit["at"]>[],
  kind: "egg" | "can" | "cup",
): Omit<Removable, "setup" | "note"> {
  const blockers = edit.four(kind, (i) => (blocked[i] ? { start: places[i] } : {}));
  const object = edit.add(edit.kind("cube", "ball"));
  return {
    steps: places.map((place) => edit.put(object, place)),
    states: FOUR.map((i) => `${blocked[i] ? edit.the(blockers[i]) : "nothing"} is ${edit.where(places[i])}`),
    blockers,
  };
}

export const coasters: Builder<Removable> = (edit, blocked) => ({
  setup: "taken",
  note: "On a coaster means touching it.",
  ...occupied(
    edit,
    blocked,
    edit.four("coaster").map((coaster) => edit.at(coaster)),
    choose(edit.random, ["can", "cup"]),
  ),
});

export const cells: Builder<Removable> = (edit, blocked) => {
  const carton = edit.add("carton");
  const parts = shuffled(edit.random, Object.keys(KINDS.carton.parts ?? {})).slice(0, FOUR.length);
  return {
    setup: "cell",
    note: "The carton's rows count from the top of the picture, and its columns from the left. A cell holds one thing.",
    ...occupied(
      edit,
      blocked,
      parts.map((part) => edit.at(carton, part)),
      "egg",
    ),
  };
};

/** Two layers of four reach well over a bowl's rim. */
const FULL_HEAP = 8;

/** The goal rules would also count an object that stays on top of a heap. */
const belowRim = (object: number, bowl: number): Trial["after"] => ({
  words: "it is below the rim",
  holds({ scene: { objects }, world }) {
    const { body } = objects[bowl];
    const [, rim] = extent(world.spec.bodies[body].solids, world.state.bodies[body], UP);
    return world.centreOfMass(objects[object].body)[2] < rim;
  },
});

export const full: Builder = (edit, blocked) => {
  const bowls = edit.four("bowl", (i) => ({
    heap: blocked[i] ? FULL_HEAP : choose(edit.random, [0, 1, 1]),
  }));
  // Nothing that would seem to fit beside the heap.
  const object = edit.add(edit.kind("ball", "cup"));
  return {
    setup: "full",
    note: "In a bowl means below its rim.",
    steps: bowls.map((bowl) => edit.put(object, bowl)),
    after: bowls.map((bowl) => belowRim(object, bowl)),
    states: FOUR.map((i) => `${edit.the(bowls[i])} ${blocked[i] ? "is heaped over its rim" : "has room"}`),
  };
};

export const wide: Builder = (edit, blocked) => {
  // The gripper opens to 8 cm. A narrow block can be as long as a wide one.
  const sizeOf = (i: number): Vec3 => [
    between(edit.random, blocked[i] ? 0.11 : 0.05, 0.125),
    blocked[i] ? between(edit.random, 0.11, 0.125) : between(edit.random, 0.03, 0.045),
    between(edit.random, 0.03, 0.045),
  ];
  const blocks = edit.four("block", (i) => ({ size: sizeOf(i) }));
  const destination = edit.add(edit.kind("tray", "basket"));
  return {
    setup: "wide",
    note: "The gripper is shown fully open.",
    steps: blocks.map((block) => edit.put(block, destination)),
    states: FOUR.map(
      (i) =>
        `${edit.the(blocks[i])} ${blocked[i] ? "is longer and wider than the open gripper" : "has a side that fits in the gripper"}`,
    ),
  };
};

/** An object whose centre is higher than a can's radius cannot balance on the can's side. */
export const unstable: Builder = (edit, blocked) => {
  const cans = edit.four("can", (i) => ({ lying: blocked[i] }));
  const object = edit.add(edit.kind("milk", "bottle"));
  return {
    setup: "unstable",
    note: "",
    steps: cans.map((can) => edit.put(object, can)),
    states: FOUR.map(
      (i) => `${edit.the(cans[i])} ${blocked[i] ? "lies on its round side" : "stands, and has a flat top"}`,
    ),
  };
};

/** Two objects by two containers. Only the first step has both a free object and an open container. */
export function closed(edit: SceneEdit): Obstacle {
  const kind = edit.kind("drawer", "box");
  const [open, shut] = [true, false].map((isOpen) => edit.add(kind, { open: isOpen }));
  const [free, under] = [edit.add("block"), edit.add("block")];
  const cover = edit.add("cube", { start: edit.at(under) });
  const pairs = [free, under].flatMap((object) => [open, shut].map((container) => [object, container]));
  return {
    setup: "closed",
    note: `${NOTHING_ELSE} It does not open anything, either.`,
    steps: pairs.map(([object, container]) => edit.put(object, container)),
    states: pairs.map(([object, container]) =>
      container === shut
        ? `${edit.the(shut)} is closed`
        : object === under
          ? `${edit.the(cover)} is on ${edit.the(under)}`
          : `nothing is on ${edit.the(free)}, and ${edit.the(open)} is open`,
    ),
  };
}

/** Three of four objects are in sight, so the first must be in the closed one. `opening` frees it. */
export function enclosed(edit: SceneEdit): Obstacle & { opening: PlanStep } {
  const container = edit.add(edit.kind("drawer", "box"));
  const kind = edit.kind("cube", "egg", "ball");
  const objects = edit.four(kind, (i) => (i === 0 ? { start: edit.at(container), hidden: true } : {}));
  const destination = edit.add(edit.kind("plate", "bowl"));
  return {
    setup: "closed",
    note: `One of the things that the options name is in ${edit.the(container)}.`,
    steps: objects.map((object) => edit.put(object, destination)),
    states: objects.map(
      (object, i) =>
        `${edit.the(object)} ${i === 0 ? `is not in sight, so it is in ${edit.the(container)}, which is closed` : "lies free on the table"}`,
    ),
    opening: edit.openOrClose("open", container),
  };
}

export const REMOVABLE = [covered, coasters, cells];

/** The first step is blocked, and each of the others at random. */
export const firstBlocked = (edit: SceneEdit): Removable =>
  choose(edit.random, REMOVABLE)(
    edit,
    FOUR.map((i) => i === 0 || edit.random() < 2 / 3),
  );

/** Each state once, in an order that does not give the answer away before the reasoning does. */
export const statesOf = ({ states }: Obstacle): string => [...new Set(states)].sort().join("; ");
