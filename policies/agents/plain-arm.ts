// An arm's calls with their arguments checked. It trusts its caller to make them one at a time.
import { type DepthImage, imageSize, type Observation, type Size } from "../../scenes/observation.ts";
import type { Vec3 } from "../../sim/pose.ts";
import { CLOSE, OPEN } from "../../sim/robot/action-spaces.ts";
import { checkedAction, checkedOrientation, checkedPixel, checkedPoint } from "./arguments.ts";
import type { MoveResult } from "./arm.ts";
import { pointAt } from "./locate.ts";
import { Mover, type RobotLink } from "./moves.ts";

export class PlainArm {
  readonly #link: RobotLink;
  readonly #mover: Mover;
  /** The depth that was last read, since an agent may locate every pixel of an object. */
  #depth: { key: string; image: Promise<DepthImage> } | undefined;

  constructor(link: RobotLink) {
    this.#link = link;
    this.#mover = new Mover(link);
  }

  get observation(): Observation {
    return this.#link.observe();
  }

  get cameras(): string[] {
    return [...this.#link.cameras];
  }

  /** `onDraw` is called if a picture has to be drawn for it. */
  locate(camera: string, x: unknown, y: unknown, size?: Size, onDraw?: () => void): Promise<Vec3 | null> {
    const observation = this.#link.observe();
    const calibration = observation.calibration(camera, size);
    const pixel = checkedPixel(x, y, imageSize(size));
    const key = `${observation.step} ${camera} ${calibration.width} ${calibration.height}`;
    if (this.#depth?.key !== key) {
      onDraw?.();
      this.#depth = { key, image: observation.depth(camera, size) };
    }
    return this.#depth.image.then((depth) => pointAt(depth, calibration, pixel));
  }

  moveTo(point: unknown, orientation?: unknown): MoveResult {
    return this.#mover.moveTo(checkedPoint(point), checkedOrientation(orientation));
  }

  close(): boolean {
    return this.#mover.grip(CLOSE);
  }

  open(): void {
    this.#mover.grip(OPEN);
  }

  step(action: unknown): void {
    const { actionSpace, robot } = this.#link;
    this.#mover.act(checkedAction(action, actionSpace, robot.links.length));
  }

  /** Holds still until the episode's end, which it throws. */
  finish(): never {
    for (;;) this.#mover.hold();
  }
}
