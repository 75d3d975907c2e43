import type { ContactFilter } from "../engine.ts";
import { dot, subtract, toWorld } from "../pose.ts";
import { poseOf, type Rapier, tuple } from "./rapier.ts";

/** Surfaces nearer than this touch. */
const TOUCH_DISTANCE = 0.001;

/**
 * Rapier keeps a manifold's distances until its bodies have moved by some millimetres, so they can show a
 * gap where there is a grip. We measure the gap anew, between the manifold's points as the colliders now stand.
 */
function isTouching(
  manifold: Rapier.TempContactManifold,
  first: Rapier.Collider,
  second: Rapier.Collider,
  loaded: boolean,
): boolean {
  for (let i = 0; i < manifold.numContacts(); i++) {
    if (manifold.contactImpulse(i) > 0) return true;
    if (loaded) continue;
    const [from, to] = [manifold.localContactPoint1(i), manifold.localContactPoint2(i)];
    if (!from || !to) continue;
    const gap = subtract(toWorld(poseOf(second), tuple(to)), toWorld(poseOf(first), tuple(from)));
    if (dot(gap, tuple(manifold.normal())) < TOUCH_DISTANCE) return true;
  }
  return false;
}

/** The handles of the bodies that touch `body`. */
export function touchingBodies(
  world: Rapier.World,
  body: Rapier.RigidBody,
  { leastUpward, loaded }: ContactFilter,
): Set<number> {
  const found = new Set<number>();
  for (let i = 0; i < body.numColliders(); i++) {
    const own = body.collider(i);
    world.contactPairsWith(own, (other) => {
      const handle = other.parent()?.handle;
      if (handle === undefined || found.has(handle)) return;
      world.contactPair(own, other, (manifold, flipped) => {
        if ((flipped ? 1 : -1) * manifold.normal().z < leastUpward) return;
        if (flipped ? isTouching(manifold, other, own, loaded) : isTouching(manifold, own, other, loaded))
          found.add(handle);
      });
    });
  }
  return found;
}
