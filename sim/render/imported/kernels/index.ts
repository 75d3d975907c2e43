// The inner loops that draw imported and textured scenes, in AssemblyScript. ../wasm.ts declares what is exported here.
export { clear as clearShadows } from "../../raster/kernels/fill";
export { allocate, INPUT, SHADOW_SIDE } from "../../raster/kernels/memory";
export { castShadow, startShadows } from "../../raster/kernels/shadow";
export { drawOnlyIn } from "./fill";
export { clear, clearOwners, lightAtPixels, lookIntoMirror, startFrame } from "./frame";
export { release } from "./layout";
export { setLights } from "./lighting";
export { findOcclusion, OCCLUSION_SIDE } from "./occlusion";
export { blend, depthImage, idImage, rgbRows, shade, shadeReflection } from "./resolve";
export { DAYLIGHT, shadeSurfaces } from "./surfaces";
export { clearTiles, setPartial, TILE } from "./tiles";
export { drawPart, markPart } from "./visibility";
