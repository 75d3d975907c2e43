// Four similar steps, of which those that are `blocked` cannot be done for a physical reason that the picture shows.
import type { PlanStep } from "../../../policies/oracle/attempt.ts";
import { KINDS } from "../../../scenes/catalogue/index.ts";
import { between, choose, shuffled } from "../../../scenes/random.ts";
import { UP, type Vec3 } from "../../../sim/pose.ts";
import { extent } from "../../../sim/shapes.ts";
import type { Trial } from "./draft.ts";
import { FOUR, type Props } from "./props.ts";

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
  props: Props,
  blocked: readonly boolean[],
) => Result;

export const NOTHING_ELSE = "A step may move nothing but its own object.";

export const covered: Builder<Removable> = (props, blocked) => {
  const kind = props.kind("book", "block");
  const bases = props.four(kind);
  // A can would hide most of a block.
  const blockers = props.four(kind === "block" ? "cube" : props.kind("cube", "can"), (i) =>
    blocked[i] ? { start: props.at(bases[i]) } : {},
  );
  const destination = props.container();
  return {
    setup: "covered",
    note: NOTHING_ELSE,
    steps: bases.map((base) => props.put(base, destination)),
    states: FOUR.map(
      (i) => `${blocked[i] ? props.the(blockers[i]) : "nothing"} is on ${props.the(bases[i])}`,
    ),
    blockers,
  };
};

function occupied(
  props: Props,
  blocked: readonly boolean[],
  places: ReturnType<Props["at"]>[],
  kind: "egg" | "can" | "cup",
): Omit<Removable, "setup" | "note"> {
  const blockers = props.four(kind, (i) => (blocked[i] ? { start: places[i] } : {}));
  const object = props.add(props.kind("cube", "ball"));
  return {
    steps: places.map((place) => props.put(object, place)),
    states: FOUR.map(
      (i) => `${blocked[i] ? props.the(blockers[i]) : "nothing"} is ${props.where(places[i])}`,
    ),
    blockers,
  };
}

export const taken: Builder<Removable> = (props, blocked) => ({
  setup: "taken",
  note: "On a coaster means touching it.",
  ...occupied(
    props,
    blocked,
    props.four("coaster").map((coaster) => props.at(coaster)),
    choose(props.random, ["can", "cup"]),
  ),
});

export const cells: Builder<Removable> = (props, blocked) => {
  const carton = props.add("carton");
  const parts = shuffled(props.random, Object.keys(KINDS.carton.parts ?? {})).slice(0, FOUR.length);
  return {
    setup: "cell",
    note: "The carton's rows count from the top of the picture, and its columns from the left. A cell holds one thing.",
    ...occupied(
      props,
      blocked,
      parts.map((part) => props.at(carton, part)),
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

export const full: Builder = (props, blocked) => {
  const bowls = props.four("bowl", (i) => ({
    heap: blocked[i] ? FULL_HEAP : choose(props.random, [0, 1, 1]),
  }));
  // Nothing that would seem to fit beside the heap.
  const object = props.add(props.kind("ball", "cup"));
  return {
    setup: "full",
    note: "In a bowl means below its rim.",
    steps: bowls.map((bowl) => props.put(object, bowl)),
    after: bowls.map((bowl) => belowRim(object, bowl)),
    states: FOUR.map((i) => `${props.the(bowls[i])} ${blocked[i] ? "is heaped over its rim" : "has room"}`),
  };
};

export const wide: Builder = (props, blocked) => {
  // The gripper opens to 8 cm. A narrow block can be as long as a wide one.
  const sizeOf = (i: number): Vec3 => [
    between(props.random, blocked[i] ? 0.11 : 0.05, 0.125),
    blocked[i] ? between(props.random, 0.11, 0.125) : between(props.random, 0.03, 0.045),
    between(props.random, 0.03, 0.045),
  ];
  const blocks = props.four("block", (i) => ({ size: sizeOf(i) }));
  const destination = props.add(props.kind("tray", "basket"));
  return {
    setup: "wide",
    note: "The gripper is shown fully open.",
    steps: blocks.map((block) => props.put(block, destination)),
    states: FOUR.map(
      (i) =>
        `${props.the(blocks[i])} ${blocked[i] ? "is longer and wider than the open gripper" : "has a side that fits in the gripper"}`,
    ),
  };
};

/** An object whose centre is higher than a can's radius cannot balance on the can's side. */
export const unstable: Builder = (props, blocked) => {
  const cans = props.four("can", (i) => ({ lying: blocked[i] }));
  const object = props.add(props.kind("milk", "bottle"));
  return {
    setup: "unstable",
    note: "",
    steps: cans.map((can) => props.put(object, can)),
    states: FOUR.map(
      (i) => `${props.the(cans[i])} ${blocked[i] ? "lies on its round side" : "stands, and has a flat top"}`,
    ),
  };
};

/** Two objects by two containers. Only the first step has both a free object and an open container. */
export function closed(props: Props): Obstacle {
  const kind = props.kind("drawer", "box");
  const [open, shut] = [true, false].map((isOpen) => props.add(kind, { open: isOpen }));
  const [free, under] = [props.add("block"), props.add("block")];
  const cover = props.add("cube", { start: props.at(under) });
  const pairs = [free, under].flatMap((object) => [open, shut].map((container) => [object, container]));
  return {
    setup: "closed",
    note: `${NOTHING_ELSE} It does not open anything, either.`,
    steps: pairs.map(([object, container]) => props.put(object, container)),
    states: pairs.map(([object, container]) =>
      container === shut
        ? `${props.the(shut)} is closed`
        : object === under
          ? `${props.the(cover)} is on ${props.the(under)}`
          : `nothing is on ${props.the(free)}, and ${props.the(open)} is open`,
    ),
  };
}

/** Three of four objects are in sight, so the first must be in the closed one. `opening` frees it. */
export function shutAway(props: Props): Obstacle & { opening: PlanStep } {
  const container = props.add(props.kind("drawer", "box"));
  const kind = props.kind("cube", "egg", "ball");
  const objects = props.four(kind, (i) => (i === 0 ? { start: props.at(container), hidden: true } : {}));
  const destination = props.add(props.kind("plate", "bowl"));
  return {
    setup: "closed",
    note: `One of the things that the options name is in ${props.the(container)}.`,
    steps: objects.map((object) => props.put(object, destination)),
    states: objects.map(
      (object, i) =>
        `${props.the(object)} ${i === 0 ? `is not in sight, so it is in ${props.the(container)}, which is closed` : "lies free on the table"}`,
    ),
    opening: props.turn("open", container),
  };
}

export const REMOVABLE = [covered, taken, cells];

/** The first step is blocked, and each of the others at random. */
export const firstBlocked = (props: Props): Removable =>
  choose(props.random, REMOVABLE)(
    props,
    FOUR.map((i) => i === 0 || props.random() < 2 / 3),
  );

/** Each state once, in an order that does not give the answer away before the reasoning does. */
export const statesOf = ({ states }: Obstacle): string => [...new Set(states)].sort().join("; ");
