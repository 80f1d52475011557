import { type ReactNode, useEffect, useRef, useState } from "react";
import type { CodeBlock } from "./sections.js";

const NOTICE_MS = 2000;

/** With `whole`, it draws a part of that block, and copies all of it. */
export function Code({ whole, children }: { whole?: CodeBlock; children: ReactNode }): ReactNode {
  const block = useRef<HTMLPreElement>(null);
  const [notice, setNotice] = useState<string>();
  useEffect(() => {
    const timer = notice ? setTimeout(setNotice, NOTICE_MS, undefined) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);

  async function copy(): Promise<void> {
    // A last newline would run a command as it is pasted.
    const code = (whole?.code ?? block.current?.textContent ?? "").replace(/\n$/, "");
    try {
      await navigator.clipboard.writeText(code);
      setNotice("Copied");
    } catch {
      setNotice("The browser refused. Select the code to copy it.");
    }
  }

  return (
    <div className="code-block">
      <pre ref={block}>{children}</pre>
      <button type="button" className="small" aria-live="polite" onClick={copy}>
        {notice ?? "Copy"}
      </button>
    </div>
  );
}
