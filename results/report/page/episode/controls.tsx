// The scrubber, and the clock that it shows.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { CameraChoice } from "./camera.ts";
import type { Clock } from "./timeline.tsx";

const SPEEDS = [0.25, 0.5, 1, 2, 4];

const helpFor = (camera: CameraChoice): string =>
  camera
    ? `The ${camera} camera's view, drawn again with any noise${camera === "main" ? " and the policy's crosshair or box" : ""}`
    : "Drag to turn. Click the picture, then scroll to zoom. This button resets the view";

interface Props extends Clock {
  controlHz: number;
  cameras: readonly string[];
  camera: CameraChoice;
  onCamera: (camera: CameraChoice) => void;
  brief?: boolean;
}

export function Controls({
  step,
  end,
  seek,
  controlHz,
  cameras,
  camera,
  onCamera,
  brief,
}: Props): JSX.Element {
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const shown = useRef(step);
  shown.current = step;

  // By the wall clock, so that slow drawing drops frames and does not slow the episode.
  useEffect(() => {
    if (!playing) return;
    let [then, owed] = [performance.now(), 0];
    let frame = requestAnimationFrame(function advance(): void {
      const now = performance.now();
      owed += ((now - then) / 1000) * controlHz * speed;
      then = now;
      if (owed >= 1) seek(shown.current + Math.floor(owed));
      owed %= 1;
      if (shown.current >= end) setPlaying(false);
      else frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [playing, speed, controlHz, end, seek]);

  const toggle = (): void => {
    if (!playing && step >= end) seek(0);
    setPlaying(!playing);
  };
  return (
    <div class="controls">
      <button type="button" class="play" aria-label={playing ? "Pause" : "Play"} onClick={toggle}>
        <svg viewBox="0 0 12 12" aria-hidden="true">
          <path d={playing ? "M2 1h3v10H2zM7 1h3v10H7z" : "M3 1l8 5-8 5z"} />
        </svg>
      </button>
      <input
        type="range"
        aria-label="Step"
        min={0}
        max={end}
        value={step}
        onInput={({ currentTarget }) => {
          setPlaying(false);
          seek(currentTarget.valueAsNumber);
        }}
        onKeyDown={(event) => {
          if (event.key !== " ") return;
          event.preventDefault();
          toggle();
        }}
      />
      <span class="time">
        step {step} <span class="faint">· {(step / controlHz).toFixed(1)} s</span>
      </span>
      {!brief && (
        <select
          aria-label="Speed"
          value={speed}
          onChange={({ currentTarget }) => setSpeed(Number(currentTarget.value))}
        >
          {SPEEDS.map((each) => (
            <option key={each} value={each}>
              {each}×
            </option>
          ))}
        </select>
      )}
      <fieldset aria-label="Camera">
        {[undefined, ...cameras].map((name) => (
          <button
            key={name ?? ""}
            type="button"
            title={helpFor(name)}
            aria-pressed={name === camera}
            onClick={() => onCamera(name)}
          >
            {name ?? "free"}
          </button>
        ))}
      </fieldset>
    </div>
  );
}
