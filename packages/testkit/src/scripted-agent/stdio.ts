import type { AgentMessage } from "./directory.js";

/** Resolves when the pipe has taken the data. */
export function write(stream: NodeJS.WriteStream, data: string | Uint8Array): Promise<void> {
  return new Promise((resolve) => stream.write(data, () => resolve()));
}

/** A JSON-RPC message with its newline. */
export function lineOf(message: object): string {
  return `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
}

export function send(message: object): Promise<void> {
  return write(process.stdout, lineOf(message));
}

/** Splits stdin at byte 0x0A alone. It shares no code with the daemon, whose framing it helps to check. */
export function readMessages(onMessage: (message: AgentMessage) => void): void {
  let partial = "";
  process.stdin.setEncoding("utf8").on("data", (text: string) => {
    const lines = text.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() as string;
    for (const line of lines) onMessage(JSON.parse(line));
  });
}
