// Generated textures. Each tiles, and is a shade that multiplies a colour. It runs in Node and in the browser.
import type { Image } from "../../camera.ts";
import type { FinishPattern } from "../../shapes.ts";

/** A shade from 0 to 1 for each (u, v) from 0 to 1. */
type Field = (u: number, v: number) => number;
/** Makes smooth noise from -1 to 1 with so many cells across and down, and so many octaves. Each call gives another. */
type Noise = (across: number, down: number, octaves?: number) => Field;

const fraction = (value: number): number => value - Math.floor(value);
const ease = (share: number): number => share * share * (3 - 2 * share);
const ramp = (value: number, from: number, to: number): number =>
  ease(Math.min(1, Math.max(0, (value - from) / (to - from))));
/** 1 within `width` of a whole number, and 0 elsewhere. */
const seam = (value: number, width: number): number =>
  ramp(Math.abs(fraction(value) - 0.5), 0.5 - width, 0.5 - width / 3);

/** From -1 to 1, and the same for the same whole numbers. */
function lot(a: number, b: number): number {
  let bits = Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (bits ^ (bits >>> 16)) / 0x8000_0000;
}

function noiseFrom(variant: number): Noise {
  let made = 1000 * variant;
  const noise: Noise = (across, down, octaves = 1) => {
    const key = made++;
    const corners = new Float32Array((across + 1) * (down + 1));
    for (let i = 0; i < corners.length; i++)
      corners[i] = lot(key, ((i % (across + 1)) % across) + across * (Math.floor(i / (across + 1)) % down));
    const finer = octaves > 1 ? noise(2 * across, 2 * down, octaves - 1) : undefined;
    return (u, v) => {
      const x = fraction(u) * across;
      const y = fraction(v) * down;
      const at = Math.floor(x) + (across + 1) * Math.floor(y);
      const right = ease(fraction(x));
      const upper = corners[at] + (corners[at + 1] - corners[at]) * right;
      const lower = corners[at + across + 1] + (corners[at + across + 2] - corners[at + across + 1]) * right;
      const value = upper + (lower - upper) * ease(fraction(y));
      return finer ? 0.65 * value + 0.4 * finer(u, v) : value;
    };
  };
  return noise;
}

/** Growth rings and fibres along u. */
function grain(noise: Noise): Field {
  const [rings, fibres, tone] = [noise(2, 6, 3), noise(12, 200), noise(3, 24, 2)];
  return (u, v) => {
    const ring = fraction(22 * v + 3.5 * rings(u, v));
    return (
      0.87 - 0.13 * ramp(ring, 0.35, 0.85) * ramp(ring, 1, 0.88) + 0.05 * fibres(u, v) + 0.07 * tone(u, v)
    );
  };
}

/** Rows of slabs, each of a shade of its own. `shift` moves a row along, and `joint` is the shade between slabs. */
function slabs(
  columns: number,
  rows: number,
  shift: (row: number) => number,
  width: number,
  joint: number,
  face: (u: number, v: number, own: number) => number,
): Field {
  return (u, v) => {
    const row = Math.floor(v * rows);
    const along = fraction(u + shift(row)) * columns;
    const between = Math.max(seam(v * rows, width * rows), seam(along, width * columns));
    const shade = face(u, v, lot(row, Math.floor(along)));
    return shade + (joint - shade) * between;
  };
}

interface Pattern {
  side: number;
  /** How much more blue than red is lost where it is dark, as in wood. */
  warmth?: number;
  field(noise: Noise): Field;
}

const PATTERNS: Record<FinishPattern, Pattern> = {
  wood: { side: 512, warmth: 0.5, field: grain },
  planks: {
    side: 512,
    warmth: 0.5,
    field(noise) {
      const wood = grain(noise);
      return slabs(
        1,
        8,
        (row) => lot(7, row),
        0.0025,
        0.5,
        (u, v, own) => wood(u + 5 * own, v + 3 * own) * (0.92 + 0.08 * own),
      );
    },
  },
  marble: {
    side: 512,
    field(noise) {
      const [veins, threads, clouds] = [noise(3, 3, 5), noise(6, 5, 4), noise(4, 4, 3)];
      return (u, v) => {
        const cloud = clouds(u, v);
        const vein = ramp(Math.abs(fraction(u + 2 * v + 0.6 * veins(u, v)) - 0.5), 0.06, 0) * (0.6 + cloud);
        return 0.93 + 0.05 * cloud - 0.26 * vein - 0.08 * ramp(Math.abs(threads(u, v)), 0.04, 0);
      };
    },
  },
  granite: {
    side: 512,
    field(noise) {
      const [dark, pale, clouds] = [noise(110, 110, 2), noise(150, 150), noise(6, 6, 2)];
      return (u, v) =>
        0.78 + 0.05 * clouds(u, v) - 0.25 * ramp(dark(u, v), 0.2, 0.55) + 0.16 * ramp(pale(u, v), 0.3, 0.7);
    },
  },
  cloth: {
    side: 256,
    field(noise) {
      const [warp, weft, folds] = [noise(128, 8), noise(8, 128), noise(3, 4, 2)];
      return (u, v) => 0.86 + 0.05 * (warp(u, v) + weft(u, v)) + 0.035 * folds(u, v);
    },
  },
  gingham: {
    side: 256,
    field(noise) {
      const cloth = PATTERNS.cloth.field(noise);
      const band = (value: number): number => ramp(Math.abs(fraction(6 * value) - 0.5), 0.23, 0.27);
      return (u, v) => cloth(u, v) * (1 - 0.14 * (band(u) + band(v)));
    },
  },
  tiles: {
    side: 256,
    field(noise) {
      const clouds = noise(8, 8, 4);
      return slabs(
        4,
        4,
        () => 0,
        0.006,
        0.6,
        (u, v, own) => 0.9 + 0.04 * own + 0.05 * clouds(u + own, v),
      );
    },
  },
  brick: {
    side: 256,
    warmth: 0.4,
    field(noise) {
      const rough = noise(32, 32, 3);
      return slabs(
        4,
        12,
        (row) => row / 8,
        0.008,
        0.97,
        (u, v, own) => 0.7 + 0.09 * own + 0.07 * rough(u, v),
      );
    },
  },
  plaster: {
    side: 256,
    field(noise) {
      const [clouds, sand] = [noise(4, 4, 4), noise(128, 128)];
      return (u, v) => 0.9 + 0.06 * clouds(u, v) + 0.02 * sand(u, v);
    },
  },
  brushed: {
    side: 256,
    field(noise) {
      const [lines, bands] = [noise(3, 128), noise(1, 6, 2)];
      return (u, v) => 0.86 + 0.05 * lines(u, v) + 0.08 * bands(u, v);
    },
  },
  mottled: {
    side: 128,
    warmth: 0.3,
    field(noise) {
      const [blotches, specks] = [noise(4, 3, 3), noise(48, 48)];
      return (u, v) => 0.88 + 0.11 * blotches(u, v) - 0.14 * ramp(specks(u, v), 0.55, 0.85);
    },
  },
  pores: {
    side: 128,
    field(noise) {
      const holes = noise(28, 28, 2);
      return (u, v) => 0.96 - 0.25 * ramp(holes(u, v), 0.05, 0.6);
    },
  },
  wicker: {
    side: 128,
    warmth: 0.4,
    field: () =>
      slabs(
        3,
        12,
        (row) => row / 6,
        0.02,
        0.55,
        (_, __, own) => 0.92 + 0.07 * own,
      ),
  },
  print: {
    side: 128,
    field(noise) {
      const [letters, words] = [noise(48, 24), noise(6, 12)];
      return (u, v) =>
        0.98 - 0.55 * seam(10 * v, 0.3) * ramp(letters(u, v), -0.2, 0.1) * ramp(words(u, v), -0.3, -0.1);
    },
  },
};

export interface Texture {
  /** In sRGB. */
  image: Image;
  /** The mean of red, green and blue, as linear light. A colour that is divided by it stays the same on average. */
  mean: number[];
}

const linear = (level: number): number => Math.exp(2.4 * Math.log((level / 255 + 0.055) / 1.055));

function generate(pattern: FinishPattern, variant: number): Texture {
  const { side, warmth = 0, field } = PATTERNS[pattern];
  const shadeAt = field(noiseFrom(variant));
  const data = new Uint8ClampedArray(3 * side * side);
  const linears = Array.from({ length: 256 }, (_, level) => linear(level));
  const sums = [0, 0, 0];
  for (let i = 0; i < side * side; i++) {
    const dark = 1 - shadeAt(((i % side) + 0.5) / side, (Math.floor(i / side) + 0.5) / side);
    for (let channel = 0; channel < 3; channel++) {
      data[3 * i + channel] = 255 * (1 - dark * (1 + warmth * (channel - 1) * 0.5));
      sums[channel] += linears[data[3 * i + channel]];
    }
  }
  return {
    image: { width: side, height: side, data: new Uint8Array(data.buffer) },
    mean: sums.map((sum) => sum / (side * side)),
  };
}

const generated = new Map<string, Texture>();

/** Equal arguments give the same object, which must not be changed. */
export function patternTexture(pattern: FinishPattern, variant: number): Texture {
  const key = `${pattern} ${variant}`;
  const texture = generated.get(key) ?? generate(pattern, variant);
  generated.set(key, texture);
  return texture;
}
