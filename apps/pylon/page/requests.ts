import { type MouseEvent, useEffect, useState } from "react";
import type { ACTIONS, InputOf, QUERIES, ResultOf } from "../src/console/requests/index.js";
import { secret } from "./secret.js";

type Actions = typeof ACTIONS;
type Queries = typeof QUERIES;
type Action<Type extends keyof Actions> = { type: Type; id?: string } & Omit<InputOf<Actions[Type]>, "id">;
type Done<Type extends keyof Actions> = ResultOf<Actions[Type]> extends void ? object : ResultOf<Actions[Type]>;

export class Refused extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly code?: string,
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
  if (!response.ok) throw new Refused(answer.message, response.status, answer.code);
  return answer;
}

/** The second half of a double click would land on whatever came next: another question, prompt or turn. */
export function onFirstClick(handle: () => unknown): (event: MouseEvent) => unknown {
  return ({ detail }) => detail < 2 && handle();
}

export interface Actor {
  /** Gives nothing if it failed. An action that keeps its `id` is done once, however often it is sent. */
  act<Type extends keyof Actions>(action: Action<Type>): Promise<Done<Type> | undefined>;
  isBusy: boolean;
  error: string | undefined;
  errorCode: string | undefined;
}

export function useActor(): Actor {
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<Partial<Refused>>();
  async function act<Type extends keyof Actions>(action: Action<Type>): Promise<Done<Type> | undefined> {
    setBusy(true);
    setError(undefined);
    try {
      return await request<Done<Type>>("/api/actions", { id: crypto.randomUUID(), ...action });
    } catch (cause) {
      setError(cause as Error);
    } finally {
      setBusy(false);
    }
  }
  return { act, isBusy, error: error?.message, errorCode: error?.code };
}

export function query<Type extends keyof Queries>(
  body: { type: Type } & InputOf<Queries[Type]>,
): Promise<ResultOf<Queries[Type]>> {
  return request("/api/queries", body);
}

/** Asks again when the question or `version` changes. An answer to another question is never shown. */
export function useQuery<Type extends keyof Queries>(
  body: ({ type: Type } & InputOf<Queries[Type]>) | undefined,
  version?: unknown,
): { result?: ResultOf<Queries[Type]>; error?: string } {
  const json = JSON.stringify(body);
  const [answer, setAnswer] = useState<{ json: string; result?: ResultOf<Queries[Type]>; error?: string }>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new version is a reason to ask again
  useEffect(() => {
    if (json === undefined) return;
    let isCurrent = true;
    query<Type>(JSON.parse(json)).then(
      (result) => isCurrent && setAnswer({ json, result }),
      (error: Error) => isCurrent && setAnswer({ json, error: error.message }),
    );
    return () => {
      isCurrent = false;
    };
  }, [json, version]);
  return answer && answer.json === json ? answer : {};
}
