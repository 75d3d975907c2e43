// Describes an exported model's objects as goals, events and oracles know them.
import { rectangle } from "../../scenes/outline.ts";
import type { MovingPart, SceneObject } from "../../scenes/scene.ts";
import { AXES, at, cross, dot, length, ORIGIN, subtract, type Vec3 } from "../../sim/pose.ts";
import { extent } from "../../sim/shapes.ts";
import type { BodySpec, JointSpec } from "../../sim/spec.ts";

/** An object can be knocked over if it is this many times as tall as it is wide. */
const TALL = 1.2;

/** "akita_black_bowl_1" is an "akita black bowl". */
export const wordsOf = (name: string): string => name.replace(/_\d+(?=_|$)/g, "").replaceAll("_", " ");

/** The solid that leads as a drawer opens, or that is furthest from a hinge. */
function handleOf({ solids }: BodySpec, { type, axis, anchor, travel }: JointSpec): Vec3 {
  const lead = (point: Vec3): number =>
    type === "slide" ? Math.sign(travel) * dot(point, axis) : length(cross(subtract(point, anchor), axis));
  return solids
    .map(({ pose }) => pose.position)
    .reduce((best, each) => (lead(each) > lead(best) ? each : best));
}

function objectOf(bodies: readonly BodySpec[], body: number, movingParts: MovingPart[]): SceneObject {
  const { name, mass, solids } = bodies[body];
  const [x, y, z] = AXES.map((axis) => (solids.length > 0 ? extent(solids, at(ORIGIN), axis) : [0, 0]));
  const [width, depth] = [x, y].map(([least, most]) => 2 * Math.max(-least, most));
  const upright = mass !== null && z[1] - z[0] > TALL * Math.min(width, depth);
  const label = wordsOf(name);
  return {
    name,
    kind: label,
    color: "",
    label,
    body,
    movingParts,
    outline: rectangle(width, depth),
    ...(upright && { upright }),
  };
}

/** The bodies of an object, with its root first. */
export const bodiesUnder = (bodies: readonly BodySpec[], root: number): number[] => [
  root,
  ...bodies.flatMap(({ joint }, i) => (joint?.parent === root ? bodiesUnder(bodies, i) : [])),
];

/** An object with several drawers is followed by one object for each, as a goal names only one of them. */
export function findObjects(bodies: readonly BodySpec[]): SceneObject[] {
  return bodies.flatMap(({ joint }, root) => {
    if (joint) return [];
    const parts = bodiesUnder(bodies, root).flatMap((body): MovingPart[] => {
      const { joint, solids } = bodies[body];
      return joint && solids.length > 0
        ? [{ body, handle: handleOf(bodies[body], joint), holds: joint.type === "slide" }]
        : [];
    });
    if (parts.length <= 1) return [objectOf(bodies, root, parts)];
    const whole = objectOf(bodies, root, []);
    const each = parts.map((part): SceneObject => {
      const { name } = bodies[part.body];
      const kind = part.holds ? "drawer" : "door";
      const label = `${wordsOf(name).split(" ").at(-1)} ${kind} of the ${whole.label}`;
      return { ...whole, name, kind, label, movingParts: [part] };
    });
    return [whole, ...each];
  });
}
