# Every token in the SDK's registry and every capability that the daemon offers. `npm run ledgers:check` holds this file
# to both, to the tests that it names, to upstream-review.md and to earlier releases.
#
# owner     The package that answers for the meaning.
# upstream  Whether Prime Agent has it.
# decision  retain: ours to keep up. adopt: upstream defines it, and we follow. retire: no new use, though it keeps working.

bounded_daemon_ingress_v1:
  kind: token
  meaning: DaemonClient drops the transport at a frame past maxInboundFrameBytes, before it has buffered or parsed that frame.
  owner: "@holdfast/daemon-client"
  firstVersion: 0.2.0
  upstream: false
  decision: retain
  revisit: When Prime's client bounds its inbound frames.
  tests:
    tests/sdk/rules-16-17-ingress-privacy.test.ts:
      - a frame that never ends is refused once its pieces pass the limit, counted in bytes

negotiated_daemon_session_capabilities_v1:
  kind: token
  meaning: supportsNegotiatedCapability is true only with the offer, the request and the echo, for the current attachment on the current transport.
  owner: "@holdfast/agent-connection"
  firstVersion: 0.2.0
  upstream: false
  decision: retain
  revisit: When Prime's SDK gives a proof after attach, and its daemon echoes only what it offers.
  tests:
    tests/sdk/rules-01-07-proof.test.ts:
      - the offer is true before an attach, and the proof only after it
      - a daemon that would echo anything is not asked for what it did not offer
      - a capability that the echo leaves out is not proved, and the others are
      - has ended for every connection when the first hears of a loss

session_transcripts_v1:
  kind: token
  meaning: A client's transcript gives a session's items under stable keys, after a cursor or in pages from the end, on any daemon with a log.
  owner: "@holdfast/agent-connection"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When Prime's SDK resumes a session's messages from a cursor.
  tests:
    tests/api/transcript.test.ts:
      - a consumer that restarts after any item repeats nothing and misses nothing
      - pages backwards have the keys of a whole reading, inside one long turn and across a fresh restart
      - 0.2.0's daemon gives the same pages

named_agents_v1:
  kind: token
  meaning: A client's open takes an agent's name, which brings its definition from the config, then and for each later start. The config approves nothing unless the app opts in.
  owner: "@holdfast/agent-connection"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When ACP has a standard way to name and launch an agent.
  tests:
    tests/api/named-agents.test.ts:
      - a name brings its definition, and brings it again for each later start
      - the app's options win, and the config approves nothing unless the app opts in

session_steering_v1:
  kind: token
  meaning: A session has steer, and its prompt takes interrupt. Both are refused unless the daemon offers steering_v1.
  owner: "@holdfast/agent-connection"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When ACP has a standard way to steer a turn.
  tests:
    tests/api/steering.test.ts:
      - a daemon that offers no steering is sent neither a message nor an interrupt

turn_settings_v1:
  kind: token
  meaning: A session's prompt takes settings, which are refused unless the daemon offers prompt_settings_v1.
  owner: "@holdfast/agent-connection"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When an ACP prompt can carry a mode or a model.
  tests:
    tests/api/prompt-settings.test.ts:
      - a daemon without prompt_settings_v1 is sent no prompt that has settings

session_permission_rules_v1:
  kind: token
  meaning: open and prompt take permissions, and a client changes, explains and saves rules. All are refused unless the daemon offers permission_rules_v1.
  owner: "@holdfast/agent-connection"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When ACP gives a tool's input a standard shape.
  tests:
    tests/api/permission-rules.test.ts:
      - a daemon that offers no rules is sent none, also not again after a reconnect

session_worktrees_v1:
  kind: token
  meaning: A client opens a session with a worktree, and has merge and discard. All are refused unless the daemon offers worktrees_v1.
  owner: "@holdfast/agent-connection"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When ACP has a standard way to isolate a session's files.
  tests:
    tests/worktrees/sessions.test.ts:
      - a session works in its own worktree, which is set up once, merged and discarded
      - a worktree that cannot be made leaves nothing, and an older daemon is sent nothing

session_changes_v1:
  kind: token
  meaning: A client has diff, open takes snapshots, and a turn's result has changes.
  owner: "@holdfast/agent-connection"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When ACP reports the files that a turn changed.
  tests:
    tests/api/turn-changes.test.ts:
      - a daemon without turn_changes_v1 is asked for no diff and no snapshots

home_watch_v1:
  kind: token
  meaning: A client has watch.
  owner: "@holdfast/agent-connection"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When Prime's SDK follows all sessions from one cursor.
  tests:
    tests/api/home-feed.test.ts:
      - a daemon without home_feed_v1 is not asked for the feed

turn_limits_v1:
  kind: token
  meaning: A session's prompt takes limits, and its result has limit and limitWarning. They are refused unless the daemon offers turn_budgets_v1.
  owner: "@holdfast/agent-connection"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When ACP lets a prompt carry a budget.
  tests:
    tests/api/budgets.test.ts:
      - a daemon that keeps no limits is sent no prompt that has any

turn_control_v1:
  kind: token
  meaning: A client has withdrawPrompt, its cancelTurn takes id, and its handover takes successor.
  owner: "@holdfast/agent-connection"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When Prime's SDK can name the prompt that it cancels.
  tests:
    tests/api/session-overview.test.ts:
      - a daemon without session_overview_v1 is sent no withdrawal and no successor

attach_snapshot:
  kind: capability
  meaning: An attach result has a snapshot of the session and the echo of the client's capabilities.
  owner: "@holdfast/protocol"
  firstVersion: 0.1.0
  upstream: true
  decision: adopt
  revisit: &next-protocol When Prime's protocol leaves version 7.
  tests:
    tests/daemon/v7-core.test.ts:
      - an attach in mid-turn has the text so far in its snapshot, and the rest as deltas
      - the echo holds only what was both requested and offered

event_sequence:
  kind: capability
  meaning: Events carry a cursor whose sequence number grows within its generation.
  owner: "@holdfast/protocol"
  firstVersion: 0.1.0
  upstream: true
  decision: adopt
  revisit: *next-protocol
  tests:
    tests/daemon/v7-core.test.ts:
      - a turn has Prime's events, numbered without a gap, before prompt_and_wait answers

slim_attach:
  kind: capability
  meaning: An attach result does not repeat its snapshot's summary and messages at the top level.
  owner: "@holdfast/protocol"
  firstVersion: 0.1.0
  upstream: true
  decision: adopt
  revisit: *next-protocol
  tests:
    tests/daemon/v7-core.test.ts:
      - only a slim attach leaves out the copies of the summary and messages

chunked_snapshot:
  kind: capability
  meaning: A snapshot's messages follow in chunks, between a begin and an end.
  owner: "@holdfast/protocol"
  firstVersion: 0.1.0
  upstream: true
  decision: adopt
  revisit: *next-protocol
  tests:
    tests/daemon/v7-core.test.ts:
      - a long message reaches a v7 client whole, and a long transcript comes in chunks

client_owned_sessions:
  kind: capability
  meaning: A session can belong to one client, and ends when that client completes it or is gone.
  owner: "@holdfast/daemon"
  firstVersion: 0.1.0
  upstream: true
  decision: adopt
  revisit: *next-protocol
  tests:
    tests/daemon/owned-sessions.test.ts:
      - an owned session is closed when its owner is gone, and one whose owner stays is not

extension_ui:
  kind: capability
  meaning: Questions for the user come as extension_ui_request, and are answered by extension_ui_response.
  owner: "@holdfast/daemon"
  firstVersion: 0.1.0
  upstream: true
  decision: adopt
  revisit: *next-protocol
  tests:
    tests/daemon/v7-core.test.ts:
      - a permission is a select, also for a client that attaches later, and options of one name stay apart

session_input_admission:
  kind: capability
  meaning: prompt and follow_up answer on admission, and prompt_and_wait at the turn's end.
  owner: "@holdfast/daemon"
  firstVersion: 0.1.0
  upstream: true
  decision: adopt
  revisit: *next-protocol
  tests:
    tests/daemon/v7-core.test.ts:
      - abort ends the running turn, and the queue goes on

session_control_v1:
  kind: capability
  meaning: An offer of the commands that open a session with a chosen agent, report its state, answer its permissions, and park, restart, close or remove it.
  owner: "@holdfast/daemon"
  firstVersion: 0.1.0
  upstream: false
  decision: retain
  revisit: When Prime's daemon hosts agents other than its own.
  tests:
    tests/daemon/no-silent-replacement.test.ts:
      - the first start is lazy, and happens once however many callers race
      - a parked session has no process, and its next prompt restores it

correlated_prompt_lifecycle_v1:
  kind: capability
  meaning: A prompt has a caller's id and visible phases, runs at most once under that id, and is named by its events.
  owner: "@holdfast/daemon"
  firstVersion: 0.2.0
  upstream: false
  decision: retain
  revisit: When Prime offers this name, or other ids for prompts that its events carry.
  tests:
    tests/daemon/correlated-prompts.test.ts:
      - a prompt goes through its phases, and its events name it
      - an id runs once, whoever sends it again, and other text under it is a conflict

authoritative_owned_session_cleanup_v1:
  kind: capability
  meaning: An offer of get_owned_session_cleanup, which answers settled only once the session's processes were seen to be gone.
  owner: "@holdfast/daemon"
  firstVersion: 0.2.0
  upstream: false
  decision: retain
  revisit: When Prime lets another client ask whether an owned session's worker is gone.
  tests:
    tests/daemon/owned-sessions.test.ts:
      - an owned session is its owner's alone, and any client can ask how its cleanup stands

acp_updates_v1:
  kind: capability
  meaning: Events are the session's log, with the agent's ACP updates as they came, and attach replays from a cursor.
  owner: "@holdfast/daemon"
  firstVersion: 0.2.0
  upstream: false
  decision: retain
  revisit: When ACP version 2 is stable, or Prime replays deltas from a cursor.
  tests:
    tests/daemon/acp-updates.test.ts:
      - updates pass as they came, unknown kinds and fields included
      - an attach replays from a cursor inside a batch, and goes on live with no gap or repeat

episodes_v1:
  kind: capability
  meaning: An offer of checkpoints, handovers, providers' events and the daemon's check of itself, and of a prompt's context.
  owner: "@holdfast/daemon"
  firstVersion: 0.2.0
  upstream: false
  decision: retain
  revisit: When the lifecycle contract leaves version 1.
  tests:
    tests/episodes/episodes.test.ts:
      - a checkpoint has the cursor, the note and git's state, and changes nothing in the repository
      - a lost session's work goes on in another, on another agent, with its brief

external_outcomes_v1:
  kind: capability
  meaning: An offer to record a provider's turn as cancelled or failed, from the outcome in its event.
  owner: "@holdfast/daemon"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When the lifecycle contract leaves version 1.
  tests:
    tests/episodes/hook-turns.test.ts:
      - Claude's interrupted and rate-limited turns are recorded once, with their edits
      - a daemon without external_outcomes_v1 is sent no unfinished turn

readiness_v1:
  kind: capability
  meaning: An offer of get_readiness, which the live daemon answers from its store and holders with counts and states alone.
  owner: "@holdfast/daemon"
  firstVersion: 0.2.0
  upstream: false
  decision: retain
  revisit: When the readiness contract leaves version 1.
  tests:
    tests/daemon/readiness.test.ts:
      - readiness has the store's versions and counts of sessions and holders, and no name or prompt

agent_settings_v1:
  kind: capability
  meaning: An offer of modes and config options, MCP servers, attachments, forms, adopted sessions and parking when idle.
  owner: "@holdfast/daemon"
  firstVersion: 0.2.0
  upstream: false
  decision: retain
  revisit: When ACP version 2 is stable.
  tests:
    tests/api/settings.test.ts:
      - a model and a mode are set before the first prompt, and again after a restore
      - MCP servers and variables reach the agent, are stored nowhere, and are needed at each start

upkeep_v1:
  kind: capability
  meaning: An offer of search_logs and prune_sessions.
  owner: "@holdfast/daemon"
  firstVersion: 0.2.0
  upstream: false
  decision: retain
  revisit: When the store has an index of its text.
  tests:
    tests/api/settings.test.ts:
      - a search finds text across updates and sessions, and a prune deletes only what is closed

steering_v1:
  kind: capability
  meaning: An offer of steer_turn, which adds a message to the running turn at most once, and of a prompt's interrupt.
  owner: "@holdfast/daemon"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When ACP has a standard way to steer a turn.
  tests:
    tests/api/steering.test.ts:
      - a steering message joins the running turn once, from any client, and is in its transcript
      - an interrupting prompt cancels the turn and goes ahead of the queue, also under the next daemon

worktrees_v1:
  kind: capability
  meaning: An offer of open_worktree_session, merge_worktree and discard_worktree, and of a worktree in a status.
  owner: "@holdfast/daemon"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When ACP has a standard way to isolate a session's files.
  tests:
    tests/worktrees/sessions.test.ts:
      - a session works in its own worktree, which is set up once, merged and discarded
      - close, rm and prune keep work that is not merged, and a worktree that another session uses

turn_undo_v1:
  kind: capability
  meaning: An offer of undo_turn, which takes back a turn's files or brings them back, and replaces none that it has not saved.
  owner: "@holdfast/daemon"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When ACP has a standard way to take back a turn's edits.
  tests:
    tests/undo/random-turns.test.ts:
      - undo gives back the tree before each random turn, redo the one after it, and .git is unchanged
    tests/undo/undo.test.ts:
      - not even force replaces what is not saved, or follows a link
      - a daemon that offers no undo is not sent one

transcript_v1:
  kind: capability
  meaning: An offer of find_turn_start, which gives the place just before the last turn that started by a sequence number, and of find_latest_record, which gives the latest record of a kind.
  owner: "@holdfast/daemon"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When the store keeps folded items.
  tests:
    tests/api/transcript.test.ts:
      - the latest items are read from their turn's start, and without transcript_v1 from the log's

turn_changes_v1:
  kind: capability
  meaning: An offer of snapshots around each turn in a git work tree, of changes in its outcome, and of get_diff and read_patch.
  owner: "@holdfast/daemon"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When ACP reports the files that a turn changed.
  tests:
    tests/api/turn-changes.test.ts:
      - a turn has its changes while it runs, and however it ends

agent_startup_v1:
  kind: capability
  meaning: An offer of additional directories, a system prompt and an auth method for each start, and of agentInfo in a status.
  owner: "@holdfast/daemon"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When ACP version 2 is stable.
  tests:
    tests/api/agent-startup.test.ts:
      - a system prompt is in the status with the agent's version, and is kept if the agent stops offering it
      - a daemon without agent_startup_v1 is sent none of its options

prompt_settings_v1:
  kind: capability
  meaning: An offer of settings that wait with a prompt, and that the agent takes just before its turn.
  owner: "@holdfast/daemon"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When an ACP prompt can carry a mode or a model.
  tests:
    tests/api/prompt-settings.test.ts:
      - each queued prompt runs under its own settings, through a killed daemon, and the last ones stay
      - a daemon without prompt_settings_v1 is sent no prompt that has settings

home_feed_v1:
  kind: capability
  meaning: An offer of read_feed, which gives all sessions' milestones in one order from a cursor, or a reset.
  owner: "@holdfast/daemon"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When Prime's daemon has a durable feed of its sessions.
  tests:
    tests/api/home-feed.test.ts:
      - the feed has a session's milestones once and in order, through killed daemons, and none of its text
      - a cursor that cannot be followed gets a reset with the present state

session_list_v1:
  kind: capability
  meaning: An offer of filters and a limit in list_session_statuses.
  owner: "@holdfast/daemon"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When Prime's list gives a session's state and agent.
  tests:
    tests/api/many-sessions.test.ts:
      - filters and a limit give the same sessions with and without session_list_v1

session_overview_v1:
  kind: capability
  meaning: An offer of withdraw_prompt, of status_changed in the feed, and of a status's title, turn, queue, checkout and successor.
  owner: "@holdfast/daemon"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When Prime's list gives a session's queue with ids.
  tests:
    tests/api/session-overview.test.ts:
      - a status names the running turn and the queue, and a withdrawal or a named cancel hits no other prompt

background_work_v1:
  kind: capability
  meaning: An offer of wait_for_background, and of a status that has the agent's own turn and its background tasks.
  owner: "@holdfast/daemon"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When ACP marks the turns that an agent begins by itself.
  tests:
    tests/cli/background-work.test.ts:
      - a process that a turn started keeps the session from parking, and the agent's own helper does not

notify_command_v1:
  kind: capability
  meaning: An offer of a command for each session, which the daemon runs when it asks, ends a turn or is lost.
  owner: "@holdfast/daemon"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When Prime's daemon can tell a person who has no client attached.
  tests:
    tests/cli/being-told.test.ts:
      - a notification that a killed daemon cut short runs once more, and never in a copy of the home
      - a daemon without notify_command_v1 is refused the option, and is not sent the default

turn_budgets_v1:
  kind: capability
  meaning: An offer of limits on a prompt's tool calls, time and cost, which the daemon keeps and names in the outcome.
  owner: "@holdfast/daemon"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When ACP lets a prompt carry a budget.
  tests:
    tests/api/budgets.test.ts:
      - limits hold with no client and through a killed daemon, and a tool past the limit is not allowed
      - a cost limit counts this turn alone, and says when it could not hold

permission_rules_v1:
  kind: capability
  meaning: An offer of permission rules for a session and a turn, and of change_rules, explain_rules and suggest_rules.
  owner: "@holdfast/daemon"
  firstVersion: 0.3.0
  upstream: false
  decision: retain
  revisit: When ACP gives a tool's input a standard shape.
  tests:
    tests/api/permission-rules.test.ts:
      - deny wins over ask, ask over allow, and the policy takes the rest, with the rule in the log
      - rules hold with no client, through a killed daemon, and in the agent's own turn
