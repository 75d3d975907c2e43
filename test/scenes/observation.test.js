import { expect, test } from "vitest";
import { observe } from "../../scenes/observation.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { builtIn, started } from "../support/scenes.js";

const RENDERERS = {
  "at once": (rasteriser) => rasteriser,
  asynchronously: (rasteriser) => ({ render: async (state, camera) => rasteriser.render(state, camera) }),
};

test.each(Object.keys(RENDERERS))(
  "a part that paints over its image changes no other's, drawn %s",
  async (how) => {
    const scene = placeScene(builtIn("cube-in-bowl"), 0);
    const { trueState } = started(scene);
    const renderer = RENDERERS[how](new Rasteriser(scene.world));
    for (const camera of ["main", "wrist"]) {
      const fresh = await observe(scene, 0, trueState, new Rasteriser(scene.world)).image(camera, 48);
      expect(new Set(fresh.data).size).toBeGreaterThan(20);
      for (const step of [0, 1]) {
        const observation = observe(scene, step, trueState, renderer);
        const together = await Promise.all([observation.image(camera, 48), observation.image(camera, 48)]);
        for (const image of together) {
          expect(image).toEqual(fresh);
          image.data.fill(0);
        }
        expect(await observation.image(camera, 48)).toEqual(fresh);
      }
    }
  },
);
