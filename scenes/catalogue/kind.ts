import type { Solid, Visual } from "../../sim/shapes.ts";
import type { JointSpec } from "../../sim/spec.ts";
import type { MovingPart, SceneObject } from "../scene.ts";
import type { ColorName } from "./colors.ts";

/** One rigid body of an object. */
export interface RigidPart {
  /** Kilograms, or null for a fixture. */
  mass: number | null;
  solids: Solid[];
  /** Its look, given the colour that the task asks for. */
  visuals(color: string): Visual[];
  /** For objects that would otherwise roll for ever. */
  angularDamping?: number;
  rollingResistance?: number;
}

/** A body on a joint, such as a cabinet's drawer. When it is shut, its frame is the object's. */
export interface JointedPart extends RigidPart, Omit<MovingPart, "body"> {
  joint: Omit<JointSpec, "parent">;
}

/** A kind of object, at its real size, in the orientation in which it rests. */
export interface ObjectKind
  extends RigidPart,
    Pick<SceneObject, "outline" | "inside" | "surface" | "parts" | "upright"> {
  color: ColorName;
  movingParts?: JointedPart[];
  /** Its moving part is worked, not opened. */
  control?: "knob" | "button";
  /** Nothing stays on top of it. */
  rounded?: true;
  /** A picture can hardly tell its top from its bottom, so it is upright on either end. */
  reversible?: true;
}

/** Whether objects can be in it, on it, or both. */
export const relationsOf = ({ inside, rounded, movingParts }: ObjectKind): ("in" | "on")[] => [
  ...(inside ? (["in"] as const) : []),
  ...(rounded || (inside && !movingParts?.some((part) => part.holds)) ? [] : (["on"] as const)),
];
