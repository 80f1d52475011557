import { expect, test } from "vitest";
import { Answer } from "../src/answer.js";

const ID = "0123456789abcdef0123";
const say = (delta) => ({
  type: "session_event",
  attribution: { scope: "prompt", correlationId: "prompt-id" },
  event: { type: "message_update", assistantMessageEvent: { type: "text_delta", delta } },
});

test("an answer that is cut short inside an id does not show the id's start", () => {
  const answer = new Answer("prompt-id", 100);
  answer.onEvent(say(`It is ${ID.slice(0, 15)}`));
  expect(answer.text([ID])).toBe("It is [id]");
});

test("a whole answer may end as an id begins", () => {
  const answer = new Answer("prompt-id", 100);
  answer.onEvent(say("It is 01234"));
  answer.onEvent({ type: "prompt_lifecycle", lifecycle: { correlationId: "prompt-id", phase: "completed" } });
  expect(answer.text([ID])).toBe("It is 01234");
});
