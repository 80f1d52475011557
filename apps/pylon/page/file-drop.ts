import { useEffect, useState } from "react";
import { attach } from "./draft.js";

/** Files that are dropped anywhere on the page join the draft of `session`. It says whether some are held over it. */
export function useFileDrop(session: string | undefined): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    if (session === undefined) return;
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      const onDrag = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        // The browser would leave the page for the file.
        event.preventDefault();
        setOver(type === "dragover");
        if (type === "drop") attach(session, [...event.dataTransfer.files]);
      };
      addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [session]);
  return isOver;
}
