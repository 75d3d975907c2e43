// Follows each object from picture to picture, and remembers it while the arm hides it.
import { pixelDistance } from "../../sim/camera.ts";
import type { Detection } from "./detector.ts";
import { arrangementOf } from "./geometry.ts";
import { isLoose } from "./vocabulary.ts";

export interface Track {
  /** Its first sighting gives its classes, since the first frame hides little. */
  first: Detection;
  firstCell?: string;
  last: Detection;
  /** Whether the latest picture shows it. */
  isSeen: boolean;
  /** Where the hand was to put it, until it is seen again. */
  expected?: Detection;
}

/** In pixels: how far an object may seem to have moved if nothing touched it, and if it was nudged or has been let go. */
const STILL = 3;
const NUDGED = 22;
const LEAST_LIKENESS = 0.02;
/** A new object needs a surer detection than one that is known. */
const NEW_SCORE = 0.4;

const overlap = (a: readonly number[], b: readonly number[]): number =>
  a.reduce((sum, p, i) => sum + Math.sqrt(p * b[i]), 0);
const likeness = (a: Detection, b: Detection): number =>
  overlap(a.kinds, b.kinds) * overlap(a.colors, b.colors);

export const believed = ({ expected, last }: Track): Detection => expected ?? last;

export class Tracks {
  readonly all: Track[] = [];

  /** Gives each of the tracks the nearest of the `left` detections that it may take, the nearest pairs first. */
  #match(
    tracks: readonly Track[],
    left: Set<Detection>,
    mayTake: (track: Track, seen: Detection, moved: number) => boolean,
  ): void {
    const pairs = tracks
      .flatMap((track) =>
        [...left].map((seen) => ({ track, seen, moved: pixelDistance(believed(track).point, seen.point) })),
      )
      .filter(
        ({ track, seen, moved }) => isLoose(track.first) === isLoose(seen) && mayTake(track, seen, moved),
      )
      .sort((a, b) => a.moved - b.moved);
    for (const { track, seen } of pairs) {
      if (track.isSeen || !left.delete(seen)) continue;
      const { kind, color, kinds, colors } = track.first;
      const handle = track.first.handle && (seen.handle ?? track.last.handle);
      Object.assign(track, {
        last: { ...seen, kind, color, kinds, colors, handle },
        isSeen: true,
        expected: undefined,
      });
    }
  }

  /** The `sought` object may have been dropped, or taken away, so it can be any detection that `mayBe` allows. */
  update(
    detections: readonly Detection[],
    sought?: Track,
    mayBe: (seen: Detection) => boolean = () => true,
  ): void {
    const left = new Set(detections);
    const isAlike = ({ first }: Track, seen: Detection): boolean => likeness(first, seen) > LEAST_LIKENESS;
    for (const track of this.all) track.isSeen = false;
    this.#match(
      this.all,
      left,
      (track, seen, moved) => moved < STILL && (isAlike(track, seen) || !track.expected),
    );
    this.#match(this.all, left, (track, seen, moved) => moved < NUDGED && isAlike(track, seen));
    this.#match(sought ? [sought] : [], left, (track, seen) => isAlike(track, seen) && mayBe(seen));
    const arrangement = arrangementOf(detections);
    const least = this.all.length === 0 ? 0 : NEW_SCORE;
    for (const [i, first] of detections.entries())
      if (left.has(first) && first.score >= least)
        this.all.push({ first, firstCell: arrangement[i].cell, last: first, isSeen: true });
  }
}
