import { type ReactNode, useState } from "react";
import type { Card } from "../../src/console/wire.js";
import { countOf, stateOf } from "../format.js";
import { usePaged } from "../paged.js";
import { Question } from "../question.js";
import { hrefOf } from "../route.js";
import { About, Section } from "./parts.js";
import { troubleOf } from "./words.js";

/** A newcomer goes to the end, so that it never pushes another's Allow under the pointer. */
function useArrivalOrder(cards: Card[]): Card[] {
  const [order, setOrder] = useState<string[]>([]);
  const byId = new Map(cards.map((card) => [card.id, card]));
  const questionsFirst = cards.toSorted((one, other) => Math.sign(other.questions) - Math.sign(one.questions));
  const ids = [...new Set([...order.filter((id) => byId.has(id)), ...questionsFirst.map(({ id }) => id)])];
  if (ids.join() !== order.join()) setOrder(ids);
  return ids.flatMap((id) => byId.get(id) ?? []);
}

export function NeedsYou({ cards }: { cards: Card[] }): ReactNode {
  const [shown, more] = usePaged(useArrivalOrder(cards), 20);
  return (
    <Section title="Needs you" count={cards.length}>
      <ul className="items">
        {shown.map((card) => (
          <Need key={card.id} card={card} />
        ))}
      </ul>
      {more}
    </Section>
  );
}

function Need({ card }: { card: Card }): ReactNode {
  const isAsking = stateOf(card) === "asking";
  const questions = isAsking ? (card.openQuestions ?? []) : [];
  return (
    <li>
      <About card={card} />
      {questions.length === 0 && (
        <>
          <span className="chip" data-tone={isAsking ? "warn" : "bad"}>
            {isAsking ? countOf(card.questions, "question") : stateOf(card)}
          </span>
          <a className="button small" href={hrefOf({ view: "session", session: card.id })}>
            {isAsking ? "Answer" : "Decide"}
          </a>
        </>
      )}
      {!isAsking && <p className="cause">{troubleOf(card)}</p>}
      {questions.map((question) => (
        <Question key={question.id} session={card.id} question={question} />
      ))}
    </li>
  );
}
