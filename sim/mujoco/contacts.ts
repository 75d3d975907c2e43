import type { MjData } from "@mujoco/mujoco";
import type { ContactFilter } from "../engine.ts";
import { dot, UP, type Vec3 } from "../pose.ts";
import { TABLE } from "../spec.ts";
import { vectorAt } from "./mujoco.ts";

/** Between two owners of geoms. The normal points from the first to the second. */
export interface Contact {
  first: number;
  second: number;
  normal: Vec3;
  loaded: boolean;
}

export function contactsOf(data: MjData, owners: readonly number[]): Contact[] {
  // The list and its entries are copies in MuJoCo's memory, which nothing frees by itself.
  const list = data.contact;
  const forces: Float64Array = data.efc_force;
  const contacts: Contact[] = [];
  for (let i = 0, count = list.size(); i < count; i++) {
    const contact = list.get(i);
    if (!contact) continue;
    const [first, second] = [owners[contact.geom1], owners[contact.geom2]];
    contacts.push({
      first,
      second,
      normal: vectorAt(contact.frame, 0),
      loaded: forces[contact.efc_address] > 0,
    });
    contact.delete();
  }
  list.delete();
  return contacts;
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
