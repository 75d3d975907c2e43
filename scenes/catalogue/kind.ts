import type { Solid, Visual } from "../../sim/shapes.ts";
import type { JointSpec } from "../../sim/spec.ts";
import type { SceneObject } from "../scene.ts";
import type { ColorName } from "./colors.ts";

/** One rigid body of a kind. */
export interface Piece {
  /** Kilograms, or null for a fixture. */
  mass: number | null;
  solids: Solid[];
  /** Its look, given the colour that the task asks for. */
  visuals(color: string): Visual[];
  /** For objects that would otherwise roll for ever. */
  angularDamping?: number;
  rollingResistance?: number;
}

/** A kind of object, at its real size, in the orientation in which it rests. */
export interface ObjectKind
  extends Piece,
    Pick<SceneObject, "outline" | "inside" | "surface" | "parts" | "handle" | "upright"> {
  color: ColorName;
  /** A second body, such as a cabinet's drawer. It owns `handle`, and if it `holds`, `inside` too. */
  moving?: Piece & { joint: Omit<JointSpec, "parent">; holds: boolean };
  /** Nothing stays on top of it. */
  rounded?: true;
}

/** Whether objects can be in it, on it, or both. */
export const relationsOf = ({ inside, rounded, moving }: ObjectKind): ("in" | "on")[] => [
  ...(inside ? (["in"] as const) : []),
  ...(rounded || (inside && !moving?.holds) ? [] : (["on"] as const)),
];
