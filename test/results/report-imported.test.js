import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { episodeName, readRecord } from "../../results/store/records.ts";
import { calibrate } from "../../sim/camera.ts";
import { rasteriserFor } from "../../sim/render/rasteriser-for.ts";
import { linesOf, summaryOf } from "../support/cli.js";
import { importMadeUp, MAT_POLICY, ON_THE_MAT } from "../support/imported.js";
import { card, open, reportOf, rewriteLines } from "../support/report.js";

test("the page draws an imported scene as the rasteriser does, and has its strict rate", async (context) => {
  await importMadeUp();
  const { out } = await summaryOf("--seeds 0 --perturb light --workers 1 --task", ON_THE_MAT, [
    "--policy",
    MAT_POLICY,
  ]);
  rewriteLines(out, (lines) =>
    lines.map((line) => ({ ...line, strictSuccess: line.perturbation === "none" })),
  );
  const report = await reportOf(out);
  // All but the physics model.
  expect(readdirSync(join(out, "report/episodes/assets"))).toHaveLength(
    readdirSync(join(out, "assets")).length - 1,
  );

  const lit = linesOf(out).find(({ perturbation }) => perturbation === "light");
  const page = await open(context, report, `episode?name=${episodeName(lit)}&camera=main&step=70`);
  await page.waitForFunction(() => document.querySelector("canvas")?.hasAttribute("width"));
  const { width, height, shown } = await page.locator("canvas").evaluate((canvas) => {
    const { width, height, data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return { width, height, shown: btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join("")) };
  });
  const { scene, steps } = readRecord(out, lit);
  const camera = calibrate(scene.world.cameras.main, steps[70].robot.hand, { width, height });
  const [{ rgb }, rgba] = [
    rasteriserFor(scene.world).render(steps[70], camera),
    Buffer.from(shown, "base64"),
  ];
  const far = rgb.filter((value, i) => Math.abs(value - rgba[i + Math.floor(i / 3)]) > 8);
  expect(far.length / rgb.length).toBeLessThan(0.01);

  expect(await page.locator("figcaption").textContent()).toContain("not strict");
  await page.getByRole("link", { name: "Overview" }).click();
  expect(await card(page, "Verdict").textContent()).toContain("Strict success50.0%");
});
