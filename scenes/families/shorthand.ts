// Families describe their tasks in a shorthand, which expands to what a task file would say.
//   objects  "3 red cube, egg #2 in carton at row 1 column 2, open drawer"   (any that a goal names is added)
//   goals    "2 red cube > tray, leftmost can > bin, ball left_of bowl, egg > carton at row 2 column 1, close drawer"
import { COLOR_NAMES } from "../catalogue/colors.ts";
import { KINDS, type KindName } from "../catalogue/index.ts";
import { type Order, RELATIONS } from "../scene.ts";
import { EXTREMES } from "../task/task.ts";

export interface Sketch {
  id: string;
  objects?: string;
  goals: string;
  /** The default spells out the goals. */
  instruction?: string;
  implicit?: string;
  order?: Order;
  /** Objects that must not end at any goal's destination. */
  except?: string;
}

/** Reads a table of text, with a row for each line and cells between bars. */
export const rows = (table: string): string[][] =>
  table
    .trim()
    .split("\n")
    .map((line) => line.split("|").map((cell) => cell.trim()));

export const list = (text = ""): string[] => text.split(", ").filter(Boolean);

const NAME = new RegExp(`^(?:(${COLOR_NAMES.join("|")}) )?(\\w+)(?: #\\d+)?$`);
const OBJECT = /^(?:(\d+) )?(open )?(.+?)(?: (?:in|on) (.+?))?(?: at (.+))?$/;
const GOAL = new RegExp(
  `^(?:(\\d+) )?(?:(${EXTREMES.join("|")}) )?(.+?) (>|${RELATIONS.join("|")}) (.+?)(?: at (.+))?$`,
);

function parts(pattern: RegExp, text: string): (string | undefined)[] {
  const match = pattern.exec(text);
  if (!match) throw new Error(`cannot read "${text}"`);
  return match.slice(1);
}

const relationTo = (name: string): string =>
  name !== "table" && KINDS[parts(NAME, name)[1] as KindName].inside ? "in" : "on";

type Fields = Record<string, string | number | boolean | string[] | undefined>;

/** The task, without its instruction if the sketch has none. */
export function expand({
  objects: listed,
  goals: wanted,
  except,
  ...rest
}: Sketch): Omit<Sketch, "objects" | "goals"> & { objects: Record<string, Fields>; goals: Fields[] } {
  const objects: Record<string, Fields> = {};
  const add = (name: string, fields: Fields = {}): string => {
    const [color, kind] = parts(NAME, name);
    if (name !== "table") objects[name] = { kind, color, ...objects[name], ...fields };
    return name;
  };
  for (const object of list(listed)) {
    const [count = 1, open, name = "", place, part] = parts(OBJECT, object);
    add(name, {
      count: Number(count),
      open: open ? true : undefined,
      ...(place && { [relationTo(place)]: add(place), part }),
    });
  }
  const goals = list(wanted).map((goal): Fields => {
    const [, verb, jointed] = /^(open|close) (.+)$/.exec(goal) ?? [];
    if (verb) return { [verb]: add(jointed) };
    const [count, which, name = "", relation = "", place = "", part] = parts(GOAL, goal);
    return {
      put: add(name),
      [relation === ">" ? relationTo(place) : relation]: add(place),
      count: count && Number(count),
      which,
      part,
      except: list(except).map((other) => add(other)),
    };
  });
  return { ...rest, objects, goals };
}
