// The report as it is read: its pictures, its memory of where the reader was, and a phone's screen.
import { cpSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { beforeAll, expect, test } from "vitest";
import { readRecord } from "../../results/store/records.ts";
import { observe } from "../../scenes/observation.ts";
import { packageFile } from "../../sim/package-file.ts";
import { rasteriserFor } from "../../sim/render/rasteriser-for.ts";
import { tableloop } from "../support/cli.js";
import { newFolder } from "../support/files.js";
import { card, editJson, eventually, open, reportOf, rewriteLines } from "../support/report.js";

const TASK = "banana-and-sponge";
const NAMES = ["pi05-finetune-lr3e-5-step-030000", "pi05-finetune-lr1e-4-step-030000"];
const SEEN = ["camera", "light", "table", "colors", "scenery"];
const SIDE = 224;
const episode = (perturbation) =>
  `episode?name=${TASK}_0${perturbation === "none" ? "" : `_${perturbation}`}`;

let [run, written] = [];

/** The baseline is the same run, made to succeed. Both get 60 more lines, for a list that scrolls. */
beforeAll(async () => {
  const nights = newFolder();
  const baseline = join(nights, NAMES[0]);
  const flags = `run --policy idle --task ${TASK} --seeds 0 --workers 1`;
  run = join(nights, NAMES[1]);
  await tableloop(flags, `--max-steps 2 --perturb noise,${SEEN} --out`, [run]);
  rewriteLines(run, (lines) => [
    ...lines,
    ...Array.from({ length: 60 }, (_, i) => ({ ...lines[0], seed: i + 1, cause: "wrong-destination" })),
  ]);
  editJson(join(run, "manifest.json"), ({ settings }) => Object.assign(settings, { seeds: "0..60" }));
  cpSync(run, baseline, { recursive: true });
  rewriteLines(baseline, (lines) => lines.map((line) => ({ ...line, outcome: "success", cause: null })));
  editJson(join(baseline, "manifest.json"), (manifest) => {
    manifest.createdAt = "2020-01-01T00:00:00.000Z";
    manifest.settings.maxSteps = 400;
  });
  written = await reportOf(run, ["--baseline", baseline, "--nights", nights]);
});

async function go(page, address) {
  const earlier = await page.$("canvas");
  await page.goto(new URL(`#${address}`, page.url()).href);
  await earlier?.waitForElementState("hidden");
  await page.locator(address === "episodes" ? "tbody" : "figure.run canvas[width]").waitFor();
}

const pictureOn = (page) => page.locator("figure.run canvas[width]").evaluate((canvas) => canvas.toDataURL());

/** The colour bytes of the square that a policy sees. */
async function squareOn(page, address) {
  await go(page, address);
  const png = Buffer.from((await pictureOn(page)).split(",")[1], "base64");
  return sharp(png).resize(SIDE, SIDE, { fit: "cover" }).removeAlpha().raw().toBuffer();
}

const distance = (a, b) => Math.sqrt(a.reduce((sum, byte, i) => sum + (byte - b[i]) ** 2, 0) / a.length);

test("both recorded cameras show noise as strong as the policy's, and the free one none", async (context) => {
  const page = await open(context, written, "episodes");
  const { pixel } = readRecord(run, { task: TASK, seed: 0, perturbation: "noise" }).scene.perturbation.noise;
  // The arm stands still, so two steps differ by their two noises alone.
  const noiseOf = async (perturbation, camera) => {
    const at = (step) => squareOn(page, `${episode(perturbation)}&camera=${camera}&step=${step}`);
    return distance(await at(1), await at(2)) / Math.SQRT2;
  };
  for (const camera of ["main", "wrist"]) expect((await noiseOf("noise", camera)) / pixel).toBeCloseTo(1, 1);
  expect(await noiseOf("noise", "free")).toBeLessThan(1);
  expect(await noiseOf("none", "main")).toBeLessThan(1);
});

test("the main camera shows each other perturbation of the picture as the policy got it", async (context) => {
  const page = await open(context, written, "episodes");
  const seen = {};
  for (const perturbation of ["none", ...SEEN]) {
    const { scene, steps } = readRecord(run, { task: TASK, seed: 0, perturbation });
    seen[perturbation] = (
      await observe(scene, 0, steps[0], rasteriserFor(scene.world)).image("main", SIDE)
    ).data;
  }
  for (const perturbation of SEEN) {
    const shown = await squareOn(page, `${episode(perturbation)}&camera=main&step=0`);
    expect(distance(shown, seen[perturbation]), perturbation).toBeLessThan(distance(shown, seen.none));
  }
});

test("a list is where it was left after Back, the link back and a reload", async (context) => {
  const page = await open(context, written, "episodes");
  const scrolled = () => page.evaluate(() => scrollY);
  const row = page.locator("tbody a").nth(40);
  await row.scrollIntoViewIfNeeded();
  const top = await scrolled();
  expect(top).toBeGreaterThan(500);
  for (const back of [() => page.goBack(), () => page.getByText("Back to the list").click()]) {
    await row.click();
    await card(page, "Repeat it").waitFor();
    expect(await scrolled()).toBe(0);
    await back();
    await eventually(scrolled).toBe(top);
  }
  await page.reload();
  await eventually(scrolled).toBe(top);
  await page.getByText("Next →").click();
  await eventually(scrolled).toBe(0);
});

test("the overview is where it was left after Back, though its replay loads later", async (context) => {
  const page = await open(context, written);
  await page.locator("figure.run canvas").waitFor();
  const link = card(page, "Success by task").getByRole("link");
  await link.scrollIntoViewIfNeeded();
  const place = await link.boundingBox();
  await link.click();
  await card(page, "Episodes").waitFor();
  await page.goBack();
  await page.locator("figure.run canvas").waitFor();
  await eventually(() => link.boundingBox()).toEqual(place);
});

test("a reload keeps the camera, and where the free one stands", async (context) => {
  const page = await open(context, written, episode("none"));
  const pressed = () => page.getByRole("button", { pressed: true }).textContent();
  const first = await pictureOn(page);
  await page.getByRole("button", { name: "wrist" }).click();
  await page.reload();
  expect(await pressed()).toBe("wrist");

  await page.locator("figure.run canvas[width]").press("ArrowLeft");
  await page.waitForURL(/eye=/);
  const bytesOf = (url) =>
    sharp(Buffer.from(url.split(",")[1], "base64"))
      .raw()
      .toBuffer();
  const turned = await bytesOf(await pictureOn(page));
  await page.reload();
  expect(await pressed()).toBe("free");
  expect(distance(await bytesOf(await pictureOn(page)), turned)).toBeLessThan(
    distance(await bytesOf(first), turned) / 4,
  );
});

test("at 360 px the trend has whole names and what changed, no text is cut off, and the scrubber fits a finger", async (context) => {
  const page = await open(context, written, "episodes");
  await page.setViewportSize({ width: 360, height: 700 });
  for (const address of ["episodes", episode("none"), "overview"]) {
    await go(page, address);
    const cut = await page.evaluate(() =>
      [...document.querySelectorAll("html, main *:not(svg, svg *, .stages a, .plot, select)")]
        .filter((each) => each.clientWidth > 0 && each.scrollWidth > each.clientWidth + 1)
        .map((each) => each.textContent),
    );
    expect(cut, address).toEqual([]);
    if (address === "episodes") continue;
    const { width, height } = await page.getByRole("slider").boundingBox();
    expect([width > 240, height]).toEqual([true, 44]);
  }
  expect(await card(page, "Trend").locator(".labels span").allInnerTexts()).toEqual(NAMES);
  expect(await card(page, "Trend").innerText()).toContain("maxSteps was 400, now 2");
  expect(await card(page, "Tasks that moved").innerText()).toContain("67/67 → 0/67");
});

/** Runs in the page. Contrast as WCAG 2 defines it, of each text against the nearest background. */
function faintTexts() {
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const luminance = (layers) => {
    for (const color of layers) Object.assign(context, { fillStyle: color }).fillRect(0, 0, 1, 1);
    const [r, g, b] = [...context.getImageData(0, 0, 1, 1).data]
      .map((byte) => byte / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (element) =>
    element ? [...behind(element.parentElement), getComputedStyle(element).backgroundColor] : [];
  // Every tone, whether or not this run has it.
  for (const tone of ["good", "bad", "unsure", "plain"])
    document
      .querySelector(".card")
      .append(
        Object.assign(document.createElement("span"), { className: `badge ${tone}`, textContent: tone }),
      );
  return [...document.querySelectorAll("body :not(title)")]
    .filter(
      (element) =>
        element.placeholder ||
        [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()),
    )
    .flatMap((element) => {
      const { color, fill } = getComputedStyle(element, element.placeholder ? "::placeholder" : null);
      const [back, ink] = [behind(element), [element instanceof SVGElement ? fill : color]].map(luminance);
      const ratio = Math.max(back / ink, ink / back);
      return ratio < 4.5 ? [`${element.textContent}: ${ratio.toFixed(2)}`] : [];
    });
}

test("all text has a contrast of 4.5 to 1, in the light and the dark theme", async (context) => {
  const page = await open(context, written, "episodes");
  for (const address of ["overview", "episodes", episode("none")]) {
    await go(page, address);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      expect(await page.evaluate(faintTexts), `${address}, ${colorScheme}`).toEqual([]);
    }
  }
});

test("an episode plays with the mesh that its run stores apart", async (context) => {
  const report = await reportOf(packageFile("test/fixtures/run-v2"), "--out", [newFolder()]);
  const page = await open(context, report, "episodes");
  const { scene, steps } = readRecord(packageFile("test/fixtures/run-v2"), { task: "wedge", seed: 0 });
  const draw = async () =>
    (await observe(scene, 0, steps[0], rasteriserFor(scene.world)).image("main", SIDE)).data;
  const [shown, whole] = [await squareOn(page, "episode?name=wedge_0&camera=main&step=0"), await draw()];
  scene.world.bodies[0].visuals = [];
  expect(distance(shown, whole)).toBeLessThan(distance(shown, await draw()));
});
