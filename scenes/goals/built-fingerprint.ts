// The rules' fingerprint takes a second and depends on the code alone, so the build computes it once.
import { readFileSync } from "node:fs";
import { packageFile } from "../../sim/package-file.ts";

export const FINGERPRINT_FILE = packageFile("dist/scenes/goals/fingerprint.txt");

export const builtRulesFingerprint = (): string => readFileSync(FINGERPRINT_FILE, "utf8");
