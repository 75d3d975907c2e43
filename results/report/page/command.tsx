import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

export function Command({ line }: { line: string }): JSX.Element {
  const code = useRef<HTMLElement>(null);
  const [said, setSaid] = useState("Copy");
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(line);
      setSaid("Copied");
    } catch {
      if (code.current) getSelection()?.selectAllChildren(code.current);
      setSaid("Selected");
    }
  };
  return (
    <div class="command">
      <code ref={code}>
        {/* A line may break between flags, but not at the hyphens within one. */}
        {line.split(/(?<= )(?=--)/).map((flag, i) => (
          <span key={i}>{flag}</span>
        ))}
      </code>
      <button type="button" onClick={copy} onBlur={() => setSaid("Copy")}>
        {said}
      </button>
    </div>
  );
}
