/** What has been typed for each session. It outlives the prompt box, since a send can end after the user has moved on. */
import { useSyncExternalStore } from "react";
import { type Attachment, findExcess, readAttachment } from "./attachments.js";

/** The id stays with the text until the console has taken it, through a reload too, so a retry sends nothing twice. */
export interface Draft {
  id: string;
  text: string;
  attachments: Attachment[];
  /** Why files that the user gave are not among them. */
  problems: string[];
}

const drafts = new Map<string, Draft>();
const sending = new Set<string>();
/** Files are read one batch after another, and a send waits for them. */
const reading = new Map<string, Promise<void>>();
/** The last prompt with files, which get another try if it fails. */
let lastSent: Draft | undefined;
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Storage has no room for files, so it has only their names. */
function load(session: string): Draft {
  const { id = "", text = "", names = [] } = JSON.parse(sessionStorage.getItem(`draft:${session}`) ?? "{}");
  const problems = names.map((name: string) => `${name} was not kept through the reload. Attach it again.`);
  return { id, text, attachments: [], problems };
}

function draftOf(session: string): Draft {
  const draft = drafts.get(session) ?? load(session);
  drafts.set(session, draft);
  return draft;
}

function change(session: string, part: Partial<Draft>): void {
  const draft = { ...draftOf(session), id: crypto.randomUUID(), ...part };
  drafts.set(session, draft);
  const { id, text, attachments } = draft;
  try {
    sessionStorage.setItem(
      `draft:${session}`,
      JSON.stringify({ id, text, names: attachments.map(({ name }) => name) }),
    );
  } catch {
    // It is too large to keep, and an older one must not come back in its place.
    sessionStorage.removeItem(`draft:${session}`);
  }
  for (const listener of listeners) listener();
}

export function useDraft(session: string): Draft {
  return useSyncExternalStore(subscribe, () => draftOf(session));
}

export function editDraft(session: string, edit: (text: string) => string): void {
  const old = draftOf(session).text;
  const text = edit(old);
  if (text !== old) change(session, { text });
}

/** Puts a prompt that was not delivered back, after what has been typed since. */
export function takeBack(session: string, { id, text }: { id: string; text: string }): void {
  const draft = draftOf(session);
  change(session, {
    text: [draft.text, text].filter(Boolean).join("\n"),
    attachments: [...new Set([...draft.attachments, ...(lastSent?.id === id ? lastSent.attachments : [])])],
  });
}

export function attach(session: string, files: File[]): void {
  async function read(): Promise<void> {
    const problems: string[] = [];
    for (const file of files) {
      const read = findExcess(file, draftOf(session).attachments) ?? (await readAttachment(file).catch(messageOf));
      if (typeof read === "string") problems.push(`${file.name} was not attached. ${read}`);
      else change(session, { attachments: [...draftOf(session).attachments, read] });
    }
    change(session, { id: draftOf(session).id, problems });
  }
  reading.set(session, Promise.resolve(reading.get(session)).then(read));
}

const messageOf = ({ message }: Error): string => message;

export function detach(session: string, attachment: Attachment): void {
  change(session, { attachments: draftOf(session).attachments.filter((each) => each !== attachment), problems: [] });
}

export function isBlank({ text, attachments }: Draft): boolean {
  return text.trim() === "" && attachments.length === 0;
}

/** One at a time: until `send` has succeeded the box still holds its text, which a second send would repeat. */
export async function sendDraft(session: string, send: (draft: Draft) => Promise<unknown>): Promise<boolean> {
  const seen = draftOf(session).problems;
  if (reading.has(session)) await reading.get(session);
  const draft = draftOf(session);
  // The user has yet to read that a file was left out.
  if (draft.problems !== seen && draft.problems.length > 0) return false;
  if (isBlank(draft) || sending.has(session)) return false;
  sending.add(session);
  if (!(await send(draft).finally(() => sending.delete(session)))) return false;
  if (draft.attachments.length > 0) lastSent = draft;
  const { text, attachments } = draftOf(session);
  change(session, {
    text: text.startsWith(draft.text) ? text.slice(draft.text.length) : text,
    attachments: attachments.filter((each) => !draft.attachments.includes(each)),
    problems: [],
  });
  return true;
}
