// Composes frames and text into pictures.
import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, extname } from "node:path";
import type { Image } from "../../sim/camera.ts";
import { sharp } from "../../sim/png.ts";
import { clamp } from "../../sim/pose.ts";

export type Rgb = readonly [number, number, number];

export const INK = {
  paper: [250, 250, 248],
  text: [32, 34, 38],
  faint: [125, 129, 136],
  good: [24, 134, 60],
  bad: [200, 44, 36],
  current: [226, 233, 247],
} as const satisfies Record<string, Rgb>;

/** It ships with the package, since containers often have no font. */
const FONT_FILE = createRequire(import.meta.url).resolve("dejavu-fonts-ttf/ttf/DejaVuSans.ttf");
const FONT = "DejaVu Sans 13";
/** This character starts each line and is then cropped off. It gives every line the same height and baseline. */
const STRUT = { text: "│", width: 6 };
const MAX_CHARACTERS = 200;
const MAX_CACHED_LINES = 500;
export const LINE_HEIGHT = 20;

const lines = new Map<string, Promise<Image>>();

/** A line of text as one byte of coverage a pixel. */
async function typeset(text: string): Promise<Image> {
  const markup = text
    .slice(0, MAX_CHARACTERS)
    .replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Noncharacter_Code_Point}]/gu, " ")
    .replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const { data, info } = await sharp({
    text: { text: STRUT.text + markup, font: FONT, fontfile: FONT_FILE, dpi: 72 },
  })
    .extractChannel(0)
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}

/** Wide enough for ordinary text in this font. */
const CHARACTER_WIDTH = 7.2;

/** Breaks text at spaces into lines that fit a width in pixels. */
export function wrapText(text: string, width: number): string[] {
  const most = Math.min(MAX_CHARACTERS, Math.floor(width / CHARACTER_WIDTH));
  return text.match(new RegExp(`\\S.{0,${most - 1}}(?=\\s|$)|\\S{${most}}`, "g")) ?? [];
}

export class Canvas implements Image {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.data = Buffer.alloc(3 * width * height, Uint8Array.from(INK.paper));
  }

  /** Fills whole rows. */
  band(top: number, height: number, color: Rgb): void {
    this.data.set(Buffer.alloc(3 * this.width * height, Uint8Array.from(color)), 3 * this.width * top);
  }

  /** It must lie within the canvas. */
  disc(x: number, y: number, radius: number, color: Rgb): void {
    for (let row = Math.ceil(y - radius); row <= y + radius; row++)
      for (let column = Math.ceil(x - radius); column <= x + radius; column++)
        if (Math.hypot(column - x, row - y) <= radius) this.data.set(color, 3 * (row * this.width + column));
  }

  outline(box: readonly number[], color: Rgb): void {
    const [left, top, right, bottom] = box.map((value, i) =>
      clamp(Math.round(value), 0, (i % 2 ? this.height : this.width) - 1),
    );
    for (let y = top; y <= bottom; y++)
      for (let x = left; x <= right; x += y === top || y === bottom ? 1 : Math.max(1, right - left))
        this.data.set(color, 3 * (y * this.width + x));
  }

  paste({ width, height, data }: Image, left: number, top: number): void {
    for (let y = 0; y < height; y++)
      this.data.set(data.subarray(3 * width * y, 3 * width * (y + 1)), 3 * ((top + y) * this.width + left));
  }

  async writeLines(text: readonly string[], left: number, top: number): Promise<void> {
    for (const [i, line] of text.entries()) await this.write(line, left, top + i * LINE_HEIGHT);
  }

  /** Writes one line, cut off at `right`. Returns where it ends. */
  async write(
    text: string,
    left: number,
    top: number,
    color: Rgb = INK.text,
    right = this.width,
  ): Promise<number> {
    if (lines.size > MAX_CACHED_LINES) lines.clear();
    const pending = lines.get(text) ?? typeset(text);
    lines.set(text, pending);
    const { width, height, data } = await pending;
    const shown = Math.min(width - STRUT.width, right - left);
    for (let y = 0; y < Math.min(height, LINE_HEIGHT - 2); y++) {
      for (let x = 0; x < shown; x++) {
        const share = data[y * width + x + STRUT.width] / 255;
        const pixel = 3 * ((top + 2 + y) * this.width + left + x);
        for (let channel = 0; channel < 3; channel++)
          this.data[pixel + channel] += Math.round(share * (color[channel] - this.data[pixel + channel]));
      }
    }
    return left + shown;
  }
}

/** Saves a picture with a cell for each item, in reading order. A cell's size includes the `gap` after it. */
export async function saveGrid<Item>(
  items: readonly Item[],
  { columns, width, height, gap }: Record<"columns" | "width" | "height" | "gap", number>,
  path: string,
  draw: (canvas: Canvas, item: Item, left: number, top: number) => Promise<void>,
): Promise<void> {
  const rows = Math.ceil(items.length / columns);
  const canvas = new Canvas(gap + Math.min(columns, items.length) * width, gap + rows * height);
  for (const [i, item] of items.entries())
    await draw(canvas, item, gap + (i % columns) * width, gap + Math.floor(i / columns) * height);
  await savePicture(canvas, path);
}

export async function shrink({ width, height, data }: Image, side: number): Promise<Image> {
  return {
    width: side,
    height: side,
    data: await sharp(data, { raw: { width, height, channels: 3 } })
      .resize(side, side)
      .raw()
      .toBuffer(),
  };
}

export async function savePicture({ width, height, data }: Image, path: string): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  await sharp(data, { raw: { width, height, channels: 3 } })
    .png()
    .toFile(path);
}

/** Writes a GIF or a WebP, by the file's ending. */
export async function saveAnimation(
  frames: readonly Image[],
  milliseconds: number[],
  path: string,
): Promise<void> {
  const { width, height } = frames[0];
  const pages = sharp(Buffer.concat(frames.map(({ data }) => data)), {
    raw: { width, height: height * frames.length, channels: 3, pageHeight: height },
    limitInputPixels: false,
  });
  const timing = { delay: milliseconds, loop: 0 };
  mkdirSync(dirname(path), { recursive: true });
  await (extname(path).toLowerCase() === ".gif"
    ? pages.gif({ ...timing, effort: 3, dither: 0, interFrameMaxError: 4 })
    : pages.webp({ ...timing, effort: 2 })
  ).toFile(path);
}
