// The same request about other kinds and colours, so that one exported plan teaches many.
import { COLOR_NAMES, type ColorName, UNSEEN_COLOR_NAMES } from "../../../scenes/catalogue/colors.ts";
import { KINDS, type KindName } from "../../../scenes/catalogue/index.ts";
import { choose, type Random, shuffled } from "../../../scenes/random.ts";
import { CONTAINER_KINDS, FURNITURE_KINDS } from "../../learned/vocabulary.ts";
import { BASES, LOOSE } from "./lesson.ts";
import { CATEGORIES, type Category, mentionsOf, type Request, wishesOf } from "./request.ts";

const RARE_COLOR_SHARE = 0.1;
const TRIES = 20;

/** For each kind of the request, the kinds that could take its part. It draws the categories anew. */
function candidates(request: Request, random: Random): Map<string, readonly KindName[]> {
  const { objects } = request;
  const sets = mentionsOf(request).flatMap((each) => (each.by === "category" ? [each] : []));
  const barred = sets.map((set): KindName[] => {
    set.category = choose(random, Object.keys(CATEGORIES) as Category[]);
    return [...CATEGORIES[set.category].kinds, ...CATEGORIES[set.category].unclear];
  });
  const supports = [...objects.map(({ start }) => start), ...wishesOf(request).map(({ to }) => to)];
  const poolOf = (kind: KindName, entry: number): readonly KindName[] => {
    const family = [CONTAINER_KINDS, FURNITURE_KINDS, ["carton" as const]].find((each) =>
      each.includes(kind as never),
    );
    if (family) return family;
    const isBase = supports.some(
      (to) => to && to.destination !== "table" && objects[to.destination].kind === kind,
    );
    if (isBase) return kind === "coaster" ? ["coaster", "coaster", "book", "napkin"] : BASES;
    if (kind === "egg" && objects.some((each) => each.kind === "carton") && random() < 0.8) return ["egg"];
    const own = sets.findIndex(({ members, except }) => [...members, ...except].includes(entry));
    const pool = CATEGORIES[sets[own]?.category as Category]?.kinds ?? LOOSE;
    return pool.filter((each) => barred.every((kinds, i) => i === own || !kinds.includes(each)));
  };
  return new Map(objects.map(({ kind }, entry) => [kind, poolOf(kind as KindName, entry)]));
}

function newKinds(request: Request, random: Random): Map<string, KindName> | undefined {
  const chosen = new Map<string, KindName>();
  for (const [kind, pool] of [...candidates(request, random)].sort(([, a], [, b]) => a.length - b.length)) {
    const free = pool.filter((each) => ![...chosen.values()].includes(each));
    if (free.length === 0) return undefined;
    chosen.set(kind, choose(random, free));
  }
  return chosen;
}

/** Entries that shared a kind or a colour still do, and no others. So every phrase still fits the same objects. */
export function recast(original: Request, random: Random): Request {
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const request = structuredClone(original);
    const kinds = newKinds(request, random);
    if (!kinds) continue;
    const palette: ColorName[] = shuffled(
      random,
      random() < RARE_COLOR_SHARE ? UNSEEN_COLOR_NAMES : COLOR_NAMES,
    );
    for (const object of request.objects) {
      object.kind = kinds.get(object.kind) ?? object.kind;
      object.color = palette[COLOR_NAMES.indexOf(object.color as ColorName)];
    }
    for (const to of [
      ...request.objects.map(({ start }) => start),
      ...wishesOf(request).map((wish) => wish.to),
    ])
      if (to && to.destination !== "table")
        to.relation = KINDS[request.objects[to.destination].kind as KindName].inside ? "in" : "on";
    return request;
  }
  return structuredClone(original);
}
