/** The part of the daemon's protocol that the readiness contract needs. */
import { randomUUID } from "node:crypto";
import { createConnection } from "node:net";
import { Failure } from "./failure.js";
import type { StoreVersions } from "./state.js";

const READINESS_CONTRACT = 1;
const PROTOCOL = { name: "prime-agent.daemon", version: 7 };
const MAX_FRAME_CHARS = 1024 * 1024;

export interface Readiness {
  contract: number;
  ready: boolean;
  pid: number;
  version: string;
  store: StoreVersions;
  sessions: Record<string, number>;
  holders: { linked: number; pending: number; unreachable: number };
}

/** The fields that the lifeboat reads, of any frame. */
interface Frame {
  type?: string;
  id?: string;
  success?: boolean;
  data?: unknown;
  errorInfo?: { code?: string };
  lifecycleContract?: unknown;
}

/** Sends one command on a socket of its own, and gives its result. It rejects with the system's `code` if nobody listens. */
export async function call<Result>(socketPath: string, command: object, timeoutMs: number): Promise<Result> {
  const id = randomUUID();
  const line = `${JSON.stringify({ type: "command", id, protocol: PROTOCOL, clientId: "lifeboat", command: { ...command, id } })}\n`;
  const response = await exchange(socketPath, line, (frame) => frame.type === "response" && frame.id === id, timeoutMs);
  if (response.success) return response.data as Result;
  const code = response.errorInfo?.code ?? "no reason";
  throw new Failure(code, `It refused: ${code}.`);
}

export function readHello(socketPath: string, timeoutMs: number): Promise<Frame> {
  return exchange(socketPath, "", (frame) => frame.type === "daemon_hello", timeoutMs);
}

function exchange(
  socketPath: string,
  request: string,
  isAnswer: (frame: Frame) => boolean,
  timeoutMs: number,
): Promise<Frame> {
  const socket = createConnection({ path: socketPath });
  let timer: NodeJS.Timeout;
  return new Promise<Frame>((resolve, reject) => {
    timer = setTimeout(() => setImmediate(reject, new Error("It does not answer.")), timeoutMs);
    let partial = "";
    socket.on("error", reject).on("close", () => reject(new Error("It closed the socket.")));
    socket.setEncoding("utf8").on("data", (text: string) => {
      const lines = (partial + text).split("\n");
      partial = lines.pop() ?? "";
      try {
        if (partial.length > MAX_FRAME_CHARS) throw new Error("Its answer is too long.");
        const answer = lines.map((line): Frame => JSON.parse(line)).find(isAnswer);
        if (answer) resolve(answer);
      } catch (error) {
        reject(error);
      }
    });
    socket.write(request);
  }).finally(() => {
    clearTimeout(timer);
    socket.destroy();
  });
}

export async function requestReadiness(socketPath: string, timeoutMs: number): Promise<Readiness> {
  const answer = await call<Readiness | undefined>(socketPath, { type: "get_readiness" }, timeoutMs);
  const counts = [
    answer?.contract,
    answer?.pid,
    answer?.store?.format,
    answer?.store?.minReader,
    answer?.holders?.unreachable,
  ];
  if (answer && counts.every(Number.isInteger) && answer.contract >= READINESS_CONTRACT) return answer;
  throw new Error(`Its answer does not meet readiness contract ${READINESS_CONTRACT}.`);
}

export function isNotListening(error: unknown): boolean {
  return ["ENOENT", "ECONNREFUSED"].includes((error as NodeJS.ErrnoException).code ?? "");
}
