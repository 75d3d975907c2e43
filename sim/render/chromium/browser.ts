// The one place that loads Playwright.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { type Browser, chromium, type JSHandle, type Page } from "playwright-core";
import { InfrastructureError, InputError, messageOf } from "../../errors.ts";
import { packageFile } from "../../package-file.ts";
import type { WorldSpec } from "../../spec.ts";
import type { Renderer } from "../renderer.ts";
import { findChromium } from "./find.ts";
import type { WebGlScene } from "./page.ts";

/** No server listens here: Playwright answers the page's requests from these folders. */
const ORIGIN = "http://tableloop.localhost";
const FOLDERS: Record<string, string> = {
  three: dirname(dirname(createRequire(import.meta.url).resolve("three"))),
  sim: packageFile("dist/sim"),
};
const IMPORTS = { three: "/three/build/three.module.js", "three/addons/": "/three/examples/jsm/" };
const PAGE = `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
/** Take a GPU if there is one, and else WebGL in software. */
const FLAGS = ["--enable-gpu", "--enable-unsafe-swiftshader", "--disable-quic"];

export interface ChromiumRenderer extends Renderer {
  close(): Promise<void>;
}

async function openPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage();
  await page.route(`${ORIGIN}/**`, (route) => {
    const [, folder, ...rest] = new URL(route.request().url()).pathname.split("/");
    return route.fulfill(
      folder in FOLDERS ? { path: join(FOLDERS[folder], ...rest) } : { contentType: "text/html", body: PAGE },
    );
  });
  await page.goto(ORIGIN);
  return page;
}

const firstLine = (thrown: unknown): string => messageOf(thrown).split("\n")[0];

/** One headless browser, which draws any number of worlds. Call `close` when done. */
export class Chromium {
  readonly #browser: Browser;
  readonly #scenes: JSHandle<typeof WebGlScene>;

  private constructor(browser: Browser, scenes: JSHandle<typeof WebGlScene>) {
    this.#browser = browser;
    this.#scenes = scenes;
  }

  static async launch(): Promise<Chromium> {
    const executablePath = findChromium();
    if (!executablePath)
      throw new InputError(
        "--renderer chromium found no browser. Install Chromium, or set TABLELOOP_CHROMIUM to the path of Chromium or Chrome",
      );
    let browser: Browser | undefined;
    try {
      browser = await chromium.launch({
        executablePath,
        args: FLAGS,
        handleSIGINT: false,
        handleSIGTERM: false,
        handleSIGHUP: false,
      });
      const page = await openPage(browser);
      return new Chromium(
        browser,
        await page.evaluateHandle(`import("/sim/render/chromium/page.js").then((page) => page.WebGlScene)`),
      );
    } catch (thrown) {
      await browser?.close();
      throw new InputError(`${executablePath} cannot draw with WebGL: ${firstLine(thrown)}`);
    }
  }

  rendererFor(spec: WorldSpec): ChromiumRenderer {
    let scene: Promise<JSHandle<WebGlScene>> | undefined;
    return {
      render: async (state, camera) => {
        try {
          // As JSON, since Playwright's own way of passing values is slow on many small arrays.
          scene ??= this.#scenes.evaluateHandle(
            (Scene, json) => new Scene(JSON.parse(json)),
            JSON.stringify(spec),
          );
          return await (await scene).evaluate(
            (drawn, json) => drawn.render(JSON.parse(json[0]), JSON.parse(json[1])),
            [JSON.stringify(state), JSON.stringify(camera)],
          );
        } catch (thrown) {
          throw new InfrastructureError(`Chromium failed: ${firstLine(thrown)}`);
        }
      },
      async close() {
        // A browser that is gone has nothing left to free, and `render` has reported it.
        await scene
          ?.then((handle) => handle.evaluate((drawn) => drawn.dispose()).then(() => handle.dispose()))
          .catch(() => undefined);
      },
    };
  }

  close(): Promise<void> {
    return this.#browser.close();
  }
}
