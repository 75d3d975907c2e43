import { CONTAINERS } from "./containers.ts";
import { ITEMS } from "./items.ts";
import type { Kind } from "./kind.ts";

export type KindName = keyof typeof ITEMS | keyof typeof CONTAINERS;

export const KINDS: Record<KindName, Kind> = { ...ITEMS, ...CONTAINERS };
export const KIND_NAMES = Object.keys(KINDS) as KindName[];
