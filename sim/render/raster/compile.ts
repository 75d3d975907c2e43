// Run by `npm run build`. Compiles both rasterisers' kernels/, whose types AssemblyScript checks.
import { main } from "assemblyscript/asc";
import { packageFile } from "../../package-file.ts";

for (const folder of ["sim/render/raster", "sim/render/imported"]) {
  const { error } = await main(
    [
      `${folder}/kernels/index.ts`,
      ...["--baseDir", packageFile(".")],
      ...["--outFile", `dist/${folder}/kernels.wasm`],
      ...["--runtime", "minimal", "--enable", "simd", "--use", "abort="],
      ...["--optimizeLevel", "3", "--shrinkLevel", "0", "--noAssert"],
      // It warns of vectors in any exported function, though none of those reaches JavaScript.
      ...["--disableWarning", "112"],
      // Profiles get the functions' names.
      "--debug",
    ],
    { stdout: process.stdout, stderr: process.stderr },
  );
  if (error) throw error;
}
