import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../../sim/package-file.ts";
import { linesOf, tableloop } from "../support/cli.js";
import { allText, newFolder } from "../support/files.js";

test("the example of a custom goal runs in a worker, and its run holds no code and replays without it", async () => {
  const [folder, out] = [newFolder(), newFolder()];
  for (const name of ["between.yaml", "between.mjs"])
    cpSync(packageFile(`examples/${name}`), join(folder, name));
  const ran = await tableloop(
    "run --policy scripted --seeds 0 --task",
    [join(folder, "between.yaml")],
    "--out",
    [out],
  );
  expect(ran.code, ran.stderr).toBe(0);
  expect(linesOf(out)).toMatchObject([{ outcome: "success" }]);
  expect(allText(out)).not.toContain("options.within");

  rmSync(join(folder, "between.mjs"));
  const { code, stdout } = await tableloop("replay", [out]);
  expect({ code, stdout }).toEqual({
    code: 0,
    stdout: expect.stringMatching(/in motion.*not compared in 1 of 1/s),
  });
});
