// Makes one of the planner's training examples from an exported plan, with other kinds, colours and words each time.
import {
  type Choice,
  type Placed,
  progressOf,
  slotsOf,
  TABLE_SLOT,
} from "../../policies/learned/planner-input.ts";
import {
  ACTION_VERBS,
  FURNITURE_KINDS,
  KNOWN_COLORS,
  KNOWN_KINDS,
} from "../../policies/learned/vocabulary.ts";
import { LOOSE } from "../../policies/train/planning/lesson.ts";
import { recast } from "../../policies/train/planning/recast.ts";
import { mentionsOf, type Request, type Wish, wishesOf } from "../../policies/train/planning/request.ts";
import { wordingOf } from "../../policies/train/planning/wording.ts";
import { COLOR_NAMES } from "../../scenes/catalogue/colors.ts";
import { choose, gaussian, type Random } from "../../scenes/random.ts";
import type { Pixel } from "../../sim/camera.ts";
import type { Move } from "../benchmarks/plans/moves.ts";
import { anyPoint } from "./recount.ts";

/** A row of `grounded_plans`, and the request that its task was made from. */
export interface ExportedPlan {
  request: Request;
  /** For each object of the scene: its entry in the request, and its pixel in the first frame. */
  objects: { entry: number; point: Pixel }[];
  moves: Move[];
}

const POINT_NOISE = 1.5;
const SHUT_SHARE = 0.6;
/** Of the requests that open a drawer to use it, this share leaves that unsaid. */
const UNSAID_SHARE = 0.35;

/** A move, and the goal that it serves or prepares. */
type Step = Move & { wish: Wish; isGoal: boolean };

/** Undefined if the moves do not take the goals in their order, as far as the wording would show it. */
function stepsOf({ objects, moves }: ExportedPlan, request: Request): Step[] | undefined {
  const wishes = wishesOf(request).flatMap((wish) => Array<Wish>(wish.count).fill(wish));
  const steps = moves.map((move) => {
    const index = wishes.findIndex(
      ({ verb, entry, to }) =>
        verb === move.verb &&
        entry === objects[move.object].entry &&
        (move.verb !== "put" ||
          (to?.part === move.to.part &&
            to?.destination ===
              (move.to.destination === "table" ? "table" : objects[move.to.destination].entry))),
    );
    const [wish] = index < 0 ? wishes : wishes.splice(index, 1);
    return { ...move, wish, isGoal: index >= 0 };
  });
  return wishes.length === 0 && steps.every(({ wish }) => wish) ? steps : undefined;
}

/** Shuts a drawer that starts open, at random, since no exported plan has a hidden object. Returns the drawer. */
function shutDrawer({ objects, moves }: ExportedPlan, request: Request, random: Random): Move | undefined {
  const entry = request.objects.findIndex(({ open }) => open);
  const hides = request.objects.some(({ start }) => start?.destination === entry);
  if (!hides || moves.some(({ verb }) => verb === "open") || random() > SHUT_SHARE) return undefined;
  request.objects[entry].open = false;
  request.clauses.unshift({ type: "open", entry });
  return { verb: "open", object: objects.findIndex((each) => each.entry === entry) };
}

/** Objects of kinds that the request lacks, unless its words could take them in. */
function extraObjects(request: Request, random: Random): Placed[] {
  if (mentionsOf(request).some(({ by }) => by !== "name") || request.clauses[0].type === "match") return [];
  const kinds = LOOSE.filter((kind) => request.objects.every((each) => each.kind !== kind));
  const colors = COLOR_NAMES.filter((color) => request.objects.every((each) => each.color !== color));
  return Array.from({ length: colors.length > 0 ? choose(random, [0, 0, 0, 1, 2, 4]) : 0 }, () => ({
    kind: choose(random, kinds),
    color: choose(random, colors),
    point: anyPoint(random),
  }));
}

/** policies/train/planning/fit_planner.py reads it. Its first word is a blank, at which the end of the plan points. */
export function exampleOf(plan: ExportedPlan, random: Random): { words: string[] } | undefined {
  const request = recast(plan.request, random);
  const opening = shutDrawer(plan, request, random);
  const [first, second] = request.clauses;
  if (first.type === "open" && second?.type === "put" && random() < UNSAID_SHARE) request.clauses.shift();
  const steps = stepsOf({ ...plan, moves: opening ? [opening, ...plan.moves] : plan.moves }, request);
  if (!steps) return undefined;

  const entryOf = (object: number) => request.objects[plan.objects[object].entry];
  const holderOf = (object: number): number =>
    plan.objects.findIndex(({ entry }) => entry === entryOf(object).start?.destination);
  const isFurniture = (object: number): boolean => FURNITURE_KINDS.includes(entryOf(object).kind as never);
  const isHidden = (object: number): boolean =>
    holderOf(object) >= 0 && isFurniture(holderOf(object)) && !entryOf(holderOf(object)).open;
  const shown = [...plan.objects.keys()].filter((object) => !isHidden(object));
  const placed = shown.map((object): Placed => {
    const { kind, color = "", start, open } = entryOf(object);
    const [x, y] = plan.objects[object].point.map((value) => value + POINT_NOISE * gaussian(random));
    const support = start && shown.indexOf(holderOf(object));
    return {
      kind,
      color,
      point: [x, y],
      support,
      cell: start?.part,
      ...(isFurniture(object) && { isOpen: open }),
    };
  });
  placed.push(...extraObjects(request, random));
  const slots = slotsOf(placed);
  const slotOf = (object: number | "table", cell?: string): number =>
    object === "table"
      ? TABLE_SLOT
      : slots.findIndex(
          (slot) =>
            slot.object === shown.indexOf(isHidden(object) ? holderOf(object) : object) && slot.cell === cell,
        );

  const { words: said, anchors } = wordingOf(request, random);
  const words = ["", ...said];
  const wordOf = (part: object | undefined): number => 1 + Number(anchors.get(part ?? {}));
  const choices: Choice[] = [];
  const targets: { fitting: number[]; object?: number }[] = [];
  for (const [i, step] of steps.entries()) {
    const { object, wish, isGoal } = step;
    const word = wordOf(wish.source);
    // Any object that the same phrase still has to move would do, unless it is covered, or is chosen by its position.
    const isFree = (other: number): boolean => !plan.objects.some((_, above) => holderOf(above) === other);
    const sameEntry = [...plan.objects.keys()].filter(
      (other) =>
        entryOf(other) === entryOf(object) && !steps.slice(0, i).some((earlier) => earlier.object === other),
    );
    const sameWords = steps
      .slice(i)
      .flatMap((later) => (later.isGoal && later.wish.source === wish.source ? later.object : []));
    const isOrdered = !isGoal || wish.which || ("type" in wish.source && wish.source.type === "swap");
    const fitting = [object, ...(isOrdered ? [] : [...sameEntry, ...sameWords].filter(isFree))];
    choices.push({ verb: step.verb === "put" ? "grasp" : step.verb, slot: slotOf(object), word });
    targets.push({ fitting: fitting.map((each) => slotOf(each)), object });
    if (step.verb !== "put") continue;
    const { destination, part } = step.to;
    const slot = slotOf(destination, part);
    choices.push({ verb: "place", slot, word: isGoal ? wordOf(wish.place) : word });
    targets.push({ fitting: [slot], object: destination === "table" ? undefined : destination });
  }
  choices.push({ verb: "end", slot: TABLE_SLOT, word: 0 });
  targets.push({ fitting: [TABLE_SLOT] });
  if (choices.some(({ word }) => Number.isNaN(word)))
    throw new Error(`a phrase has lost its mark: ${words.join(" ")}`);

  const classesOf = (each?: { kind: string; color?: string }): number[] => [
    KNOWN_KINDS.indexOf(each?.kind as never),
    KNOWN_COLORS.indexOf(each?.color ?? ""),
  ];
  const progress = choices.map((_, i) => progressOf(placed, slots, words.length, choices.slice(0, i)));
  const example = {
    words,
    classes: slots.map(({ object }) => classesOf(object === undefined ? undefined : placed[object])),
    supports: slots.map(({ support }) => support),
    features: slots.map(({ features }) => features),
    summary: progress.map(({ summary }) => summary),
    slotBits: progress.map(({ slotBits }) => slotBits),
    wordBits: progress.map(({ wordBits }) => wordBits),
    choices: choices.map(({ verb, word }) => [ACTION_VERBS.indexOf(verb), word]),
    fitting: targets.map(({ fitting }) => slots.map((_, slot) => Number(fitting.includes(slot)))),
    names: targets.map(({ object }) => classesOf(object === undefined ? undefined : entryOf(object))),
  };
  return example;
}
