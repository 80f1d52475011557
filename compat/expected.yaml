# What each cell of the matrix must show. A release must behave as `current` wherever it is not named here.
#
# A verdict is a name for these facts, and a cell must match every one:
#   exit, error    the consumer's exit status, and the code of the error that it printed
#   answered       whether it printed the agent's text, exactly
#   sent           the kind of each prompt on the wire
#   delivered      how often the prompt is in the agent's own record
#   session        none was made, or it was adopted, left open, or closed with its agent gone
#   mode, reason   what Pylon said of its prompt
#   cleanup        what Comet claimed
#   leaks          whether Comet's output holds an id of a session or client
verdicts:
  pylon:
    correlated: &correlated
      exit: 0
      error: null
      answered: true
      sent: [correlated]
      delivered: 1
      session: open
      mode: correlated
      reason: null
    "fallback: SDK": &fallback { <<: *correlated, sent: [ordinary], mode: fallback, reason: sdk_feature_missing }
    "fallback: offer": &unoffered { <<: *fallback, reason: not_offered }
    "fallback: proof": { <<: *fallback, reason: not_proved }
    "refuses: attach": &rejected
      exit: 7
      error: invalid_attach_result
      answered: false
      sent: []
      delivered: 0
      session: closed
      mode: null
      reason: null
    "refuses: echo": { <<: *rejected, error: invalid_capabilities }
  comet:
    correlated:
      exit: 0
      error: null
      answered: true
      sent: [correlated]
      delivered: 1
      session: closed
      cleanup: settled
      leaks: false
    "refuses: SDK": &refusal
      exit: 7
      error: sdk_feature_missing
      answered: false
      sent: []
      delivered: 0
      session: none
      cleanup: none
      leaks: false
    "refuses: proof": &unproved { <<: *refusal, error: capability_not_proved, session: closed, cleanup: settled }
    "refuses: proof*": { <<: *unproved, cleanup: unproved }
    "refuses: attach": { <<: *unproved, error: invalid_attach_result }
    "refuses: echo": { <<: *unproved, error: invalid_capabilities }
  adoption:
    correlated: { <<: *correlated, session: adopted }
    "fallback: SDK": { <<: *fallback, session: adopted }
    "fallback: offer": { <<: *unoffered, session: adopted }

# For each SDK, the verdict on each daemon.
cells:
  pylon:
    stock: &fallsBack
      stock: "fallback: SDK"
      current: "fallback: SDK"
      prime: "fallback: SDK"
      no-echo: "fallback: SDK"
      no-offer: "refuses: echo"
      other-client: "refuses: attach"
    current:
      stock: "fallback: offer"
      current: correlated
      prime: "fallback: offer"
      no-echo: "fallback: proof"
      no-offer: "refuses: echo"
      other-client: "refuses: attach"
    no-token: *fallsBack
    unfrozen: *fallsBack
    # Prime's client checks neither the echo nor whom it is for.
    prime: { <<: *fallsBack, no-offer: "fallback: SDK", other-client: "fallback: SDK" }
  comet:
    stock: &refuses
      stock: "refuses: SDK"
      current: "refuses: SDK"
      prime: "refuses: SDK"
      no-echo: "refuses: SDK"
      no-offer: "refuses: SDK"
      other-client: "refuses: SDK"
    current:
      stock: "refuses: proof*"
      current: correlated
      prime: "refuses: proof*"
      no-echo: "refuses: proof"
      no-offer: "refuses: echo"
      other-client: "refuses: attach"
    no-token: *refuses
    unfrozen: *refuses
    prime: *refuses
  adoption:
    stock adopts from current: &older { stock: "fallback: SDK", current: "fallback: SDK", prime: "fallback: SDK" }
    current adopts from stock: &newer { stock: "fallback: offer", current: correlated, prime: "fallback: offer" }
    prime adopts from current: *older
    current adopts from prime: *newer
    current adopts from current: *newer
