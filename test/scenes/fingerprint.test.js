import { afterEach, expect, test, vi } from "vitest";
import { rulesFingerprint } from "../../scenes/goals/fingerprint.ts";

const TODAY = rulesFingerprint();

/** The fingerprint when one export of a module is another. */
async function fingerprintWith(module, change) {
  vi.resetModules();
  vi.doMock(module, async (original) => {
    const exports = await original();
    return { ...exports, ...change(exports) };
  });
  const changed = await import("../../scenes/goals/fingerprint.ts");
  vi.doUnmock(module);
  return changed.rulesFingerprint();
}

afterEach(() => vi.resetModules());

test.each([
  ["timing", () => ({ RUN_ON_SECONDS: 1 })],
  ["delivery", () => ({ isDelivered: () => true })],
  [
    "region",
    ({ marginIn }) => ({
      marginIn: (world, body, place) => marginIn(world, body, { ...place, rim: undefined }),
    }),
  ],
])("the rules' fingerprint changes with a rule of %s", async (name, change) => {
  expect(await fingerprintWith(`../../scenes/goals/${name}.ts`, change)).not.toBe(TODAY);
});

test("the rules' fingerprint does not change with the physics", async () => {
  expect(await fingerprintWith("../../sim/rapier/settings.ts", () => ({ GRAVITY: 1.6 }))).toBe(TODAY);
});
