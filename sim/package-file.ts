import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const root = dirname(createRequire(import.meta.url).resolve("tableloop/package.json"));

/** The path of a file that ships with the package, the same from the source and from `dist`. */
export const packageFile = (path: string): string => join(root, path);
