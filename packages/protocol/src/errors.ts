/**
 * The fixed text for each code that a Holdfast daemon sends. No text holds an id, a path or a payload:
 * such details travel in a session's status and events.
 */
export const DAEMON_ERROR_MESSAGES = {
  malformed_frame: "The frame is not a JSON object. Send one JSON object on each line.",
  frame_too_large: "The command is larger than the daemon's limit of 64 MiB. Send less at once.",
  frame_too_deep: "The command nests JSON deeper than 256 levels. Flatten it.",
  unsupported_protocol: "The daemon speaks only prime-agent.daemon version 7. Use a matching client.",
  invalid_command: "A field of the command is missing or invalid. Correct it and send it again.",
  unknown_command: "The daemon does not know this command. Check its capabilities, or upgrade it.",
  command_id_conflict: "This command id was already used for another command. Use a new id.",
  command_result_uncertain: "The command was received, but its result is unknown. Check the session before a retry.",
  unknown_session: "There is no such session. List the sessions, or open one.",
  session_name_taken: "Another session has this name. Choose another name, or remove that session.",
  session_not_owned: "This client does not own the session. Close the session instead.",
  agent_mismatch: "The session runs another agent. Leave the agent out, or open a session with another name.",
  directory_not_found: "The session's directory does not exist or cannot be entered. Create it, or choose another.",
  environment_required:
    "The agent cannot start without a client's environment, and none is at hand that has the variables and MCP servers it needs. Send the command again with one.",
  agent_not_found: "The agent's program does not exist or cannot be run. Install it, or correct its command.",
  agent_start_failed: "The agent failed to start, and created nothing. The session's status gives the cause.",
  agent_lacks_option:
    "The agent does not offer to take additional directories or a system prompt. Leave that out, or choose another agent.",
  system_prompt_fixed:
    "A conversation keeps the system prompt that it began with. Leave it out, or open a new session.",
  startup_mismatch:
    "The session's agent runs with other additional directories or another system prompt. Park the session first, or open another.",
  agent_start_timeout: "The agent did not answer in time, and created nothing. Try again with a longer start timeout.",
  authentication_required: "The agent needs a login. Log in with the agent's own command, then send the prompt again.",
  agent_error: "The agent answered the prompt with an error. The session's log gives the agent's words.",
  unsupported_content: "The agent cannot take this kind of image or file. Send the prompt without it.",
  option_rejected: "The agent does not take a mode or option of the session. Set one that its status offers.",
  mcp_mismatch: "The session's agent runs with other MCP servers. Park the session first, or open another.",
  agent_session_taken: "Another session has this agent session. Use that one, or close it first.",
  invalid_form: "The answer does not fit the form. Give each required field, with a value that the form allows.",
  session_lost:
    "The session's agent ended unasked, and nothing has replaced it. Restart the session to restore it, or restart it fresh to accept the loss. Its log is kept under HOLDFAST_HOME.",
  session_blocked:
    "Creating or restoring the agent's session had no certain result. Restart the session to restore it, or restart it fresh to accept the loss. Its guard is kept under HOLDFAST_HOME.",
  session_closed: "The session is closed. Read its log, remove it, or open a session with another name.",
  session_external:
    "The session runs in its agent's own terminal, so Holdfast cannot drive it. Hand it over to another session.",
  session_busy: "The session has work under way. Wait for it, or cancel it.",
  session_restarted:
    "The session was restarted before the prompt ended. Read its log before you send the prompt again.",
  session_parked: "The session was stopped before the prompt ended. Read its log before you send the prompt again.",
  session_unreachable:
    "The session's holder is alive but does not answer. Resume that process if it was stopped, or close the session.",
  session_not_closed: "The session still has an agent. Close it first.",
  cannot_restore: "The agent cannot restore this session. Leave it running, or restart it fresh to accept the loss.",
  queue_full: "The session already has 1,024 queued prompts. Wait for some to finish.",
  prompt_cancelled: "The prompt was cancelled before it reached the agent.",
  no_running_turn: "No turn is running, or it is being cancelled, so there is none to steer. Send a prompt instead.",
  steering_unsupported:
    "The agent cannot take a message in mid-turn. Send it as a prompt, which can wait for the turn or interrupt it.",
  steering_too_late: "The turn ended before the agent could take the message. Send it as a prompt.",
  steering_failed: "The agent did not confirm the message. The session's log gives the cause.",
  capability_not_negotiated: "This socket has not negotiated the command's capability. Attach with it first.",
  correlation_id_conflict: "This prompt id was already used for another prompt. Use a new id.",
  session_replaced:
    "The session was restarted fresh, so its agent remembers nothing from before. Attach again, and decide what to send.",
  invalid_cursor: "The cursor is not a place in this session's log. Use one that this session gave.",
  unknown_permission: "That permission request is not open: it was answered, or its turn ended.",
  ambiguous_answer: "The permission request can be allowed in several ways. Choose one of its options.",
  unknown_permission_option: "The permission request has no such option. Choose one that it lists.",
  invalid_rule: "A permission rule does not parse. Write it as KIND or KIND(PATTERN), such as execute(npm test *).",
  rules_too_large:
    "A session or a prompt can have 1,024 permission rules, of 4,096 characters each and 128 KiB in all. Remove some, or use wider patterns.",
  unknown_rule: "The session has no such rule, so nothing was changed. Give it as the session's status lists it.",
  worktree_needs_git:
    "A worktree needs git, and a directory in a git work tree. Install git, choose such a directory, or leave the worktree out.",
  unknown_base: "The worktree's base is not a commit of this repository. Name one that is, or make a first commit.",
  worktree_failed:
    "The worktree could not be made or removed. The daemon's log file under HOLDFAST_HOME gives the cause.",
  worktree_mismatch: "The session exists, and has no worktree. Leave that out, or open a session with another name.",
  no_worktree: "The session has no worktree: it was opened without one, or that was discarded.",
  worktree_not_ready:
    "The session's worktree is not ready. Open the session again with a worktree, which finishes its set-up.",
  worktree_setup_failed:
    "The worktree's set-up command failed or was interrupted, and the session's log has its output. Open the session again with a worktree to retry, or discard it.",
  worktree_busy:
    "A turn, a merge or a discard is under way in the worktree or in the checkout that it came from. Wait for it, or cancel it.",
  worktree_unmerged:
    "The session's worktree has work that is not merged, so both are kept. Merge it, or discard it with force.",
  worktree_in_use: "Another session uses this session's worktree, so both are kept. Close that session first.",
  worktree_elsewhere:
    "This home is a copy or was moved, and the worktree belongs to the original. Use that home, or git itself.",
  patch_too_large: "The patch is larger than 256 MiB. Ask for one turn at a time, or only for the list of files.",
  daemon_already_running: "A daemon already serves this home. Use it, or stop it first.",
  home_unusable:
    "The home cannot be used: it must be a directory that belongs to this user and can be written. Check HOLDFAST_HOME.",
  store_unavailable:
    "The store could not be read or written, so the daemon stopped. Running turns go on. Check the free space, permissions and integrity of the files under HOLDFAST_HOME, then read the session's log before you send a prompt again.",
  store_unreadable:
    "A part of the store could not be read. The daemon goes on, and its log file under HOLDFAST_HOME gives the cause. Check the store with holdfast health.",
  store_too_new:
    "The store was written by a newer Holdfast, and is left untouched. Upgrade, or point HOLDFAST_HOME at another directory.",
  internal_error: "The daemon failed to handle the command. Its log file under HOLDFAST_HOME gives the cause.",
} as const;

/** A code that a Holdfast daemon sends. A newer daemon may send others. */
export type DaemonErrorCode = keyof typeof DAEMON_ERROR_MESSAGES;

/** A way to log in that an agent lists. */
export interface AuthMethodSummary {
  id: string;
  name: string;
  description?: string;
}

/** The typed part of a failed response. */
export interface ErrorInfo {
  code: DaemonErrorCode | (string & {});
  /** True if a prompt may have reached the agent. A Holdfast daemon always sets it. */
  mayHaveBeenDelivered?: boolean;
  /** With `invalid_command`: the field's name. With `invalid_rule` and `unknown_rule`: the rule's place, such as `deny[0]`. */
  field?: string;
  /** With `authentication_required`. */
  authMethods?: AuthMethodSummary[];
  /** With a store's failure, `session_lost` and `session_blocked`: the SHA-256 of the store's real path. */
  storeRef?: string;
}

/** Whether this release has a fixed text for `code`. */
export function isDaemonErrorCode(code: unknown): code is DaemonErrorCode {
  return typeof code === "string" && Object.hasOwn(DAEMON_ERROR_MESSAGES, code);
}
