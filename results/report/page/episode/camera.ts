// Which camera a replay shows, and where the free one stands. Both are kept in the URL.
import { useCallback, useEffect, useState } from "preact/hooks";
import { keepInAddress, type Query, REST_MILLISECONDS, routeOf } from "../route.ts";
import { Orbit } from "./drawing.ts";

/** The name of one of the scene's cameras, or undefined for the free one. */
export type CameraChoice = string | undefined;

interface Camera {
  camera: CameraChoice;
  orbit: Orbit;
  /** Choosing the free camera again resets it. */
  choose: (choice: CameraChoice) => void;
  onSteer: () => void;
}

export function useCamera(query: Query, names: readonly string[]): Camera {
  const [camera, setCamera] = useState<CameraChoice>(names.find((name) => name === query.camera));
  const [orbit] = useState(() => new Orbit(query.eye));

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const keep = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => keepInAddress({ eye: orbit.eye }), REST_MILLISECONDS);
    };
    orbit.watchers.add(keep);
    return () => {
      clearTimeout(timer);
      orbit.watchers.delete(keep);
    };
  }, [orbit]);

  const choose = (choice: CameraChoice): void => {
    if (!choice && !camera) orbit.reset();
    setCamera(choice);
    keepInAddress({ camera: choice });
  };
  const onSteer = useCallback((): void => {
    setCamera(undefined);
    if (routeOf(location.hash).query.camera) keepInAddress({ camera: undefined });
  }, []);
  return { camera, orbit, choose, onSteer };
}
