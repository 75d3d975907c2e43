// Random noun phrases for the objects and places of a request.
import { choose, type Random } from "../../../scenes/random.ts";
import type { Target } from "../../../scenes/scene.ts";
import { plural } from "../../../scenes/sentences.ts";
import { CELLS } from "../../learned/vocabulary.ts";
import { type Fillers, phrase, RULES } from "./grammar.ts";
import type { Described, Mention, Named, Request } from "./request.ts";

const NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const ORDINALS = ["first", "second", "third"];
const SYNONYM_SHARE = 0.2;

export class Naming {
  readonly request: Request;
  readonly random: Random;
  /** How many of each entry's objects earlier phrases have named. */
  readonly #named = new Map<number, number>();

  constructor(request: Request, random: Random) {
    this.request = request;
    this.random = random;
  }

  chance(share: number): boolean {
    return this.random() < share;
  }

  say(rule: string, fillers?: Fillers): string {
    return phrase(this.random, rule, fillers);
  }

  list(items: readonly string[]): string {
    if (items.length === 1) return items[0];
    const last = choose(this.random, [
      " and ",
      " and ",
      " and ",
      ", and ",
      ", and ",
      ", ",
      " plus ",
      " as well as ",
      " along with ",
    ]);
    return items.slice(0, -1).join(this.chance(0.9) ? ", " : " and ") + last + items.at(-1);
  }

  #number(count: number): string {
    return this.chance(0.8) ? NUMBERS[count] : String(count);
  }

  /** A kind's or a colour's own name, or another that fits nothing else in the scene. */
  word(entry: number, key: "kind" | "color"): string {
    const { objects } = this.request;
    const own = String(objects[entry][key]);
    if (!RULES[`${key}_${own}`] || !this.chance(SYNONYM_SHARE)) return own;
    const other = this.say(`${key}_${own}`);
    const isTaken = objects.some(
      (each) => each[key] !== own && [each[key], ...(RULES[`${key}_${each[key]}`] ?? [])].includes(other),
    );
    return isTaken ? own : other;
  }

  #rivals(entry: number, ...keys: ("kind" | "color")[]): number[] {
    const { objects } = this.request;
    return [...objects.keys()].filter(
      (i) => i !== entry && keys.every((key) => objects[i][key] === objects[entry][key]),
    );
  }

  /** With the colour wherever the kind alone fits another entry. */
  nouns(entry: number): { kind: string; kinds: string } {
    const isColored =
      this.#rivals(entry, "kind").length > this.#rivals(entry, "kind", "color").length || this.chance(0.3);
    const [color, noun] = [isColored ? this.word(entry, "color") : "", this.word(entry, "kind")];
    const filler = this.chance(0.04)
      ? choose(this.random, ["small", "little", "nice", "plastic", "shiny", "old"])
      : "";
    if (color && this.chance(0.06)) {
      const [one, many] = choose(this.random, [
        ["that is", "that are"],
        ["coloured", "coloured"],
        ["painted", "painted"],
      ]);
      return { kind: `${noun} ${one} ${color}`, kinds: `${plural(noun)} ${many} ${color}` };
    }
    if (color && this.#rivals(entry, "color").length === 0 && this.chance(0.05)) {
      const vague = this.say("thing");
      return { kind: `${color} ${vague}`, kinds: `${color} ${vague}s` };
    }
    return { kind: `${filler} ${color} ${noun}`, kinds: `${filler} ${color} ${plural(noun)}` };
  }

  #cell(rule: string, part: string): string {
    const index = CELLS.indexOf(part);
    const [row, column] = [Math.floor(index / 3) + 1, (index % 3) + 1];
    const spell = this.chance(0.75) ? String : (number: number): string => NUMBERS[number];
    return this.say(rule, {
      row: spell(row),
      column: spell(column),
      nth_row: ORDINALS[row - 1],
      nth_column: ORDINALS[column - 1],
      row_side: () => this.say(`row_${row}`),
      column_side: () => this.say(`column_${column}`),
    });
  }

  place({ destination, part }: Target, isOnlyFreeCell = false): string {
    if (destination === "table") return this.say("table");
    const owner = this.objects({ by: "name", entry: destination, count: 1 });
    if (!part) return owner;
    const cell = isOnlyFreeCell && this.chance(0.5) ? this.say("free_cell") : this.#cell("cell", part);
    return choose(this.random, [
      `${cell} of ${owner}`,
      `${cell} of ${owner}`,
      `${cell} in ${owner}`,
      cell,
      `${owner}, at ${cell}`,
    ]);
  }

  /** "In the bowl". */
  at(target: Target): string {
    return `${this.say(target.relation)} ${this.place(target)}`;
  }

  /** Whether only its starting place tells it from another entry. */
  needsPlace(entry: number): boolean {
    return this.#rivals(entry, "kind", "color").length > 0;
  }

  #single(entry: number, saysPlace: boolean): string {
    const { start } = this.request.objects[entry];
    const { kind } = this.nouns(entry);
    if (!saysPlace || !(this.needsPlace(entry) || (start && this.chance(0.3))))
      return `${choose(this.random, [...Array(24).fill("the"), "that", "a", "my", "this", ""])} ${kind}`;
    if (!start)
      return choose(this.random, [`the loose ${kind}`, `the ${kind} ${this.say("located")} on the table`]);
    if (start.part && this.chance(0.4)) return `the ${this.#cell("cell_adjective", start.part)} ${kind}`;
    return `the ${kind} ${this.chance(0.3) ? `from ${this.place(start)}` : `${this.say("located")} ${this.at(start)}`}`;
  }

  #ofGroup({ entry, count, which }: Named): string {
    const total = this.request.objects[entry].count;
    const before = this.#named.get(entry) ?? 0;
    this.#named.set(entry, before + count);
    const rules = [
      ...(count === total ? ["all_of"] : [count === 1 ? "one_of" : "some_of"]),
      ...(count === 2 && total === 2 ? ["both_of"] : []),
      ...(count === 2 && total > 2 && this.chance(0.3) ? ["two_of"] : []),
      ...(count === total - 1 && count > 1 && before === 0 && this.chance(0.3) ? ["all_but_one"] : []),
      ...(before > 0 && before + count === total && count > 1 ? ["remainder"] : []),
    ];
    const numbers = { n: this.#number(count), total: this.#number(total) };
    return this.say(which ?? choose(this.random, rules), { ...this.nouns(entry), ...numbers });
  }

  #described({ by, members, except, category }: Described): string {
    const [first] = members;
    const { start } = this.request.objects[first];
    const noun = this.word(first, "kind");
    const all = this.say(`set_${by}`, {
      kind: noun,
      kinds: plural(noun),
      color: () => this.word(first, "color"),
      category: () => this.say(`category_${category}`),
      ...(start && { place: () => this.at(start), where: () => this.place(start) }),
    });
    const exceptions = except.map((entry) =>
      by === "kind" && this.chance(0.5) ? `the ${this.word(entry, "color")} one` : this.whole(entry),
    );
    return except.length > 0 ? `${all} ${this.say("except")} ${this.list(exceptions)}` : all;
  }

  whole(entry: number): string {
    return this.objects({ by: "name", entry, count: this.request.objects[entry].count });
  }

  objects(mention: Mention, saysPlace = true): string {
    if (mention.by !== "name") return this.#described(mention);
    const isSingle = this.request.objects[mention.entry].count === 1;
    return isSingle ? this.#single(mention.entry, saysPlace) : this.#ofGroup(mention);
  }
}
