import { isRecord, type TurnLimits } from "@holdfast/protocol";

/** Nothing if no limit is set, which needs no capability. Whatever else was given is the daemon's to judge. */
export function givenLimits(limits: TurnLimits | undefined): TurnLimits | undefined {
  return isRecord(limits) && Object.values(limits).every((limit) => limit === undefined) ? undefined : limits;
}
