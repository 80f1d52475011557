/** Why no test can kill these mutants. The names are those that `npm run test:mutation` prints. */
export const SURVIVORS: Record<string, string[]> = {
  "It narrows a type. The field that is read next is absent from the other cases, which gives the same result.": [
    'attachment isCurrent: "owner" in phase -> true',
    'attachment transition: "activeSessionId" in input.frame -> true',
    'dispatch forgetSnapshot: phase.kind === "attached" -> true',
    'replacement onReplaced: phase.kind === "syncing" -> true',
  ],
  "It narrows a type. An earlier line or the only caller has ruled the other cases out.": [
    'attachment onFrame: phase.kind === "ended" -> false',
    'attachment transition: phase.kind === "attached" -> true',
    "recovery retry: !recovery -> false",
    'replacement onSyncSnapshot: phase.stage.kind === "streaming" -> true',
  ],
  "It narrows a type. Only the phase and stage that began the work can get its result, and only once.": [
    'attachment transition: phase.kind === "connecting" -> true',
    'attachment transition: phase.kind === "syncing" -> true',
    'attempt failAttempt: phase.kind !== "connecting" && phase.kind !== "attaching" -> false',
    'attempt onAttachAnswer: stage.kind !== "asked" -> false',
    'replacement onLifecycles: phase.stage.kind !== "reconciling" -> false',
  ],
  "The next phase would reuse the owner, and its first work makes the driver stop this one's.": [
    "replacement onReplaced: lastOwner: syncing.owner -> not set",
    "replacement onReplaced: lastOwner: syncing.owner -> not set (2)",
    "replacement onSyncSnapshot: lastOwner: Math.max(state.lastOwner, syncing.owner) -> not set",
  ],
  "Without a transport, the wait for a hello fails the same try a moment later.": [
    "attempt onConnected: !state.greeting -> false",
  ],
  "It only saves work: a later check of the weight refuses the same frames.": [
    "fence weigh: weightBytes <= budgetBytes -> true",
    "fence weigh: value.length > budgetBytes -> false",
    "fence weigh: weightBytes > budgetBytes -> false",
    "fence weigh: weightBytes > budgetBytes -> false (2)",
  ],
  "A getter's descriptor has the value undefined, which is refused too.": [
    'fence weigh: "value" in property -> true',
    'fence weigh: !("value" in property) -> false',
  ],
  "It only saves a copy of the state.": ["dispatch forgetSnapshot: phase.snapshot -> true"],
  "An optional field would be undefined instead of absent.": [
    "attempt onAttemptSnapshot: lastEventCursor -> true",
    "attempt onAttemptSnapshot: promptLifecycles -> true",
  ],
  "It changes only how fast retries follow each other, and no test measures time.": [
    "recovery retry: failedTries: recovery.failedTries + 1 -> not set",
    "recovery retry: recovery: { ...recovery, failedTries: recovery.failedTries + 1 } -> not set",
  ],
};
