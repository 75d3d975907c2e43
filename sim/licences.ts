// For the build's bundles. Not every package has its notice in a comment, so each one's whole licence is copied.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "./package-file.ts";

/** A comment for each package among a bundle's `inputs`, which are paths from the package's root. */
export function licenceComments(inputs: readonly string[]): string {
  const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const comments = [...packages].sort().map((folder) => {
    const licence = readFileSync(packageFile(join(folder, "LICENSE")), "utf8");
    return `/*! ${folder.split("node_modules/").at(-1)}\n\n${licence.trim()}\n*/\n`;
  });
  return comments.join("");
}
