// What the planner's network reads: words, the objects and places of a scene, and the actions so far. Training shares it.
import { DIRECTIONS } from "../../scenes/placement/references.ts";
import type { Pixel } from "../../sim/camera.ts";
import { ACTION_VERBS, CELLS } from "./vocabulary.ts";

export const wordsOf = (text: string): string[] =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .match(/\p{L}+|\d+|[.,;:!?>]/gu) ?? [];

/** An object as the first frame shows it. `support` is the index of the object that it is in or on. */
export interface Placed {
  kind: string;
  color: string;
  point: Pixel;
  support?: number;
  cell?: string;
  /** Only a drawer or a box has it. */
  isOpen?: boolean;
}

/** What an action can point at: the table, which has no `object`, an object, or a cell of one. */
export interface Slot {
  object?: number;
  cell?: string;
  /** The slot that it is in or on. */
  support: number;
  features: number[];
}

export const TABLE_SLOT = 0;
const HALF_PICTURE = 112;

/** In the order that the network was trained on. */
const SIDES = [DIRECTIONS.leftmost, DIRECTIONS.rightmost, DIRECTIONS.backmost, DIRECTIONS.frontmost];

/** For each side, whether it is the furthest that way of several. */
const extremes = ({ point }: Placed, group: readonly Placed[]): boolean[] =>
  SIDES.map(
    ([axis, sign]) =>
      group.length > 1 && group.every((other) => sign * other.point[axis] <= sign * point[axis]),
  );

const isTwin = (a: Placed, b: Placed): boolean => a.kind === b.kind && a.color === b.color;

/** The table, then the objects in their order, then the cells. */
export function slotsOf(objects: readonly Placed[]): Slot[] {
  const places: Pick<Slot, "object" | "cell">[] = [
    {},
    ...objects.map((_, object) => ({ object })),
    ...objects.flatMap(({ kind }, object) =>
      kind === "carton" ? CELLS.map((cell) => ({ object, cell })) : [],
    ),
  ];
  const supports = places.map(({ object, cell }) => {
    if (object === undefined) return TABLE_SLOT;
    if (cell) return 1 + object;
    const { support, cell: within } = objects[object];
    return places.findIndex((place) => place.object === support && place.cell === within);
  });
  return places.map(({ object, cell }, slot) => {
    const own = object === undefined || cell ? undefined : objects[object];
    const alike = objects.filter(({ kind }) => kind === own?.kind);
    const twins = alike.filter((other) => own && isTwin(own, other));
    const features = [
      object === undefined,
      cell !== undefined,
      ...CELLS.map((each) => each === (cell ?? own?.cell)),
      ...(own ? [...extremes(own, alike), ...extremes(own, twins)] : Array(8).fill(false)),
      ...(own?.point ?? [HALF_PICTURE, HALF_PICTURE]).map((value) => value / HALF_PICTURE - 1),
      twins.length > 1,
      supports[slot] !== TABLE_SLOT,
      slot !== TABLE_SLOT && supports.includes(slot),
      own?.isOpen === true,
      own?.isOpen === false,
    ];
    return { object, cell, support: supports[slot], features: features.map(Number) };
  });
}

/** `word` is where the instruction names the slot. To grasp a shut drawer is to take what it hides. */
export interface Choice {
  verb: (typeof ACTION_VERBS)[number];
  slot: number;
  word: number;
}

/** What the network is told before it chooses an action. */
export interface Progress {
  /** The last action's verb, slot and word, the last grasp's slot and word, and five counts. */
  summary: number[];
  /** For each slot, and for each word, some facts as the bits of a number. */
  slotBits: number[];
  wordBits: number[];
}

/** Counts are embedded, and larger ones share the last embedding. */
const MAX_COUNT = 9;
const bits = (...facts: boolean[]): number => facts.reduce((sum, fact, i) => sum + (fact ? 2 ** i : 0), 0);

export function progressOf(
  objects: readonly Placed[],
  slots: readonly Slot[],
  words: number,
  done: readonly Choice[],
): Progress {
  const [grasps, placings] = ["grasp", "place"].map((verb) => done.filter((each) => each.verb === verb));
  const [last, grasp, placing] = [done.at(-1), grasps.at(-1), placings.at(-1)];
  const supports = slots.map(({ support }) => support);
  for (const [i, { slot }] of placings.entries()) supports[grasps[i].slot] = slot;
  const held: Placed | undefined = grasp && objects[grasp.slot - 1];
  const isMoved = (slot: number): boolean => grasps.some((each) => each.slot === slot);
  const isShut = (slot: number): boolean => {
    const turned = done.findLast(
      (each) => each.slot === slot && (each.verb === "open" || each.verb === "close"),
    );
    return turned ? turned.verb === "close" : objects[slot - 1]?.isOpen === false;
  };
  const left = objects.filter((_, object) => !isMoved(object + 1));
  const counts = [
    grasps.filter(({ word }) => word === grasp?.word).length,
    left.filter((other) => held && isTwin(held, other)).length,
    left.filter(({ kind }) => kind === held?.kind).length,
    left.filter(({ color }) => color === held?.color).length,
    left.length,
  ];
  return {
    summary: [
      ACTION_VERBS.indexOf(last?.verb ?? "end"),
      ...[last, grasp].flatMap((each) => [each?.slot ?? TABLE_SLOT, each?.word ?? 0]),
      ...counts.map((count) => Math.min(count, MAX_COUNT)),
    ],
    slotBits: slots.map((_, slot) =>
      bits(
        isMoved(slot),
        slot === grasp?.slot,
        slot === placing?.slot,
        held !== undefined && objects[slot - 1]?.kind === held.kind,
        held !== undefined && objects[slot - 1]?.color === held.color,
        grasp !== undefined && slot === slots[grasp.slot].support,
        slot !== TABLE_SLOT && supports.includes(slot),
        supports[slot] === TABLE_SLOT,
        isShut(slot),
        isShut(supports[slot]),
      ),
    ),
    wordBits: Array.from({ length: words }, (_, word) =>
      bits(
        word === grasp?.word,
        word === placing?.word,
        word === last?.word,
        grasp !== undefined && word > grasp.word,
        placing !== undefined && word > placing.word,
        last !== undefined && word > last.word,
        grasps.some((each) => each.word === word),
        placings.some((each) => each.word === word),
        done.some((each) => each.word === word),
        done.every((each) => word > each.word),
      ),
    ),
  };
}
