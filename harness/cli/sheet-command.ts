import { type SheetOptions, sheet } from "../benchmarks/sheet/sheet.ts";
import { print, printJson, withProgress } from "./output.ts";

export async function sheetCommand(
  dataset: string,
  { json, ...options }: SheetOptions & { json?: boolean },
): Promise<void> {
  const result = await withProgress((observer) => sheet(dataset, options, observer), "frames");
  if (json) printJson(result);
  else print(result.pictures);
}
