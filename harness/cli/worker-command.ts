import { work } from "../queue/worker.ts";
import { printResult, withProgress } from "./output.ts";

export async function workerCommand({ json, ...options }: { json?: boolean }): Promise<void> {
  const episodes = await withProgress((observer) => work(options, observer));
  printResult({ episodes }, json, () => [`The run has ended. This worker ran ${episodes} of its episodes.`]);
}
