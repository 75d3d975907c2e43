// Runs that were recorded before the arm's links were solid are replayed as they were made.
import type { EpisodeRecord } from "../../results/record.ts";
import type { Manifest } from "../../results/store/manifest.ts";
import { withoutLinkSolids } from "../../sim/robot/arm-parts.ts";
import type { WorldSpec } from "../../sim/spec.ts";

/** The fingerprint of the physics that differs from today's only in that its links pass through everything. */
const WITHOUT_SOLID_LINKS = "c4097c982cd6e29cab63fe9ba497dbe2130d808a678d257819e8e0a11883cfa9";

export const hadNoSolidLinks = ({ fingerprints }: Manifest): boolean =>
  fingerprints.physics === WITHOUT_SOLID_LINKS;

/** The world in which a record of this run is replayed. */
export const worldToReplay = (manifest: Manifest, { scene: { world } }: EpisodeRecord): WorldSpec =>
  hadNoSolidLinks(manifest) ? { ...world, robot: withoutLinkSolids(world.robot) } : world;
