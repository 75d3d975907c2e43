export const COLORS = {
  red: "#d1281f",
  orange: "#f07f17",
  yellow: "#f2d024",
  green: "#35a03c",
  blue: "#2562d4",
  purple: "#8140b8",
  pink: "#f291b8",
  brown: "#6e4423",
  black: "#26262a",
  grey: "#8b8e94",
  white: "#f4f2ec",
} as const;

export type ColorName = keyof typeof COLORS;

export const COLOR_NAMES = Object.keys(COLORS) as ColorName[];

/** Other everyday words for the same colours. */
export const COLOR_ALIASES: ReadonlyMap<string, ColorName> = new Map([
  ["gray", "grey"],
  ["violet", "purple"],
]);
