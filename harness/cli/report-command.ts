import { type ReportOptions, report } from "../report/report.ts";
import { printResult, withProgress } from "./output.ts";

export async function reportCommand(
  folder: string,
  { json, ...options }: ReportOptions & { json?: boolean },
): Promise<void> {
  const result = await withProgress((observer) => report(folder, options, observer), "records");
  printResult(result, json, () => [result.page]);
}
