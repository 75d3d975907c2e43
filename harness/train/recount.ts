// The same plan with other numbers of identical objects. Few exported plans count beyond four, too few to learn the words.
import { mentionsOf, type Named, wishesOf } from "../../policies/train/planning/request.ts";
import { between, choose, type Random } from "../../scenes/random.ts";
import type { Pixel } from "../../sim/camera.ts";
import type { Move } from "../benchmarks/plans/moves.ts";
import type { ExportedPlan } from "./planner-example.ts";

const RECOUNTED_SHARE = 0.7;
const MAX_GROUP = 9;
const MAX_MOVES = 12;

export const anyPoint = (random: Random): Pixel => [between(random, 20, 204), between(random, 70, 190)];

/** Whether its objects all start on the table, and it does nothing but move groups or sets of them to containers. */
export function isCountable({ request }: ExportedPlan): boolean {
  const mentions = mentionsOf(request);
  return (
    request.clauses.every(({ type }) => type === "put") &&
    request.objects.every(({ start }) => !start) &&
    mentions.every((each) => each.by !== "name" || !each.which) &&
    mentions.some((each) => each.by !== "name" || request.objects[each.entry].count > 1)
  );
}

export function recount(plan: ExportedPlan, random: Random): ExportedPlan {
  if (!isCountable(plan) || random() > RECOUNTED_SHARE) return plan;
  const request = structuredClone(plan.request);
  const upTo = (most: number): number => 1 + Math.floor(most * random());
  const mentions = mentionsOf(request);
  for (const [entry, object] of request.objects.entries()) {
    const named = mentions.filter((each): each is Named => each.by === "name" && each.entry === entry);
    if (mentions.some((each) => each.by !== "name" && each.members.includes(entry)))
      object.count = choose(random, [1, 1, 1, 2, 2, 3]);
    if (named.length === 0 || object.count === 1) continue;
    for (const mention of named) mention.count = upTo((MAX_GROUP - 1) / named.length);
    const asked = named.reduce((sum, { count }) => sum + count, 0);
    object.count = Math.max(2, Math.min(MAX_GROUP, asked + choose(random, [0, 0, 1, 1, 2, 2, 3, 4])));
  }
  const objects = request.objects.flatMap(({ count }, entry) => {
    const placed = plan.objects.filter((each) => each.entry === entry);
    return Array.from({ length: count }, (_, i) => placed[i] ?? { entry, point: anyPoint(random) });
  });
  const left = new Set(objects.keys());
  const moves = wishesOf(request).flatMap(({ entry, count, to }) =>
    [...left]
      .filter((object) => objects[object].entry === entry)
      .slice(0, count)
      .map((object): Move => {
        left.delete(object);
        const destination = objects.findIndex((each) => each.entry === to?.destination);
        return { verb: "put", object, to: { relation: to?.relation ?? "in", destination } };
      }),
  );
  return moves.length <= MAX_MOVES ? { request, objects, moves } : plan;
}
