// Runs that were recorded before the arm's links were solid, and before Rapier took shortcuts, are replayed as they were made.
import type { EpisodeRecord } from "../../results/record.ts";
import { withoutLinkSolids } from "../../sim/robot/arm-parts.ts";
import type { WorldSpec } from "../../sim/spec.ts";

/** The physics fingerprints of the releases whose links passed through everything. */
const WITHOUT_SOLID_LINKS = [
  "c4097c982cd6e29cab63fe9ba497dbe2130d808a678d257819e8e0a11883cfa9",
  "1112ab567f9fefecf38d77a41e8b79f1779435d63d3ce7c1b18ed305c62fd232",
];

/** The world in which a record with this physics fingerprint is replayed. */
export const worldToReplay = (physics: string, { scene: { world } }: EpisodeRecord): WorldSpec =>
  WITHOUT_SOLID_LINKS.includes(physics)
    ? { ...world, robot: withoutLinkSolids(world.robot), noShortcuts: true }
    : world;
