import type { KindName } from "../../../scenes/catalogue/index.ts";
import { randomStream } from "../../../scenes/random.ts";
import type { Draft } from "../draft.ts";
import { Lesson, LOOSE } from "./lesson.ts";
import { LESSONS } from "./lessons.ts";
import { CATEGORIES, type Described, mentionsOf, type Request, wishesOf } from "./request.ts";

const MAX_OBJECTS = 14;
const MAX_MOVES = 10;

/** Whether the words for a described set fit its members and exceptions, and nothing else. */
export function isExact({ objects }: Request, { by, members, except, category }: Described): boolean {
  const own = [...members, ...except];
  const others = objects.filter(({ kind }, i) => !own.includes(i) && LOOSE.includes(kind as KindName));
  const [model] = own.map((entry) => objects[entry]);
  if (by === "kind" || by === "color")
    return objects.every((each, i) => (each[by] === model[by]) === own.includes(i));
  const { kinds = [], unclear = [] } = category ? CATEGORIES[category] : {};
  return members.length > 0 && others.every(({ kind }) => ![...kinds, ...unclear].includes(kind as never));
}

function isSound(request: Request): boolean {
  const total = (list: { count: number }[]): number => list.reduce((sum, { count }) => sum + count, 0);
  return (
    request.clauses.length > 0 &&
    total(request.objects) <= MAX_OBJECTS &&
    total(wishesOf(request)) <= MAX_MOVES &&
    mentionsOf(request).every(
      (mention) => mention.by === "name" || (mention.members.length > 0 && isExact(request, mention)),
    )
  );
}

export const PLANNING_TASK = "planning";

/** The same seed always gives the same request, so training can find the request behind an exported row. */
export function requestAt(seed: number): Request & Pick<Draft, "order"> {
  const random = randomStream(PLANNING_TASK, seed, "task");
  const teach = LESSONS[Math.floor(random() * LESSONS.length)];
  for (;;) {
    const lesson = new Lesson(random);
    lesson.order = "sequence";
    teach(lesson);
    const { objects, clauses, order } = lesson;
    if (isSound({ objects, clauses })) return { objects, clauses, order };
  }
}
