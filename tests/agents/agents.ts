/** The real agents: their pinned versions, and the settings that keep each one on the scripted models. */
import { dirname, join } from "node:path";
import { installFromNpm, installNode } from "../../tools/outside-programs.js";

interface Setup {
  /** What logs the agent in. It is left out for an agent with no login. */
  login: Record<string, string>;
  env: Record<string, string>;
  /** By their paths under HOME. */
  files?: Record<string, string>;
}

interface RealAgent {
  package: string;
  version: string;
  setup(url: string, isLoggedIn: boolean): Setup;
}

const NO_REPORTS = { privacy: { usageStatisticsEnabled: false }, telemetry: { enabled: false } };

export const REAL_AGENTS = {
  claude: {
    package: "@agentclientprotocol/claude-agent-acp",
    version: "0.117.1",
    setup: (url) => ({
      login: { ANTHROPIC_API_KEY: "dummy" },
      env: {
        ANTHROPIC_BASE_URL: url,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        DISABLE_AUTOUPDATER: "1",
        DISABLE_ERROR_REPORTING: "1",
        DISABLE_TELEMETRY: "1",
      },
    }),
  },
  codex: {
    package: "@agentclientprotocol/codex-acp",
    version: "2.13.0",
    setup: (url, isLoggedIn) => ({
      login: isLoggedIn ? { SCRIPTED_KEY: "dummy" } : { OPENAI_API_KEY: "dummy" },
      env: {},
      files: {
        ".codex/config.toml": [
          'model_provider = "scripted"',
          "check_for_update_on_startup = false",
          "analytics.enabled = false",
          "feedback.enabled = false",
          "features.plugins = false",
          "[model_providers.scripted]",
          'name = "scripted"',
          `base_url = "${url}/v1"`,
          'wire_api = "responses"',
          isLoggedIn ? 'env_key = "SCRIPTED_KEY"' : "requires_openai_auth = true",
          "",
        ].join("\n"),
      },
    }),
  },
  gemini: {
    package: "@google/gemini-cli",
    version: "0.72.0",
    setup: (url) => ({
      login: { GEMINI_API_KEY: "dummy" },
      env: { GOOGLE_GEMINI_BASE_URL: url },
      files: {
        ".gemini/settings.json": JSON.stringify({
          ...NO_REPORTS,
          security: {
            // With no method chosen, it takes the URL for a gateway, which needs no key.
            auth: { selectedType: "gemini-api-key" },
            folderTrust: { enabled: false },
          },
          general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        }),
      },
    }),
  },
  opencode: {
    package: "opencode-ai",
    version: "1.19.5",
    setup: (url) => ({
      login: { SCRIPTED_KEY: "dummy" },
      env: {
        OPENCODE_DISABLE_AUTOUPDATE: "1",
        OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
        OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
        OPENCODE_DISABLE_MODELS_FETCH: "1",
        OPENCODE_CONFIG_CONTENT: JSON.stringify({
          model: "scripted/scripted",
          small_model: "scripted/scripted",
          autoupdate: false,
          share: "disabled",
          enabled_providers: ["scripted"],
          provider: {
            scripted: {
              npm: "@ai-sdk/openai-compatible",
              options: { baseURL: `${url}/v1`, apiKey: "{env:SCRIPTED_KEY}" },
              models: { scripted: { name: "scripted", tool_call: true }, other: { name: "other", tool_call: true } },
            },
          },
        }),
      },
    }),
  },
  qwen: {
    package: "@qwen-code/qwen-code",
    version: "0.24.4",
    setup: (url, isLoggedIn) => ({
      login: { OPENAI_API_KEY: "dummy" },
      env: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_MODEL: "scripted" },
      files: {
        ".qwen/settings.json": JSON.stringify({
          ...NO_REPORTS,
          ...(isLoggedIn && { security: { auth: { selectedType: "openai" } } }),
          general: { enableAutoUpdate: false },
          modelProviders: { openai: [{ id: "other", envKey: "OPENAI_API_KEY", baseUrl: `${url}/v1` }] },
        }),
      },
    }),
  },
  copilot: {
    package: "@github/copilot",
    version: "1.0.102",
    setup: (url) => ({
      login: { COPILOT_PROVIDER_API_KEY: "dummy" },
      env: {
        COPILOT_AUTO_UPDATE: "false",
        COPILOT_MODEL: "scripted",
        COPILOT_OFFLINE: "true",
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      },
    }),
  },
} satisfies Record<string, RealAgent>;

export type AgentName = keyof typeof REAL_AGENTS;

/** Gives the `node_modules` of the tests' own install. No other copy of an agent is ever run. */
export const installAgent = (name: AgentName) => installFromNpm(REAL_AGENTS[name].package, REAL_AGENTS[name].version);

/** A PATH on which the agent's command is the tests' own install, with a Node that is new enough for it. */
export const pathFor = (name: AgentName) =>
  `${join(installAgent(name), ".bin")}:${dirname(installNode())}:/usr/bin:/bin`;
