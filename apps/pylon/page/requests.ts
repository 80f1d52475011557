import { type MouseEvent, useState } from "react";
import type { Action, ActionResult } from "../src/console/actions.js";
import { secret } from "./secret.js";

type WithoutId<Each> = Each extends unknown ? Omit<Each, "id"> & { id?: string } : never;

export class Refused extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export async function request<Result>(path: string, body?: object, key: string = secret()): Promise<Result> {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
    body: body && JSON.stringify(body),
    // With no referrer at all, a browser would name no origin either.
    referrerPolicy: "origin",
  }).catch(() => Promise.reject(new Error("The console did not answer. It is safe to try again.")));
  const answer = await response.json();
  if (!response.ok) throw new Refused(answer.message, response.status);
  return answer;
}

/** The second half of a double click would land on whatever came next: another question, prompt or turn. */
export function onFirstClick(handle: () => unknown): (event: MouseEvent) => unknown {
  return ({ detail }) => detail < 2 && handle();
}

export interface Actor {
  /** Gives nothing if it failed. An action that keeps its `id` is done once, however often it is sent. */
  act(action: WithoutId<Action>): Promise<ActionResult | undefined>;
  isBusy: boolean;
  error: string | undefined;
}

export function useActor(): Actor {
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  async function act(action: WithoutId<Action>): Promise<ActionResult | undefined> {
    setBusy(true);
    setError(undefined);
    try {
      return await request<ActionResult>("/api/actions", { id: crypto.randomUUID(), ...action });
    } catch (cause) {
      setError((cause as Error).message);
    } finally {
      setBusy(false);
    }
  }
  return { act, isBusy, error };
}
