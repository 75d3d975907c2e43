// `close`: a drawer or a lid is shut, at rest and let go.
import { type JointVerb, jointVerb } from "./joint.ts";

export const close: JointVerb<"close"> = jointVerb("close", 0);
