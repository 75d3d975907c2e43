// What collides with what.
//
// Rapier lets bodies sleep only when all that they touch does, and a kinematic table would join all of them to whichever
// the hand moves. So the table has copies in one place, and each body rests on the copy of its own layer.

/** Rapier has 16 groups. Bodies beyond them share layers, which costs only speed. */
const LAYERS = 15;
const HAND_LAYER = 0;
const TABLES = 1 << LAYERS;
const ALL = 0xffff;

/** Two colliders meet if each is in a group that the other accepts. */
const groups = (member: number, accepted: number): number => ((member << 16) | accepted) >>> 0;

export const layerOf = (body: number): number => 1 + (body % (LAYERS - 1));
export const layerCount = (bodies: number): number => Math.min(LAYERS, 1 + bodies);

export const bodyGroups = (layer: number): number => groups(1 << layer, ALL);
export const tableGroups = (layer: number): number => groups(TABLES, 1 << layer);
export const FLOOR_GROUPS = groups(TABLES, ALL ^ TABLES);
/** The robot's parts do not collide with each other. */
export const HAND_GROUPS = groups(1 << HAND_LAYER, ALL ^ (1 << HAND_LAYER));
