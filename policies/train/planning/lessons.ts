// Random requests for the planner and the detector to learn from. None is a task of any suite.
import { COLOR_NAMES } from "../../../scenes/catalogue/colors.ts";
import type { KindName } from "../../../scenes/catalogue/index.ts";
import { shuffled } from "../../../scenes/random.ts";
import { ON_TABLE, type Target } from "../../../scenes/scene.ts";
import { EXTREMES, type TaskObject } from "../../../scenes/task/task.ts";
import { CELLS, CONTAINER_KINDS, FURNITURE_KINDS } from "../../learned/vocabulary.ts";
import { BASES, type Lesson, LOOSE, LOW, SMALL } from "./lesson.ts";
import { CATEGORIES, type Category, type Mention } from "./request.ts";

/** Objects by name, alone or in lists, some of them out of another container. */
function listing(lesson: Lesson): void {
  const count = lesson.pick(1, 1, 2, 2, 3, 3, 4, 5, 6);
  const [source] = lesson.chance(0.25) ? lesson.containers(1, 0) : [];
  const places = lesson.containers(
    Math.min(count, lesson.pick(1, 1, 2, 2, source === undefined ? 3 : 1)),
    count,
  );
  const kinds = lesson.chance(0.25) ? [lesson.pick(...LOOSE)] : LOOSE;
  for (let i = 0; i < count; i++) {
    const isHeld = source !== undefined && i < 2;
    const entry = isHeld ? lesson.distinct(SMALL, { start: lesson.at(source) }) : lesson.distinct(kinds);
    // A twin on the table, so that only its place tells it apart.
    if (isHeld && lesson.chance(0.2))
      lesson.add(lesson.kindOf(entry), { color: lesson.objects[entry].color });
    const last = lesson.clauses.at(-1);
    if (last?.type === "put" && last.to.destination !== "table" && lesson.chance(0.4))
      last.objects.push(lesson.named(entry));
    else
      lesson.say(
        [lesson.named(entry)],
        isHeld && lesson.chance(0.3) ? ON_TABLE : lesson.at(lesson.pick(...places)),
      );
  }
  if (places.length === 1 && lesson.chance(0.5)) lesson.containers(lesson.pick(1, 1, 2), 0);
  lesson.distractors(lesson.pick(0, 1, 2, 3, 4, 5, 6));
}

/** Some or all of a group of identical objects. */
function counting(lesson: Lesson): void {
  const sizes = lesson.pick(
    [2],
    [3],
    [4],
    [5],
    [6],
    [7],
    [8],
    [2, 1],
    [2, 2],
    [3, 2],
    [3, 3],
    [4, 3],
    [3, 2, 1],
    [2, 2, 2],
  );
  const kinds = lesson.chance(0.4) ? [lesson.pick(...SMALL)] : [...SMALL, ...SMALL, ...LOOSE];
  const places = lesson
    .containers(lesson.pick(1, 1, 2), sizes[0] * sizes.length)
    .map((each) => lesson.at(each));
  for (const size of shuffled(lesson.random, sizes)) {
    const entry = lesson.distinct(kinds, { count: size });
    const count = lesson.chance(0.5) ? size : Math.ceil(size * lesson.random());
    const [last, [to, other]] = [lesson.clauses.at(-1), shuffled(lesson.random, places)];
    if (last?.type === "put" && last.to.destination === to.destination)
      last.objects.push(lesson.named(entry, count));
    else lesson.say([lesson.named(entry, count)], to);
    if (other && count < size && lesson.chance(0.7))
      lesson.say([lesson.named(entry, lesson.pick(size - count, size - count, 1))], other);
  }
  lesson.distractors(lesson.pick(0, 0, 1, 2));
}

function choosingByPosition(lesson: Lesson): void {
  const entry = lesson.distinct(LOOSE, { count: lesson.pick(2, 3, 3, 4) });
  const places = lesson.containers(lesson.pick(1, 1, 2), 0);
  const extremes = shuffled(lesson.random, EXTREMES);
  for (const [i, place] of places.entries())
    lesson.say([{ ...lesson.named(entry, 1), which: extremes[i] }], lesson.at(place));
  lesson.distractors(lesson.pick(0, 1, 2));
}

/** Objects by what they share. */
function describing(lesson: Lesson): void {
  const by = lesson.pick("kind", "color", "category", "category", "category", "contents", "all", "all");
  const count = by === "all" || by === "contents" ? 1 : lesson.pick(1, 2);
  const hasRest = count === 1 && by !== "all" && lesson.chance(0.3);
  for (const [i, place] of lesson.containers(count + Number(hasRest), 4).entries()) {
    const category = lesson.pick(...(Object.keys(CATEGORIES) as Category[]));
    const own = i === count ? "rest" : by;
    const kinds = { kind: [lesson.pick(...LOOSE)], category: CATEGORIES[category].kinds, contents: SMALL }[
      own as string
    ];
    const shared: Partial<TaskObject> = {
      ...(own === "color" && { color: lesson.pick(...COLOR_NAMES) }),
      ...(own === "contents" && { start: lesson.at(lesson.distinct(CONTAINER_KINDS)) }),
    };
    const entries = lesson.times(lesson.pick(2, 2, 3, own === "all" ? 5 : 1), () =>
      lesson.distinct(kinds ?? LOOSE, { count: own === "contents" ? 1 : lesson.pick(1, 1, 1, 2), ...shared }),
    );
    const except =
      entries.length > 1 && own !== "rest" && lesson.chance(0.3)
        ? entries.splice(0, lesson.pick(1, 1, 2))
        : [];
    lesson.say(
      [{ by: own, members: entries, except, ...(own === "category" && { category }) }],
      lesson.at(place),
    );
  }
  if (by !== "all" && !hasRest) lesson.distractors(lesson.pick(0, 1, 2, 3));
}

function matching(lesson: Lesson): void {
  const isStacked = lesson.chance(0.25);
  const place = isStacked ? lesson.pick<KindName>("book", "coaster") : lesson.pick(...CONTAINER_KINDS);
  const kinds = lesson.chance(0.7) ? [lesson.pick(...(isStacked ? BASES : SMALL))] : SMALL;
  const colors = shuffled(lesson.random, COLOR_NAMES).slice(0, lesson.pick(2, 2, 3));
  const count = isStacked ? 1 : lesson.pick(1, 1, 2, 3);
  const pairs = colors.map((color): [number, Target] => [
    lesson.distinct(kinds, { color, count }),
    lesson.at(lesson.distinct([place], { color })),
  ]);
  const crossed = lesson.chance(0.3) ? 1 : 0;
  if (lesson.chance(0.6)) lesson.clauses.push({ type: "match", pairs });
  else
    for (const [i, [entry]] of pairs.entries())
      lesson.say([lesson.named(entry)], pairs[(i + crossed) % pairs.length][1]);
}

function stacking(lesson: Lesson): void {
  const entries = [
    lesson.distinct([...BASES, "coaster", "coaster"]),
    ...lesson.times(lesson.pick(1, 1, 2, 2, 3), () => lesson.distinct(["cube", "cube", "cube", "die"])),
  ];
  if (lesson.chance(0.45)) lesson.clauses.push({ type: "tower", entries });
  else
    for (const [i, entry] of entries.slice(1).entries())
      lesson.say([lesson.named(entry)], lesson.at(entries[i]));
  lesson.distractors(lesson.pick(0, 1, 2, 3));
}

/** What lies on a wanted object has to be set aside. */
function unstacking(lesson: Lesson): void {
  const tower = [lesson.distinct(BASES)];
  for (let i = lesson.pick(1, 1, 2, 2, 3); i > 0; i--)
    tower.unshift(lesson.distinct(["cube", "cube", "die"], { start: lesson.at(tower[0]) }));
  const places = lesson.containers(lesson.pick(1, 1, 2), 0).map((each) => lesson.at(each));
  for (const [i, entry] of tower.entries())
    if (lesson.chance(0.7))
      lesson.say(
        [lesson.named(entry)],
        i < tower.length - 1 && lesson.chance(0.45) ? ON_TABLE : lesson.pick(...places),
      );
  lesson.distractors(lesson.pick(0, 0, 1, 2));
}

function packing(lesson: Lesson): void {
  const carton = lesson.distinct(["carton"]);
  const cells = shuffled(lesson.random, CELLS).map((part) => lesson.at(carton, part));
  const color = lesson.pick(...COLOR_NAMES, "white", "white", "brown");
  const packed = cells
    .splice(0, lesson.pick(0, 0, 1, 2, 3, 4, 5, 6))
    .map((start) => lesson.add("egg", { start, ...(lesson.chance(0.75) && { color }) }));
  const [spare] = lesson.chance(0.5) ? lesson.containers(1, 0) : [];
  for (const egg of packed.slice(0, lesson.pick(0, 1, 1, 2))) {
    const to = spare !== undefined && lesson.chance(0.7) ? lesson.at(spare) : (cells.pop() ?? ON_TABLE);
    lesson.say([lesson.named(egg)], to);
  }
  if (lesson.chance(0.5)) cells.sort((a, b) => String(a.part).localeCompare(String(b.part)));
  for (const cell of cells.slice(
    0,
    lesson.clauses.length > 0 ? lesson.pick(0, 0, 1) : lesson.pick(1, 1, 2, 3, 4, 6),
  ))
    lesson.say([lesson.named(lesson.distinct(["egg", "egg", "egg", "egg", "lime", "cube"]))], cell);
  lesson.distractors(lesson.pick(0, 0, 1, 2));
}

function swapping(lesson: Lesson): void {
  const carton = lesson.chance(0.5) ? lesson.distinct(["carton"]) : undefined;
  const cells = shuffled(lesson.random, CELLS);
  const kinds = lesson.pick<readonly KindName[]>(CONTAINER_KINDS, CONTAINER_KINDS, ["coaster"]);
  const starts = lesson.times(2, (i) =>
    carton === undefined ? lesson.at(lesson.distinct(kinds)) : lesson.at(carton, cells[i]),
  );
  const [first, second] = starts.map((start) =>
    lesson.distinct(carton === undefined ? [...SMALL, "can", "cup"] : ["egg"], { start }),
  );
  if (lesson.chance(0.4)) lesson.clauses.push({ type: "swap", entries: [first, second] });
  else for (const [i, entry] of [first, second].entries()) lesson.say([lesson.named(entry)], starts[1 - i]);
  lesson.order = "any";
  lesson.distractors(lesson.pick(0, 0, 1, 2));
}

/** One object to several places in turn. */
function revisiting(lesson: Lesson): void {
  const places = lesson.containers(lesson.pick(2, 2, 3), 0).map((each) => lesson.at(each));
  const entry = lesson.distinct(SMALL, lesson.chance(0.5) ? { start: places[0] } : {});
  for (let i = 1, stops = lesson.pick(2, 2, 2, 3, 4); i <= stops; i++) {
    if (i > 1 && lesson.chance(0.15))
      lesson.say([lesson.named(lesson.distinct(SMALL))], lesson.pick(...places));
    lesson.say(
      [lesson.named(entry)],
      i === stops && lesson.chance(0.2) ? ON_TABLE : places[i % places.length],
    );
  }
  lesson.order = "milestones";
  lesson.distractors(lesson.pick(0, 1, 2));
}

function stowing(lesson: Lesson): void {
  const fetches = lesson.chance(0.4);
  // A grounded plan cannot name what a closed drawer hides. Training shuts such drawers afterwards.
  const open = fetches || lesson.chance(0.3);
  const entry = lesson.distinct([...FURNITURE_KINDS, "drawer"], { open });
  if (!open) lesson.clauses.push({ type: "open", entry });
  if (fetches) {
    const inside = lesson.times(lesson.pick(1, 1, 1, 2), () =>
      lesson.distinct(LOW, { start: lesson.at(entry) }),
    );
    const mention: Mention = lesson.chance(0.2)
      ? { by: "contents", members: inside, except: [] }
      : lesson.named(inside[0]);
    lesson.say([mention], lesson.chance(0.15) ? ON_TABLE : lesson.at(lesson.containers(1, 0)[0]));
  }
  const stowed = lesson.times(fetches ? lesson.pick(0, 0, 1) : lesson.pick(0, 1, 1, 2, 3), () =>
    lesson.distinct(LOW, { count: lesson.pick(1, 1, 1, 1, 2) }),
  );
  const isAll = !fetches && stowed.length > 1 && lesson.chance(0.25);
  if (stowed.length > 0)
    lesson.say(
      isAll ? [{ by: "all", members: stowed, except: [] }] : stowed.map((each) => lesson.named(each)),
      lesson.at(entry),
    );
  if (lesson.chance(lesson.clauses.length === 1 && !open ? 0.1 : 0.7) || lesson.clauses.length === 0)
    lesson.clauses.push({ type: "close", entry });
  lesson.order = "milestones";
  if (!isAll) lesson.distractors(lesson.pick(0, 1, 2, 3));
}

const WEIGHTED_LESSONS = [
  [listing, 9],
  [counting, 5],
  [describing, 5],
  [packing, 4],
  [stowing, 5],
  [matching, 2],
  [stacking, 2],
  [unstacking, 2],
  [choosingByPosition, 1],
  [swapping, 2],
  [revisiting, 2],
] as const;
export const LESSONS = WEIGHTED_LESSONS.flatMap(([lesson, weight]) =>
  Array<typeof lesson>(weight).fill(lesson),
);
