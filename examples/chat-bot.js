// A chat bot that may be killed at any moment. Messages come as JSON lines on stdin, and replies leave on stdout.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { connect } from "@holdfast/agent-connection";

const [agent, cursorFile] = process.argv.slice(2);
if (!agent || !cursorFile) throw new Error("Usage: node chat-bot.js AGENT CURSOR_FILE");
const client = await connect({ start: true });
const post = (/** @type {object} */ message) => console.log(JSON.stringify(message));

async function receive() {
  for await (const line of createInterface(process.stdin)) {
    const { channel, id, text } = JSON.parse(line);
    // The message's id is the prompt's, so a message that comes again runs nothing.
    await client
      .open({ name: `chat-${channel}`, agent, approve: "reads" })
      .then((session) => session.prompt(text, { id }).admission.finally(() => session.dispose()))
      .then(() => post({ channel, accepted: id }))
      .catch((error) => post({ channel, retry: id, error: error.code }));
  }
}

/** @param {{ id: string, name: string | null }} session @param {string | undefined} id */
async function reply(session, id) {
  if (!id || !session.name?.startsWith("chat-")) return;
  const result = await client.turnResult(session.id, { id }).catch((error) => {
    if (error.code !== "unknown_session") throw error;
  });
  if (result) post({ channel: session.name.slice(5), replyTo: id, status: result.status, text: result.text });
}

/** @param {string} file */
async function follow(file) {
  for await (const event of client.watch({ after: existsSync(file) ? readFileSync(file, "utf8") : undefined })) {
    if (event.type === "turn_ended") await reply(event.session, event.promptId);
    // A reset stands for events that the feed no longer has. The logs still have the turns.
    for (const session of event.type === "reset" ? event.sessions : []) {
      for await (const record of client.readLog(session.id))
        if (record.event.type === "turn_ended") await reply(session, record.correlationId);
    }
    // The cursor is saved after the reply, so a kill may repeat a reply but never loses one.
    writeFileSync(`${file}.new`, event.cursor);
    renameSync(`${file}.new`, file);
  }
}

await Promise.all([receive(), follow(cursorFile)]);
