const EVERYDAY = {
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

/** For the `colors` perturbation alone: one for each everyday colour. No task file can name them. */
const UNSEEN = {
  teal: "#0f8b8d",
  navy: "#1b2a63",
  maroon: "#741226",
  olive: "#7d7f1c",
  magenta: "#d626b9",
  cyan: "#39d8ee",
  beige: "#e3d2ae",
  lavender: "#b9a6ee",
  coral: "#ff7a66",
  mint: "#a1ecbd",
  gold: "#c79a12",
} as const;

export const COLORS = { ...EVERYDAY, ...UNSEEN };

export type ColorName = keyof typeof COLORS;

export const COLOR_NAMES = Object.keys(EVERYDAY) as ColorName[];
export const UNSEEN_COLOR_NAMES = Object.keys(UNSEEN) as ColorName[];

/** Other everyday words for the same colours. */
export const COLOR_ALIASES: ReadonlyMap<string, ColorName> = new Map([
  ["gray", "grey"],
  ["violet", "purple"],
]);
