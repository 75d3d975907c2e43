import { expect, onTestFinished, test, vi } from "vitest";
import { sceneFromStored, sceneToStore } from "../../results/store/format/projection.ts";
import { storedScene } from "../../results/store/format/scene.ts";
import { KINDS } from "../../scenes/catalogue/index.ts";
import { arrange } from "../../scenes/placement/arrange.ts";
import { assemble } from "../../scenes/placement/assemble.ts";
import { withPoses } from "../../scenes/placement/place.ts";
import { randomStream } from "../../scenes/random.ts";
import { openWorld } from "../../sim/open-world.ts";
import { box } from "../../sim/shapes.ts";

/** A scene of one open cabinet. */
function sceneOfCabinet() {
  const objects = [{ name: "cabinet", kind: "drawer", count: 1, open: true }];
  const assembly = assemble(
    { id: "cabinet", instruction: "", kinds: new Map(), objects, goals: [], order: "any" },
    0,
  );
  return withPoses(assembly.scene, arrange(assembly, randomStream("cabinet", 0, "placement"), { gap: 0 }));
}

test("a file names a drawer as its object's body, and the cabinet as its base", () => {
  const scene = sceneOfCabinet();
  const stored = storedScene.parse(sceneToStore(scene));
  expect(stored.things[0]).toMatchObject({ body: 1, base: 0, holder: 1, handle: [0.142, 0, 0.048] });
  expect(JSON.stringify(stored)).not.toContain("movingParts");
  expect(sceneFromStored(stored)).toEqual(scene);
});

test("each of several moving parts gets its joint, starts open, and is stored", () => {
  const [drawer] = KINDS.drawer.movingParts;
  const shelf = {
    ...drawer,
    holds: false,
    handle: [0.1, 0, 0.1],
    solids: [box([0.2, 0.2, 0.01], [0, 0, 0.1])],
  };
  const parts = vi.spyOn(KINDS.drawer, "movingParts", "get").mockReturnValue([drawer, shelf]);
  onTestFinished(() => parts.mockRestore());
  const scene = sceneOfCabinet();
  const world = openWorld(scene.world);
  onTestFinished(() => world.free());
  expect(scene.objects[0].movingParts.map(({ body }) => world.openShare(body) > 0.9)).toEqual([true, true]);
  expect(sceneFromStored(storedScene.parse(sceneToStore(scene)))).toEqual(scene);
});
