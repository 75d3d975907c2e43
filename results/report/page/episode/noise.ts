// The `noise` perturbation, on a picture that has been drawn.
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

export interface Noise {
  /** The standard deviation that is added to each colour byte. */
  deviation: number;
  /** A step keeps its grain when it is drawn again. */
  seed: number;
}

export function addNoise(context: CanvasRenderingContext2D, { deviation, seed }: Noise): void {
  const image = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  const generator = xoroshiro128plus(seed);
  // Neighbouring seeds begin with nearly the same numbers.
  generator.jump();
  const random = (): number => uniformFloat64(generator);
  for (let i = 0; i < image.data.length; i++)
    if (i % 4 !== 3)
      image.data[i] += deviation * Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  context.putImageData(image, 0, 0);
}
