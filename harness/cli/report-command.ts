import { type ReportOptions, report } from "../report/report.ts";
import { print, printJson, withProgress } from "./output.ts";

export async function reportCommand(
  folder: string,
  { json, ...options }: ReportOptions & { json?: boolean },
): Promise<void> {
  const result = await withProgress((observer) => report(folder, options, observer), "records");
  if (json) printJson(result);
  else print([result.page]);
}
