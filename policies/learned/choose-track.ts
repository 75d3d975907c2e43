// Which of the objects in sight a step's name and mark mean.

import { DIRECTIONS } from "../../scenes/placement/references.ts";
import { plural } from "../../scenes/sentences.ts";
import { type Pixel, pixelDistance } from "../../sim/camera.ts";
import { AgentFault } from "../../sim/errors.ts";
import { colorsIn, nounsFor, positionIn } from "../names.ts";
import { nounPhrase } from "../subgoal-text.ts";
import type { Detection } from "./detector.ts";
import type { Track } from "./tracks.ts";
import { KNOWN_COLORS, KNOWN_KINDS } from "./vocabulary.ts";

export interface Clues {
  name: string;
  /** Where a planner that grounds as it plans saw it in the first frame. */
  mark?: Pixel;
  /** Among objects that fit alike, the one with the least is taken. */
  cost?(track: Track): number;
}

/** A kind's synonym, as "block" is for a cube, fits it this well. */
const SYNONYM_FIT = 0.1;
/** An object whose fit is within this factor of the best counts as fitting alike. */
const ALIKE = 0.3;
/** A mark that is further than this, in pixels, from every object that fits is of no help. */
const MARK_REACH = 40;

/** How well each known kind and colour fits a name, from 0 to 1. */
export function classesNamed(name: string): Pick<Detection, "kinds" | "colors"> {
  const phrase = nounPhrase(name);
  const colors = colorsIn(phrase);
  // A "trash can" is no can: the longest noun that ends the phrase decides.
  const nouns = KNOWN_KINDS.map((kind) =>
    nounsFor(kind, []).filter((noun) => ` ${phrase}`.endsWith(` ${noun}`)),
  );
  const [longest] = nouns.flat().sort((a, b) => b.length - a.length);
  const kinds = KNOWN_KINDS.map((kind, i): number => {
    if (!nouns[i].includes(longest)) return 0;
    return [kind, plural(kind)].includes(longest) ? 1 : SYNONYM_FIT;
  });
  if (!kinds.some(Boolean))
    throw new AgentFault(`the grounding knows no kind of object that "${name}" could be`);
  return {
    kinds,
    colors: KNOWN_COLORS.map((color) => Number(colors.length === 0 || colors.includes(color))),
  };
}

const weighted = (weights: readonly number[], chances: readonly number[]): number =>
  chances.reduce((sum, chance, i) => sum + chance * weights[i], 0);

/** For each track, the probability that the name is its own. */
export function fits(name: string, tracks: readonly Track[]): number[] {
  const { kinds, colors } = classesNamed(name);
  return tracks.map(({ first }) => weighted(kinds, first.kinds) * weighted(colors, first.colors));
}

export function chooseTrack(tracks: readonly Track[], { name, mark, cost = () => 0 }: Clues): Track {
  if (tracks.length === 0) throw new AgentFault(`the grounding sees nothing that "${name}" could be`);
  const fit = fits(name, tracks);
  const fitting = tracks.filter((_, i) => fit[i] >= ALIKE * Math.max(...fit));
  const { cell, extreme } = positionIn(name.toLowerCase().replaceAll(",", ""));
  const rank = (track: Track): number => {
    const { point } = track.first;
    if (mark && pixelDistance(mark, point) < MARK_REACH) return pixelDistance(mark, point) - 1e3;
    if (cell) return Number(track.firstCell !== cell);
    return extreme ? -DIRECTIONS[extreme][1] * point[DIRECTIONS[extreme][0]] : cost(track);
  };
  return fitting.toSorted((a, b) => rank(a) - rank(b))[0];
}
