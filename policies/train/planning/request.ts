// What an instruction says, apart from its words. Objects are indices of a task's entries.
import type { KindName } from "../../../scenes/catalogue/index.ts";
import type { Target } from "../../../scenes/scene.ts";
import type { Extreme, TaskObject } from "../../../scenes/task/task.ts";

const FRUIT: KindName[] = ["apple", "tangerine", "pear", "banana", "lemon", "peach", "lime"];
const VEGETABLES: KindName[] = ["carrot", "potato", "cucumber"];
const PRODUCE: KindName[] = [...FRUIT, ...VEGETABLES];

/** People would disagree about the `unclear` kinds, so a scene whose instruction names the category has none. */
export const CATEGORIES = {
  fruit: { kinds: FRUIT, unclear: ["cucumber"] },
  citrus: { kinds: ["tangerine", "lemon", "lime"], unclear: [] },
  vegetables: { kinds: VEGETABLES, unclear: [] },
  food: { kinds: [...PRODUCE, "egg", "donut"], unclear: ["milk", "can", "jar", "bottle"] },
  compost: { kinds: [...PRODUCE, "egg"], unclear: ["donut", "plant", "napkin", "paper"] },
  toys: { kinds: ["cube", "block", "ball", "die"], unclear: ["marker"] },
  drinks: { kinds: ["can", "bottle", "milk"], unclear: ["cup", "jar"] },
  litter: { kinds: ["paper", "napkin"], unclear: ["can", "bottle", "battery", "milk", "jar"] },
  recycling: {
    kinds: ["can", "bottle", "paper", "milk", "jar"],
    unclear: ["napkin", "book", "cup", "battery"],
  },
  hazardous: { kinds: ["battery"], unclear: [] },
  stationery: { kinds: ["marker", "book"], unclear: ["paper", "battery"] },
  cleaning: { kinds: ["sponge", "soap"], unclear: ["napkin"] },
  round: {
    kinds: ["ball", "tangerine", "apple", "peach"],
    unclear: [...PRODUCE, "egg", "donut", "paper", "can", "jar", "cup", "bottle", "candle", "plant"],
  },
  angular: { kinds: ["cube", "block", "die", "book"], unclear: ["sponge", "napkin", "soap", "milk"] },
} satisfies Record<string, { kinds: KindName[]; unclear: KindName[] }>;
export type Category = keyof typeof CATEGORIES;

/** So many of one entry's objects. */
export interface Named {
  by: "name";
  entry: number;
  count: number;
  which?: Extreme;
}

/** Whole entries, by what they share. `contents` start in one container, and `rest` are all that no other clause moves. */
export interface Described {
  by: "kind" | "color" | "category" | "contents" | "all" | "rest";
  members: number[];
  /** They share it too, but are to stay. */
  except: number[];
  category?: Category;
}

export type Mention = Named | Described;

export type Clause =
  | { type: "put"; objects: Mention[]; to: Target }
  | { type: "open" | "close"; entry: number }
  /** Each entry goes to the destination of its own colour. */
  | { type: "match"; pairs: [entry: number, to: Target][] }
  /** Two objects trade the places where they start. */
  | { type: "swap"; entries: [number, number] }
  /** From the bottom up. */
  | { type: "tower"; entries: number[] };

export interface Request {
  objects: TaskObject[];
  clauses: Clause[];
}

/** One goal of a request. `source` and `place` are the parts of the request that name its object and its destination. */
export interface Wish {
  verb: "put" | "open" | "close";
  entry: number;
  count: number;
  which?: Extreme;
  to?: Target;
  source: Mention | Clause | TaskObject;
  place?: Target | Clause | TaskObject;
}

function wishesOfClause({ objects }: Request, clause: Clause): Wish[] {
  const put = (
    entry: number,
    to: Target | undefined,
    source: Wish["source"],
    place: Wish["place"],
  ): Wish => ({
    verb: "put",
    entry,
    count: objects[entry].count,
    to,
    source,
    place,
  });
  switch (clause.type) {
    case "put":
      return clause.objects.flatMap((mention) =>
        mention.by === "name"
          ? {
              ...put(mention.entry, clause.to, mention, clause.to),
              count: mention.count,
              which: mention.which,
            }
          : mention.members.map((entry) => put(entry, clause.to, mention, clause.to)),
      );
    case "match":
      return clause.pairs.map(([entry, to]) => put(entry, to, clause, clause));
    case "swap":
      return clause.entries.map((entry, i) =>
        put(entry, objects[clause.entries[1 - i]].start, clause, clause),
      );
    case "tower":
      return clause.entries.slice(1).map((entry, i) => {
        const destination = clause.entries[i];
        return put(entry, { relation: "on", destination }, objects[entry], objects[destination]);
      });
    default:
      return [{ verb: clause.type, entry: clause.entry, count: 1, source: clause }];
  }
}

export const wishesOf = (request: Request): Wish[] =>
  request.clauses.flatMap((clause) => wishesOfClause(request, clause));

export const mentionsOf = ({ clauses }: Request): Mention[] =>
  clauses.flatMap((clause) => (clause.type === "put" ? clause.objects : []));
