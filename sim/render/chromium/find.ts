import which from "which";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

/** The browser that `TABLELOOP_CHROMIUM` names, or else the first on the PATH. */
export function findChromium(): string | undefined {
  const chosen = process.env.TABLELOOP_CHROMIUM;
  return (chosen ? [chosen] : NAMES)
    .map((name) => which.sync(name, { nothrow: true }))
    .find((path) => path !== null);
}
