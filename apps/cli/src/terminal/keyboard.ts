import { emitKeypressEvents, type Key } from "node:readline";
import type { WriteStream } from "node:tty";

export type Keystroke =
  | { type: "text"; text: string }
  | { type: "edit"; key: Key }
  | { type: "submit" | "interrupt" | "end" | "suspend" | "hangup" };

const CONTROL_KEYS: Readonly<Record<string, "interrupt" | "end" | "suspend">> = {
  c: "interrupt",
  d: "end",
  z: "suspend",
};

/** Takes over the keyboard, until the function that it gives is called. A paste is one text, line ends and all. */
export function readKeys(terminal: WriteStream, listener: (keystroke: Keystroke) => void): () => void {
  const { stdin } = process;
  let pasted: string | undefined;
  const onKey = (text: string | undefined, key: Key): void => {
    if (key.name === "paste-start") pasted = "";
    else if (pasted === undefined) listener(keystrokeOf(text, key));
    else if (key.name !== "paste-end") pasted += text ?? "";
    else {
      listener({ type: "text", text: pasted });
      pasted = undefined;
    }
  };
  const onHangup = (): void => listener({ type: "hangup" });
  emitKeypressEvents(stdin);
  stdin.on("error", onHangup).on("end", onHangup).on("keypress", onKey).setRawMode(true).resume();
  terminal.write("\x1b[?2004h");
  return () => {
    terminal.write("\x1b[?2004l");
    stdin.setRawMode(false).pause().off("keypress", onKey).off("end", onHangup).off("error", onHangup);
  };
}

function keystrokeOf(text: string | undefined, key: Key): Keystroke {
  const { name = "", ctrl, meta } = key;
  if (name === "return" || name === "enter") return meta ? { type: "text", text: "\n" } : { type: "submit" };
  const type = ctrl ? CONTROL_KEYS[name] : undefined;
  if (type) return { type };
  return text && !meta && !/\p{Cc}/u.test(text) ? { type: "text", text } : { type: "edit", key };
}
