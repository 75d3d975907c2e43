// The process behind the Python package.
import { keepOutputBlocking } from "./shared-output.ts";

// This comes before the other imports, since merely importing `node:util` opens stderr.
keepOutputBlocking();
await import("./calls.ts");
