// Says a request in random words, and notes at which word each of its objects and places is named.
import { choose, type Random } from "../../../scenes/random.ts";
import { sameTarget, type Target } from "../../../scenes/scene.ts";
import { plural } from "../../../scenes/sentences.ts";
import { wordsOf } from "../../learned/planner-input.ts";
import { CELLS } from "../../learned/vocabulary.ts";
import type { Fillers } from "./grammar.ts";
import { LOOSE } from "./lesson.ts";
import { Naming } from "./naming.ts";
import { type Clause, type Mention, mentionsOf, type Request, wishesOf } from "./request.ts";

export interface Wording {
  words: string[];
  /** For each part of the request that names something, the index of its first word. */
  anchors: Map<object, number>;
}

type Put = Extract<Clause, { type: "put" }>;

/** A command can follow "please", "before you" and the like. */
interface Sentence {
  text: string;
  isCommand: boolean;
}

/** Training puts any word in its place, so that words which the rules lack do not derail the planner. */
const STRAY_WORD = "#";
const STRAY_SHARES = [0, 0, 0, 0.03, 0.1];

const SINGULAR = { s: "s", es: "es", is: "is", has: "has", it: "it", it_subject: "it" };
const PLURAL = { s: "", es: "", is: "are", has: "have", it: "them", it_subject: "they" };

class Speaker extends Naming {
  readonly marked: object[] = [];
  #previous: Clause | undefined;

  /** The mark is taken out again when the text is split into words. */
  #mark(part: object, text: string): string {
    return `@${this.marked.push(part) - 1}@ ${text}`;
  }

  /** The one object that the clause before has moved, or the drawer that it has opened or filled. */
  #canSayIt(entry: number, role: "object" | "place"): boolean {
    const last = this.#previous;
    if (last?.type === "open") return role === "place" && last.entry === entry;
    if (last?.type !== "put") return false;
    if (role === "place") return last.to.destination === entry && !last.to.part;
    const [only, ...more] = last.objects;
    return (
      more.length === 0 &&
      only.by === "name" &&
      only.entry === entry &&
      this.request.objects[entry].count === 1
    );
  }

  #isOnlyFreeCell(to: Target): boolean {
    const taken = this.request.objects.flatMap(({ start }) =>
      start?.part && !sameTarget(start, to) ? start.part : [],
    );
    return taken.length === CELLS.length - 1 && this.request.clauses.length === 1;
  }

  #destination(to: Target): Fillers {
    const { destination, relation } = to;
    const isKnown = destination !== "table" && !to.part && this.#canSayIt(destination, "place");
    const isOnLast = destination !== "table" && this.#canSayIt(destination, "object");
    const name = this.place(to, this.#isOnlyFreeCell(to));
    const where = this.#mark(to, isOnLast && this.chance(0.3) ? "that" : name);
    const short = isKnown && this.chance(this.#previous?.type === "open" ? 0.6 : 0.2);
    const forms = [
      `${relation} ${this.#mark(to, "it")}`,
      this.#mark(to, "there"),
      this.#mark(to, relation === "in" ? "inside" : "there too"),
    ];
    // People say "in the plate" and "on the bin" too.
    const said = this.chance(0.04) ? choose(this.random, ["in", "on"]) : relation;
    return {
      where,
      to: () => (short ? choose(this.random, forms) : `${this.say(said)} ${where}`),
      into: () => (short ? choose(this.random, forms) : `${this.say(`${said}to`)} ${where}`),
    };
  }

  #subject(mention: Mention, saysPlace: boolean): string {
    const isKnown = mention.by === "name" && this.#canSayIt(mention.entry, "object") && this.chance(0.6);
    const isRepeated =
      mention.by === "name" &&
      wishesOf(this.request).filter(({ entry }) => entry === mention.entry).length > 1;
    return this.#mark(mention, isKnown ? "it" : this.objects(mention, saysPlace && !isRepeated));
  }

  #put({ objects: mentions, to }: Put, mayElide: boolean): Sentence {
    const { objects } = this.request;
    const [first] = mentions;
    const isOne = mentions.length === 1 && first.by === "name" && first.count === 1;
    const isFirstMove =
      isOne && wishesOf(this.request).find(({ entry }) => entry === first.entry)?.source === first;
    const start = isFirstMove ? objects[first.entry].start : undefined;
    const kind = to.destination === "table" ? "table" : objects[to.destination].kind;
    const special = [
      ...(start ? [kind === "table" ? "to_table" : "take_out"] : []),
      ...(LOOSE.includes(kind as never) || kind === "coaster" ? ["stack"] : []),
      ...(kind === "bin" && this.chance(0.3) ? ["throw_away"] : []),
    ];
    const usual = mayElide ? "elided" : this.chance(0.78) ? "command" : "statement";
    const needsPlace = isOne && this.needsPlace(first.entry);
    const rule =
      !mayElide && special.length > 0 && this.chance(0.3) && !needsPlace
        ? choose(this.random, special)
        : usual;
    const names = mentions.map((each) => this.#subject(each, !["to_table", "take_out"].includes(rule)));
    const rival = objects.findIndex(
      (each, i) => isOne && each.kind === objects[first.entry].kind && this.#isIdle(i),
    );
    const contrast =
      rival >= 0 && !needsPlace && this.chance(0.15) ? this.say("rather", { what: this.whole(rival) }) : "";
    const text = this.say(rule, {
      ...(isOne ? SINGULAR : PLURAL),
      ...this.#destination(to),
      what: this.list(names) + contrast,
      ...(start && {
        from: () => `${this.say(start.relation === "in" ? "out_of" : "off")} ${this.place(start)}`,
      }),
    });
    const order = mentions.length > 1 && this.chance(0.12) ? this.say("in_order") : "";
    return { text: text + order, isCommand: !["statement", "elided"].includes(rule) };
  }

  #match(clause: Extract<Clause, { type: "match" }>): string {
    const [[entry, { destination, relation }]] = clause.pairs;
    const kinds = new Set(clause.pairs.map(([each]) => this.request.objects[each].kind));
    const kind =
      kinds.size === 1 && this.chance(0.8)
        ? this.word(entry, "kind")
        : choose(this.random, ["thing", "object", "item"]);
    const place = this.word(Number(destination), "kind");
    const prepositions = { in: this.say(relation), into: this.say(`${relation}to`) };
    return this.#mark(
      clause,
      this.say("match", { kind, kinds: plural(kind), place, places: plural(place), ...prepositions }),
    );
  }

  #swap(clause: Extract<Clause, { type: "swap" }>): string {
    const { objects } = this.request;
    const [a, b] = clause.entries;
    const isPair = objects.every(({ kind }, i) => (kind === objects[a].kind) === (i === a || i === b));
    return this.#mark(
      clause,
      isPair && this.chance(0.4)
        ? this.say("swap_pair", { kinds: plural(this.word(a, "kind")) })
        : this.say("swap", { a: this.whole(a), b: this.whole(b) }),
    );
  }

  #tower(entries: readonly number[]): string {
    const isUp = this.chance(0.65);
    const names = entries.map((entry) => this.#mark(this.request.objects[entry], this.whole(entry)));
    const [first, ...others] = isUp ? names : names.reverse();
    return this.say(isUp ? "tower_up" : "tower_down", {
      first,
      others: this.list(others),
      list: this.list([first, ...others]),
    });
  }

  #sentence(clause: Clause, mayElide: boolean): Sentence {
    if (clause.type === "put") return this.#put(clause, mayElide);
    if (clause.type === "match") return { text: this.#match(clause), isCommand: true };
    if (clause.type === "swap") return { text: this.#swap(clause), isCommand: true };
    if (clause.type === "tower") return { text: this.#tower(clause.entries), isCommand: true };
    const isKnown = this.#previous && this.chance(0.4);
    return {
      text: this.say(clause.type, { where: this.#mark(clause, isKnown ? "it" : this.whole(clause.entry)) }),
      isCommand: true,
    };
  }

  /** A loose object that no goal names. */
  #isIdle(entry: number): boolean {
    const isNamed = wishesOf(this.request).some(
      (wish) => wish.entry === entry || wish.to?.destination === entry,
    );
    return !isNamed && !this.needsPlace(entry) && LOOSE.includes(this.request.objects[entry].kind as never);
  }

  #steps(): string {
    const { clauses } = this.request;
    const independent = mentionsOf(this.request).every(
      (each) =>
        each.by !== "rest" && (each.by !== "name" || each.count === this.request.objects[each.entry].count),
    );
    // Either half may come first, so neither can lean on the other.
    if (clauses.length === 2 && independent && this.chance(0.2)) {
      const [earlier, later] = clauses.map((clause) => this.#sentence(clause, false).text);
      return this.say("pair", { earlier, later });
    }
    const [style, elides] = [this.chance(0.5) ? this.say("next") : undefined, this.chance(0.3)];
    const texts = clauses.map((clause, i) => {
      const isElided = elides && clause.type === "put" && this.#previous?.type === "put";
      const { text, isCommand } = this.#sentence(clause, isElided);
      this.#previous = clause;
      const isLast = i === clauses.length - 1;
      if (i === 0) {
        const lead = clauses.length > 1 && this.chance(0.15) ? this.say("first") : "";
        return lead + (isCommand && this.chance(0.2) ? this.say("polite") : "") + text;
      }
      if (isElided)
        return (
          choose(
            this.random,
            isLast ? [" and ", ", and ", ", ", ", then ", ", and then "] : [", ", ", ", "; ", ", then "],
          ) + text
        );
      return (isLast && this.chance(0.15) ? this.say("last") : (style ?? this.say("next"))) + text;
    });
    return texts.join("") + (this.chance(0.06) ? this.say("tail") : "");
  }

  instruction(): string {
    const { objects } = this.request;
    const sentences = [this.#steps()];
    const idle = choose(
      this.random,
      [...objects.keys()].filter((entry) => this.#isIdle(entry)),
    );
    const aside = (text: string): unknown =>
      this.chance(0.75) ? sentences.push(text) : sentences.unshift(text);
    if (idle !== undefined && this.chance(0.12))
      aside(this.say("leave", { ...(objects[idle].count > 1 ? PLURAL : SINGULAR), what: this.whole(idle) }));
    if (objects.some(({ kind }) => kind === "carton") && this.chance(0.4)) aside(this.say("cell_note"));
    if (this.chance(0.08)) sentences.unshift(this.say("opening") + choose(this.random, ["", "", ":"]));
    if (this.chance(0.08)) sentences.push(this.say("closing"));
    return (
      sentences.join(". ").replaceAll(":.", ":") +
      choose(this.random, [".", ".", ".", ".", ".", "", "!", "?"])
    );
  }
}

export function wordingOf(request: Request, random: Random): Wording {
  const speaker = new Speaker(request, random);
  const strayShare = choose(random, STRAY_SHARES);
  const withStray = (word: string): string[] => (random() < strayShare ? [word, STRAY_WORD] : [word]);
  const wording: Wording = { words: [], anchors: new Map() };
  for (const [i, piece] of speaker
    .instruction()
    .split(/@(\d+)@/)
    .entries()) {
    if (i % 2 === 0) wording.words.push(...wordsOf(piece).flatMap(withStray));
    else wording.anchors.set(speaker.marked[Number(piece)], wording.words.length);
  }
  return wording;
}
