import type { Asking } from "./asking.js";
import type { TranscriptEntry } from "./hooks.js";
import type { AgentLogin } from "./login.js";
import type { OutcomeSignals } from "./outcome-signals.js";
import type { ToolInput } from "./tool-input.js";

/** An agent that Holdfast knows by name. */
export interface Agent {
  readonly name: string;
  /** The program that speaks ACP, which is found on `PATH`. */
  readonly command: string;
  readonly args: readonly string[];
  /** What it calls itself in the `agentInfo` of its answer to `initialize`. */
  readonly reportedName?: string;
  /** The shell command that installs the program. It is shown to the user, and never run. */
  readonly install: string;
  /** On an older Node, npm silently installs an old release instead. */
  readonly minNodeMajor?: number;
  /** What its answer to `initialize` does not say of logging in. */
  readonly login?: AgentLogin;
  /** Variables that the program must not inherit. */
  readonly unset?: readonly string[];
  /** The `_meta` of each request that creates or restores a session. */
  readonly sessionMeta?: Readonly<Record<string, unknown>>;
  /** Absent if Holdfast does not know how to make it ask. */
  readonly asking?: Asking;
  readonly outcomes?: OutcomeSignals;
  /** When it reports a cost, if that is known and too late to stop a turn. */
  readonly reportsCost?: "never" | "at_turn_end";
  /** What permission rules read. */
  readonly toolInput?: ToolInput;
  /** Where it offers several options of one kind, the ids of those that mean a plain yes or no and nothing more. */
  readonly plainAnswers?: readonly string[];
  /** Where its models and modes differ from what ACP describes. */
  readonly options?: {
    /** It takes names of models that it does not list, and refuses those that it does not know. */
    readonly resolvesModels?: boolean;
    /** Config options whose choices also count as modes. */
    readonly otherModeOptions?: readonly string[];
    /**
     * It reports a change of mode as a chunk of text: `prefix`, then the mode's id. Text that names a mode in
     * `onlyWhenSet` is believed only while Holdfast is setting that mode.
     */
    readonly modeText?: { readonly prefix: string; readonly onlyWhenSet: readonly string[] };
  };
  /** Present if it accepts stdio MCP servers and then leaves them out: what the user is told. */
  readonly dropsStdioServers?: string;
  /** Present if it silently leaves out all MCP servers in a folder that it does not trust. */
  readonly folderTrust?: {
    /** Its files are in `directory`, under the directory in `homeVariable` or else the user's home. */
    readonly homeVariable: string;
    readonly directory: string;
    /** Names another file of trusted folders. */
    readonly rulesVariable: string;
    /** With `true` or `false`, it decides for every folder. */
    readonly overrideVariable: string;
    /** How the user trusts a folder. */
    readonly advice: string;
  };
  /** The updates with which it marks a turn that it began by itself. */
  readonly turnSignals?: { readonly started?: TurnSignal; readonly ended: TurnSignal };
  /** The command lines of processes that it starts in a turn for its own use, and keeps. They are not work. */
  readonly helperProcesses?: readonly RegExp[];
  /** Present if the agent's own CLI can run hooks. */
  readonly hooks?: AgentHooks;
}

/** An update of this kind that has a string at `path`: one of `values`, if they are given. */
export interface TurnSignal {
  readonly update: string;
  readonly path: readonly string[];
  readonly values?: readonly string[];
}

/** How hooks are installed in an agent's own CLI. */
export interface AgentHooks {
  /** The agent's name for each event that Holdfast records. */
  readonly events: Readonly<Record<"start" | "turn_end" | "pre_compaction" | "end", string>>;
  /** The events that it fires in place of `turn_end`, for a turn that is cancelled or fails. */
  readonly unfinishedEvents?: { readonly cancelled?: string; readonly failed?: string };
  /** Reads one line of the JSONL transcript that a hook names. */
  readonly readTranscriptEntry?: (entry: Record<string, unknown>) => TranscriptEntry;
  /** The settings file, relative to a project's root. */
  readonly projectFile: string;
  /** The user's settings file is `path` under the directory in `variable`, or else under `~/defaultDirectory`. */
  readonly userFile: { readonly variable: string; readonly defaultDirectory: string; readonly path: string };
  /** The unit of a hook's `timeout`. */
  readonly timeoutUnitMs: number;
  /** What the user is told once the hooks are installed. */
  readonly installNote?: string;
}
