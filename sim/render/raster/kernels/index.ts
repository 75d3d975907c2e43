// The rasteriser's inner loops, in AssemblyScript. `npm run build` compiles them to WebAssembly with SIMD, which has no
// approximate instructions, so every machine gives the same bytes. ../wasm.ts declares what is exported here.
export { clear } from "./fill";
export { allocate, INPUT, SHADOW_SIDE } from "./memory";
export { depthImage, idImage, shade } from "./shading";
export { castShadow, startShadows } from "./shadow";
export { drawMesh, startFrame } from "./visibility";
