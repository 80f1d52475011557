/** What has been typed for each session. It outlives the prompt box, since a send can end after the user has moved on. */
import { useSyncExternalStore } from "react";

/** The id stays with the text until the console has taken it, through a reload too, so a retry sends nothing twice. */
export interface Draft {
  id: string;
  text: string;
}

const drafts = new Map<string, Draft>();
const sending = new Set<string>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function draftOf(session: string): Draft {
  const draft = drafts.get(session) ?? JSON.parse(sessionStorage.getItem(`draft:${session}`) ?? '{"id":"","text":""}');
  drafts.set(session, draft);
  return draft;
}

export function useDraft(session: string): Draft {
  return useSyncExternalStore(subscribe, () => draftOf(session));
}

export function editDraft(session: string, edit: (text: string) => string): void {
  const old = draftOf(session).text;
  const draft = { id: crypto.randomUUID(), text: edit(old) };
  if (draft.text === old) return;
  drafts.set(session, draft);
  try {
    sessionStorage.setItem(`draft:${session}`, JSON.stringify(draft));
  } catch {
    // It is too large to keep, and an older one must not come back in its place.
    sessionStorage.removeItem(`draft:${session}`);
  }
  for (const listener of listeners) listener();
}

/** One at a time: until `send` has succeeded the box still holds its text, which a second send would repeat. */
export async function sendDraft(session: string, send: (draft: Draft) => Promise<unknown>): Promise<boolean> {
  const draft = draftOf(session);
  if (draft.text.trim() === "" || sending.has(session)) return false;
  sending.add(session);
  if (!(await send(draft).finally(() => sending.delete(session)))) return false;
  editDraft(session, (text) => (text.startsWith(draft.text) ? text.slice(draft.text.length) : text));
  return true;
}
