import type { MjData } from "@mujoco/mujoco";
import type { ContactFilter } from "../engine.ts";
import { dot, UP, type Vec3 } from "../pose.ts";
import { TABLE } from "../spec.ts";
import { heapOf } from "./mujoco.ts";

/**
 * The bindings give only copies of contacts, which are slow to make. The originals are at the start of the arena, laid out
 * so in our pinned version: a contact's size in doubles, its depth first, and the places of its other doubles and ints.
 */
export const CONTACT = { doubles: 73, normal: 4, geomsInt: 133, forceIndexInt: 144 };

/** Between two owners of geoms. The normal points from the first to the second. */
export interface Contact {
  first: number;
  second: number;
  normal: Vec3;
  loaded: boolean;
}

export function contactsOf(data: MjData, owners: readonly number[]): Contact[] {
  const { arena, ncon, efc_force: forces } = data;
  const { doubles, ints } = heapOf(arena);
  return Array.from({ length: ncon }, (_, i) => {
    const start = arena.byteOffset / 8 + i * CONTACT.doubles;
    const normal = start + CONTACT.normal;
    return {
      first: owners[ints[2 * start + CONTACT.geomsInt]],
      second: owners[ints[2 * start + CONTACT.geomsInt + 1]],
      normal: [doubles[normal], doubles[normal + 1], doubles[normal + 2]],
      loaded: forces[ints[2 * start + CONTACT.forceIndexInt]] > 0,
    };
  });
}

/** The bodies, and the table, that touch an owner. The filter's `leastUpward` is measured along `up`. */
export function touching(
  contacts: readonly Contact[],
  owner: number,
  filter: ContactFilter,
  up = UP,
): number[] {
  const found = new Set<number>();
  for (const { first, second, normal, loaded } of contacts) {
    if ((first !== owner && second !== owner) || (filter.loaded && !loaded)) continue;
    const upward = dot(normal, up);
    const [other, towardOwner] = first === owner ? [second, -upward] : [first, upward];
    if (other >= TABLE && towardOwner >= filter.leastUpward) found.add(other);
  }
  return [...found].sort((a, b) => a - b);
}
