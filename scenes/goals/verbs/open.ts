// `open`: a drawer or a lid is open, at rest and let go.
import { type JointVerb, jointVerb } from "./joint.ts";

export const open: JointVerb<"open"> = jointVerb("open", 1);
