// A small part of `npm run libero-proof`: one task, imported from the real LIBERO and compared with it.
import { expect, onTestFinished, test, vi } from "vitest";
import { commandsOf, lesson, PLANS } from "../bench/libero/demonstrations.js";
import { importMissing } from "../bench/libero/imports.js";
import { Ours } from "../bench/libero/ours.js";
import { compareStills, takeStills } from "../bench/libero/pictures.js";
import { Reference } from "../bench/libero/reference.js";
import { compareReplays, play } from "../bench/libero/replay.js";
import { compareStates, takeStates } from "../bench/libero/states.js";
import { newFolder } from "../support/files.js";
import { needLibero } from "../support/outside.js";

const TASK = "libero_goal/put_the_bowl_on_the_plate";
const EPISODE = 2;

/** The teacher's commands in LIBERO, and what they did there. */
async function teach(reference) {
  const start = await reference.begin(EPISODE);
  const [commands, states] = [[], []];
  let view = start;
  for (const part of PLANS[TASK]) {
    const chunk = commandsOf(lesson(part, start, view), part.steps);
    view = await reference.act(chunk);
    commands.push(...chunk);
    states.push(...view.states);
    if (view.done) break;
  }
  return { commands, theirs: { ...view, states } };
}

test("an imported task starts, moves, ends and looks as it does in LIBERO", async (context) => {
  const python = needLibero(context);
  vi.stubEnv("TABLELOOP_CACHE", newFolder());
  const [reference, ours] = [new Reference(python), new Ours()];
  onTestFinished(async () => {
    ours.close();
    await reference.close();
    vi.unstubAllEnvs();
  });
  await importMissing(python, [TASK]);

  const states = await compareStates(ours, TASK, await takeStates(reference, TASK, EPISODE, 30));
  expect(states).toMatchObject({ states: 30, true: 12, differing: [] });
  for (const gap of Object.values(states.startGap)) expect(gap).toBeLessThan(0.2);

  const { commands, theirs } = await teach(reference);
  const replay = compareReplays(theirs, await play(ours, TASK, { episode: EPISODE, commands }));
  expect(replay).toMatchObject({ success: true, same: true });
  expect(Math.abs(replay.lateBy)).toBeLessThanOrEqual(1);
  expect(replay.hand).toBeLessThan(1);

  const pictures = await compareStills(ours, TASK, await takeStills(reference, TASK, []));
  expect(pictures).toHaveLength(4);
  for (const { difference, near } of pictures) {
    expect(difference).toBeLessThan(2);
    expect(near).toBeGreaterThan(0.96);
  }
});
