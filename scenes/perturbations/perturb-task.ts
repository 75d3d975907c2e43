// The perturbations that change which objects there are. The explicit instruction changes with them, so it stays true.
import { COLOR_ALIASES, COLOR_NAMES, type ColorName, UNSEEN_COLOR_NAMES } from "../catalogue/colors.ts";
import { DISTRACTOR_KINDS, UNSEEN_SUBSTITUTES } from "../catalogue/index.ts";
import { choose, type Random } from "../random.ts";
import { indefinite, plural } from "../sentences.ts";
import { colorOf, type Task, type TaskObject } from "../task/task.ts";
import type { PerturbationName } from "./perturbation.ts";

const ADDED_DISTRACTORS = 3;

function reworded(task: Task, objects: TaskObject[], words: Map<string, string>): Task {
  const instruction = task.instruction.replace(/\b(an? )?([a-z]+)\b/gi, (whole, article, word) => {
    const other = words.get(word.toLowerCase());
    return other === undefined ? whole : article ? indefinite(other) : other;
  });
  return { ...task, objects, instruction };
}

function withUnseenColors(task: Task, random: Random): Task {
  const shift = Math.floor(random() * UNSEEN_COLOR_NAMES.length);
  const words = new Map<string, string>();
  const objects = task.objects.map((object) => {
    const seen = colorOf(task, object);
    const color: ColorName =
      UNSEEN_COLOR_NAMES[(shift + COLOR_NAMES.indexOf(seen)) % UNSEEN_COLOR_NAMES.length];
    words.set(seen, color);
    for (const [alias, meant] of COLOR_ALIASES) if (meant === seen) words.set(alias, color);
    return { ...object, color };
  });
  return reworded(task, objects, words);
}

function withUnseenObjects(task: Task): Task {
  const words = new Map<string, string>();
  const objects = task.objects.map((object) => {
    const kind = Object.hasOwn(UNSEEN_SUBSTITUTES, object.kind) && UNSEEN_SUBSTITUTES[object.kind];
    if (!kind) return object;
    words.set(object.kind, kind).set(plural(object.kind), plural(kind));
    // Where colour tells two of a kind apart, a twin must not fall back on a colour of its own.
    const coloured = task.objects.some((other) => other.kind === object.kind && other.color);
    return { ...object, kind, color: coloured ? colorOf(task, object) : undefined };
  });
  return reworded(task, objects, words);
}

function withDistractors(task: Task, random: Random): Task {
  const added = Array.from(
    { length: ADDED_DISTRACTORS },
    (_, i): TaskObject => ({
      name: `distractor ${i + 1}`,
      kind: choose(random, DISTRACTOR_KINDS),
      color: choose(random, COLOR_NAMES),
      count: 1,
      open: false,
    }),
  );
  // An instruction about "everything" would otherwise take them in.
  const instruction = `${task.instruction} Leave any ${DISTRACTOR_KINDS.map(plural).join(" and ")} where they are.`;
  return { ...task, instruction, objects: [...task.objects, ...added] };
}

export function perturbTask(task: Task, name: PerturbationName, random: Random): Task {
  if (name === "colors") return withUnseenColors(task, random);
  if (name === "objects") return withUnseenObjects(task);
  return name === "distractors" ? withDistractors(task, random) : task;
}
