import { type SheetOptions, sheet } from "../benchmarks/sheet/sheet.ts";
import { printResult, withProgress } from "./output.ts";

export async function sheetCommand(
  dataset: string,
  { json, ...options }: SheetOptions & { json?: boolean },
): Promise<void> {
  const result = await withProgress((observer) => sheet(dataset, options, observer), "frames");
  printResult(result, json, () => result.pictures);
}
