// Four checks of a machine with a GPU and many cores. npm run bench -- gpu CHECK makes one of them.
// npm run bench -- gpu trial makes all four on so few episodes that a software adapter ends them in minutes.
import { availableParallelism } from "node:os";
import Table from "cli-table3";
import { digests } from "./gpu/digests.js";
import { outcomes } from "./gpu/outcomes.js";
import { scaling } from "./gpu/scaling.js";
import { speed } from "./gpu/speed.js";
import { chosenFrom } from "./support/subjects.js";

const CHECKS = { outcomes, speed, scaling, digests };

export async function measure(only) {
  const [checks, isTrial] = [{}, only === "trial"];
  for (const [name, check] of chosenFrom(CHECKS, isTrial ? undefined : only)) {
    console.error(`Checking ${name}`);
    checks[name] = await check(isTrial);
  }
  if (Object.values(checks).some(({ passed }) => !passed)) process.exitCode = 1;
  return { cores: availableParallelism(), isTrial, checks };
}

export function describe({ cores, isTrial, checks }) {
  const table = new Table({
    head: ["Check", "Target", "Measured", "Result"],
    style: { head: [], border: [] },
  });
  for (const [name, { target, lines, passed }] of Object.entries(checks))
    table.push([name, target, lines.join("\n"), passed ? "pass" : "FAIL"]);
  return [
    `${cores} cores${isTrial ? ", in a trial: too few episodes for its rates to say anything" : ""}`,
    table.toString(),
  ];
}
