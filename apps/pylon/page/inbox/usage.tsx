import type { ReactNode } from "react";
import type { Card } from "../../src/console/wire.js";
import { costOf, titleOf, tokensOf } from "../format.js";
import { usePaged } from "../paged.js";
import { hrefOf } from "../route.js";
import { Section } from "./parts.js";

/** What the agents have reported. The page holds only some closed sessions, so none of those count. Currencies are never added to each other. */
export function Usage({ sessions }: { sessions: Card[] }): ReactNode {
  const totals = new Map<string, number>();
  for (const { usage } of sessions) {
    if (usage?.cost) totals.set(usage.cost.currency, (totals.get(usage.cost.currency) ?? 0) + usage.cost.amount);
  }
  const users = sessions
    .filter(({ usage }) => usage?.cost || usage?.size || usage?.totalTokens)
    .sort((one, other) => (other.usage?.cost?.amount ?? 0) - (one.usage?.cost?.amount ?? 0));
  const [shown, more] = usePaged(users, 6);
  if (users.length === 0) return null;
  return (
    <Section title="Usage of open sessions">
      <div className="card usage">
        <ul className="totals" aria-label="Totals">
          {[...totals].map(([currency, amount]) => (
            <li key={currency}>{costOf({ amount, currency })}</li>
          ))}
        </ul>
        <table>
          <thead>
            <tr>
              <th>Session</th>
              <th>Tokens</th>
              <th>Cost</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((card) => (
              <tr key={card.id}>
                <td>
                  <a className="clip" href={hrefOf({ view: "session", session: card.id })}>
                    {titleOf(card)}
                  </a>
                </td>
                <td className="muted">{tokensOf(card)}</td>
                <td>{card.usage?.cost && costOf(card.usage.cost)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more}
    </Section>
  );
}
