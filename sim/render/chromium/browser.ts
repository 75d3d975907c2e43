// The one place that loads Playwright.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { type Browser, chromium, type JSHandle, type Page } from "playwright-core";
import { ASSETS, readAsset } from "../../assets.ts";
import type { Calibration, Frame } from "../../camera.ts";
import { InfrastructureError, InputError, messageOf, unlessBadInput } from "../../errors.ts";
import { packageFile } from "../../package-file.ts";
import type { WorldSpec, WorldState } from "../../spec.ts";
import type { Renderer } from "../renderer.ts";
import { findChromium } from "./find.ts";
import type { WebGlScene } from "./page.ts";

/** No server listens here: Playwright answers the page's requests from these folders, and from the assets. */
const ORIGIN = "http://tableloop.localhost";
const FOLDERS: Record<string, string> = {
  three: dirname(dirname(createRequire(import.meta.url).resolve("three"))),
  sim: packageFile("dist/sim"),
};
const IMPORTS = { three: "/three/build/three.module.js", "three/addons/": "/three/examples/jsm/" };
const PAGE = `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
/** Take a GPU if there is one, and else WebGL in software. */
const FLAGS = ["--enable-gpu", "--enable-unsafe-swiftshader", "--disable-quic"];

/** Long enough for the largest frame in software behind many others, and for a new browser to start. */
const FRAME_SECONDS = 120;

export interface ChromiumRenderer extends Renderer {
  close(): Promise<void>;
}

async function openPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage();
  await page.route(`${ORIGIN}/**`, (route) => {
    const [, folder, ...rest] = new URL(route.request().url()).pathname.split("/");
    if (folder === ASSETS)
      return route.fulfill(
        unlessBadInput(
          () => ({ body: readAsset(rest[0]) }),
          (body) => ({ status: 404, body }),
        ),
      );
    return route.fulfill(
      folder in FOLDERS ? { path: join(FOLDERS[folder], ...rest) } : { contentType: "text/html", body: PAGE },
    );
  });
  await page.goto(ORIGIN);
  return page;
}

const firstLine = (thrown: unknown): string => messageOf(thrown).split("\n")[0];

interface Session {
  browser: Browser;
  scenes: JSHandle<typeof WebGlScene>;
}

async function startSession(): Promise<Session> {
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
    return {
      browser,
      scenes: await page.evaluateHandle(
        `import("/sim/render/chromium/page.js").then((page) => page.WebGlScene)`,
      ),
    };
  } catch (thrown) {
    await browser?.close();
    throw new InputError(`${executablePath} cannot draw with WebGL: ${firstLine(thrown)}`);
  }
}

const end = (session: Promise<Session>): Promise<void> =>
  session.then(({ browser }) => browser.close()).catch(() => undefined);

async function inTime<T>(work: Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(reject, 1000 * FRAME_SECONDS, new Error(`no answer in ${FRAME_SECONDS} s`));
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** One headless browser, which draws any number of worlds, and is replaced if it crashes or hangs. Call `close` when done. */
export class Chromium {
  /** Missing once it is closed. */
  #session: Promise<Session> | undefined;

  private constructor(session: Session) {
    this.#session = Promise.resolve(session);
  }

  static async launch(): Promise<Chromium> {
    return new Chromium(await startSession());
  }

  /** Of all the frames that fail with one browser, only the first starts another. */
  #replace(failed: Promise<Session> | undefined): void {
    if (failed && this.#session === failed) this.#session = end(failed).then(startSession);
  }

  rendererFor(spec: WorldSpec): ChromiumRenderer {
    if (spec.imported) throw new InputError("Chromium cannot draw an imported scene. Use --renderer raster");
    let built: { session: Promise<Session>; scene: Promise<JSHandle<WebGlScene>> } | undefined;
    const draw = async (state: WorldState, camera: Calibration): Promise<Frame> => {
      const session = this.#session;
      if (!session) throw new Error("it was closed");
      // As JSON, since Playwright's own way of passing values is slow on many small arrays.
      if (built?.session !== session)
        built = {
          session,
          scene: session.then(({ scenes }) =>
            scenes.evaluateHandle((Scene, json) => Scene.load(JSON.parse(json)), JSON.stringify(spec)),
          ),
        };
      return (await built.scene).evaluate(
        (drawn, json) => drawn.render(JSON.parse(json[0]), JSON.parse(json[1])),
        [JSON.stringify(state), JSON.stringify(camera)],
      );
    };
    return {
      render: async (state, camera) => {
        const session = this.#session;
        try {
          return await inTime(draw(state, camera)).catch(() => {
            this.#replace(session);
            return inTime(draw(state, camera));
          });
        } catch (thrown) {
          throw new InfrastructureError(`Chromium failed: ${firstLine(thrown)}`);
        }
      },
      async close() {
        const freed = built?.scene.then((handle) =>
          handle.evaluate((drawn) => drawn.dispose()).then(() => handle.dispose()),
        );
        // A browser that is gone has nothing left to free.
        if (freed) await inTime(freed).catch(() => undefined);
      },
    };
  }

  async close(): Promise<void> {
    const session = this.#session;
    this.#session = undefined;
    if (session) await end(session);
  }
}
