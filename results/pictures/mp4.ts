// Writes MP4 files of H.264 in yuv420p, with no ffmpeg. Clips can be encoded on any thread, and joined in one file.
import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import {
  BufferSource,
  EncodedPacket,
  EncodedPacketSink,
  EncodedVideoPacketSource,
  FilePathTarget,
  Input,
  MP4,
  Mp4OutputFormat,
  Output,
} from "mediabunny";
import type { Image } from "../../sim/camera.ts";
import { COLOR_SPACE, toYuv420 } from "./yuv.ts";

/** Encoded frames, of which the first is a keyframe. */
export interface Clip {
  config: VideoDecoderConfig;
  packets: Pick<EncodedPacket, "data" | "type">[];
}

export interface Quality {
  /** H.264's QP, from 10 to 51. Each 6 more doubles the error. */
  quantizer: number;
  keyframeInterval: number;
}

/** From 0 to 10. Slower settings search harder for motion, which saves little between frequent keyframes. */
const ENCODER_SPEED = 8;

/** Emscripten's loader adds handlers that would end the process at any stray error, so they are taken off again. */
function loadEncoder(): typeof import("h264-mp4-encoder") {
  const emitter: NodeJS.EventEmitter = process;
  const events = ["uncaughtException", "unhandledRejection"];
  const before = events.flatMap((event) => emitter.listeners(event));
  const loaded = createRequire(import.meta.url)("h264-mp4-encoder");
  for (const event of events)
    for (const listener of emitter.listeners(event))
      if (!before.includes(listener)) emitter.off(event, listener as () => void);
  return loaded;
}

const { createH264MP4Encoder } = loadEncoder();

async function encodeFile(frames: readonly Image[], quality: Quality): Promise<Uint8Array> {
  const encoder = await createH264MP4Encoder();
  try {
    encoder.width = frames[0].width;
    encoder.height = frames[0].height;
    encoder.quantizationParameter = quality.quantizer;
    encoder.groupOfPictures = quality.keyframeInterval;
    encoder.speed = ENCODER_SPEED;
    encoder.initialize();
    for (const frame of frames) encoder.addFrameYuv(toYuv420(frame));
    encoder.finalize();
    // The encoder has a file system of its own, in memory.
    const file = encoder.FS.readFile(encoder.outputFilename);
    encoder.FS.unlink(encoder.outputFilename);
    return file;
  } finally {
    encoder.delete();
  }
}

/** The frames have one size, with even sides. */
export async function encodeClip(frames: readonly Image[], quality: Quality): Promise<Clip> {
  const input = new Input({ formats: [MP4], source: new BufferSource(await encodeFile(frames, quality)) });
  const [track] = await input.getVideoTracks();
  const config = (await track.getDecoderConfig()) as VideoDecoderConfig;
  const packets: Clip["packets"] = [];
  // The encoder's file calls every frame a keyframe. A player that believed it would seek to frames that it cannot decode.
  const read = new EncodedPacketSink(track).packets(undefined, undefined, { verifyKeyPackets: true });
  for await (const { data, type } of read) packets.push({ data, type });
  return { config: { ...config, colorSpace: COLOR_SPACE }, packets };
}

/** Takes clips of one size and quality. Frame `i` starts at exactly `i / fps`. The file is whole after `close`. */
export class Mp4File {
  frames = 0;
  bytes = 0;
  readonly #fps: number;
  readonly #output: Output;
  readonly #source = new EncodedVideoPacketSource("avc");

  private constructor(path: string, fps: number) {
    this.#fps = fps;
    this.#output = new Output({
      format: new Mp4OutputFormat({ fastStart: false }),
      target: new FilePathTarget(path),
    });
    this.#output.addVideoTrack(this.#source, { frameRate: fps });
    // The same frames must give the same bytes.
    this.#output.setMetadataTags({ creationTime: null });
  }

  static async create(path: string, fps: number): Promise<Mp4File> {
    mkdirSync(dirname(path), { recursive: true });
    const file = new Mp4File(path, fps);
    await file.#output.start();
    return file;
  }

  async add({ config, packets }: Clip): Promise<void> {
    for (const { data, type } of packets) {
      const packet = new EncodedPacket(data, type, this.frames++ / this.#fps, 1 / this.#fps);
      await this.#source.add(packet, { decoderConfig: config });
      this.bytes += data.length;
    }
  }

  close(): Promise<void> {
    return this.#output.finalize();
  }

  /** Lets go of a file that will not be finished. */
  abandon(): Promise<void> {
    return this.#output.cancel();
  }
}
