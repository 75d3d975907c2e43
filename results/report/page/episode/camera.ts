// Which camera a replay shows, and where the free one stands. The address keeps both.
import { useCallback, useEffect, useState } from "preact/hooks";
import { CAMERA_NAMES, type CameraName } from "../../../../sim/spec.ts";
import { keepInAddress, type Query, REST_MILLISECONDS, routeOf } from "../route.ts";
import { Orbit } from "./drawing.ts";

export type CameraChoice = "free" | CameraName;

interface Camera {
  camera: CameraChoice;
  orbit: Orbit;
  /** Choosing the free camera again resets it. */
  choose: (choice: CameraChoice) => void;
  onSteer: () => void;
}

export function useCamera(query: Query): Camera {
  const [camera, setCamera] = useState<CameraChoice>(
    CAMERA_NAMES.find((name) => name === query.camera) ?? "free",
  );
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
    if (choice === "free" && camera === "free") orbit.reset();
    setCamera(choice);
    keepInAddress({ camera: choice === "free" ? undefined : choice });
  };
  const onSteer = useCallback((): void => {
    setCamera("free");
    if (routeOf(location.hash).query.camera) keepInAddress({ camera: undefined });
  }, []);
  return { camera, orbit, choose, onSteer };
}
