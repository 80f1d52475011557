import type { ReactNode } from "react";
import type { Card, DaemonState } from "../../src/console/wire.js";

export function ChangesView(_props: { card: Card; daemon: DaemonState; turn?: number }): ReactNode {
  return null;
}
