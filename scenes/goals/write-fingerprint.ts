// Run by `npm run build`.
import { writeFileSync } from "node:fs";
import { FINGERPRINT_FILE } from "./built-fingerprint.ts";
import { rulesFingerprint } from "./fingerprint.ts";

writeFileSync(FINGERPRINT_FILE, rulesFingerprint());
