// parley's plugin for opencode. `parley setup` writes and replaces this file.
// It only carries messages: every rule about forms is in `parley hook opencode`.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";

const installed = { binary: "parley" };

type HostEvent = { type: string; properties?: object };
type HostRequest = { url: string; body: object };
// The client that a plugin gets has no method for questions, so the request goes through its transport.
type Client = { _client: { post(request: HostRequest & { headers: Record<string, string> }): Promise<{ error?: unknown }> } };
type Hooks = { event(input: { event: HostEvent }): Promise<void> };

const binary = (): string => process.env.PARLEY_BIN || (existsSync(installed.binary) ? installed.binary : "parley");

function tell(child: ChildProcessWithoutNullStreams, event: HostEvent): void {
  child.stdin.write(`${JSON.stringify(event)}\n`);
}

/** Makes the request that parley printed, and tells it if opencode did not take it. */
async function pass(client: Client, child: ChildProcessWithoutNullStreams, line: string): Promise<void> {
  try {
    const request: HostRequest = JSON.parse(line);
    const reply = await client._client.post({ ...request, headers: { "Content-Type": "application/json" } });
    if (reply.error) tell(child, { type: "parley.failed" });
  } catch {
    tell(child, { type: "parley.failed" });
  }
}

/** Starts the process for one question. If it fails, opencode's own dialog is still there. */
function start(client: Client, directory: string): ChildProcessWithoutNullStreams {
  const child = spawn(binary(), ["hook", "opencode"], { cwd: directory });
  child.on("error", (): void => {});
  child.stdin.on("error", (): void => {});
  child.stderr.resume();
  createInterface({ input: child.stdout }).on("line", (line: string): Promise<void> => pass(client, child, line));
  return child;
}

export default async function parley({ client, directory }: { client: Client; directory: string }): Promise<Hooks> {
  const children = new Set<ChildProcessWithoutNullStreams>();
  return {
    async event({ event }: { event: HostEvent }): Promise<void> {
      if (event.type === "question.asked") {
        const child = start(client, directory);
        children.add(child);
        child.on("close", (): boolean => children.delete(child));
      }
      if (event.type.startsWith("question.") || event.type.startsWith("session.")) {
        for (const child of children) tell(child, event);
      }
    },
  };
}
