// Draws random phrases from the rules of phrases.yaml.
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { choose, type Random } from "../../../scenes/random.ts";
import { packageFile } from "../../../sim/package-file.ts";

export const RULES: Record<string, string[] | undefined> = parse(
  readFileSync(packageFile("policies/train/planning/phrases.yaml"), "utf8"),
);

/** A function is called only if the chosen phrase has its name. */
export type Fillers = Record<string, string | (() => string)>;

const INNERMOST_CHOICE = /\(([^()]*)\)/;

function expand(random: Random, rule: string): string {
  const alternatives = RULES[rule];
  if (!alternatives) throw new Error(`phrases.yaml has no rule "${rule}"`);
  let text = choose(random, alternatives);
  while (INNERMOST_CHOICE.test(text))
    text = text.replace(INNERMOST_CHOICE, (_, options: string) => choose(random, options.split("|")));
  return text.replace(/<(\w+)>/g, (_, inner: string) => expand(random, inner));
}

export const phrase = (random: Random, rule: string, fillers: Fillers = {}): string =>
  expand(random, rule).replace(/\{(\w+)\}/g, (_, name: string) => {
    const filler = fillers[name];
    if (filler === undefined) throw new Error(`the rule "${rule}" of phrases.yaml cannot have {${name}}`);
    return typeof filler === "string" ? filler : filler();
  });
