// Runs can be compared only if the same rules judged them. This tells one set of rules from another.
import { createHash } from "node:crypto";
import { KEEPS, OPEN_SHARE } from "./clauses.ts";
import { HOLD_STEPS } from "./tracker.ts";
import { REASONS } from "./verdict.ts";

export const rulesFingerprint = (): string =>
  createHash("sha256")
    .update(JSON.stringify([REASONS, KEEPS, OPEN_SHARE, HOLD_STEPS]))
    .digest("hex");
