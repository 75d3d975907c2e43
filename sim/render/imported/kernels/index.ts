// The inner loops that draw imported scenes, in AssemblyScript. ../wasm.ts declares what is exported here.
export { allocate } from "../../raster/kernels/memory";
export { clear, clearOwners, lookIntoMirror, startFrame } from "./frame";
export { release } from "./layout";
export { setLights } from "./lighting";
export { blend, depthImage, idImage, rgbRows, shade, shadeReflection } from "./resolve";
export { drawPart } from "./visibility";
