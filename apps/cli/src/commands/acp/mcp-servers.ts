/** An editor gives all of its MCP servers to every agent, so one that this agent cannot reach must not fail the thread. */
import type { McpServer } from "@agentclientprotocol/sdk";
import type { Failure } from "@holdfast/agent-connection";

/** The transport that a start failed for, if that was the cause. */
export function refusedTransport(failure: Failure | null): string | undefined {
  return /^The agent does not offer to reach MCP servers over (\w+)\./.exec(failure?.detail ?? "")?.[1];
}

export function usesTransport(server: McpServer, transport: string | undefined): boolean {
  return "type" in server && server.type === transport;
}

/** The servers that use none of the `unsupported` transports, and a note for each other one. */
export function reachableServers(
  servers: readonly McpServer[],
  unsupported: readonly string[] = [],
): { reachable: McpServer[]; notes: string[] } {
  const lacked = (server: McpServer): string | undefined => unsupported.find((each) => usesTransport(server, each));
  return {
    reachable: servers.filter((server) => !lacked(server)),
    notes: servers
      .filter(lacked)
      .map((server) => `The MCP server ${server.name} is left out: the agent takes none over ${lacked(server)}.`),
  };
}
