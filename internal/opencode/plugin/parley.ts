// parley's plugin for opencode. `parley setup` writes and replaces this file.
// It only carries messages: every rule about forms is in `parley hook opencode`.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { isMainThread } from "node:worker_threads";

const installed = { binary: "parley" };

type HostEvent = { type: string; properties?: object };
type HostRequest = { url: string; body: object };
type Session = { parentID?: string; agent?: string; model?: { id: string; providerID: string; variant?: string } };
type Client = {
  // The client that a plugin gets has no method for questions, so the request goes through its transport.
  _client: { post(request: HostRequest & { headers: Record<string, string> }): Promise<{ error?: unknown }> };
  session: {
    get(request: { path: { id: string } }): Promise<{ data?: Session }>;
    promptAsync(request: { path: { id: string }; body: object }): Promise<unknown>;
  };
};
type Hooks = {
  event(input: { event: HostEvent }): Promise<void>;
  "tool.execute.before"(input: { tool: string; sessionID: string }, output: { args: object }): Promise<void>;
};
type WakerLine = { introduced: true } | { session: string; text: string };

const QUESTIONNAIRE = "parley_questionnaire";
const OWN_TOOL = "question";
// A call is held up no longer than this, in milliseconds. Without its introduction it is only promised no wake-up.
const PATIENCE = 2000;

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

/** Starts `parley hook opencode`. If that fails, opencode goes on as it would without the plugin. */
function start(directory: string, job: string[], hear: (line: string) => Promise<void>): ChildProcessWithoutNullStreams {
  const child = spawn(binary(), ["hook", "opencode", ...job], { cwd: directory });
  child.on("error", (): void => {});
  child.stdin.on("error", (): void => {});
  child.stderr.resume();
  createInterface({ input: child.stdout }).on("line", hear);
  return child;
}

/** The one process that wakes this plugin's sessions. It is started for the first call of a question tool. */
class Waker {
  private child?: ChildProcessWithoutNullStreams;
  private readonly held: (() => void)[] = [];

  constructor(
    private readonly client: Client,
    private readonly directory: string,
  ) {}

  /** Resolves once parley knows whose call is coming. */
  async introduce(session: string, args: object | undefined): Promise<void> {
    const info = await this.info(session);
    // `opencode run` and a subagent end with their last turn.
    const isHeadless = isMainThread && process.argv.includes("run");
    const wakes = info !== undefined && !info.parentID && !isHeadless;
    this.child ??= this.start();
    this.child.stdin.write(`${JSON.stringify({ session, wakes, arguments: args })}\n`);
    await new Promise<void>((release: () => void): void => {
      this.held.push(release);
      setTimeout(release, PATIENCE).unref();
    });
  }

  private start(): ChildProcessWithoutNullStreams {
    const child = start(this.directory, ["wake"], (line: string): Promise<void> => this.hear(line).catch((): void => {}));
    child.on("close", (): void => {
      this.child = undefined;
      for (const release of this.held.splice(0)) release();
    });
    return child;
  }

  private async hear(line: string): Promise<void> {
    const heard: WakerLine = JSON.parse(line);
    if ("introduced" in heard) return this.held.shift()?.();
    const info = await this.info(heard.session);
    if (!info) return;
    // Without these, the turn would run as the default agent, also in a session that is only meant to plan.
    const model = info.model && { providerID: info.model.providerID, modelID: info.model.id };
    const body = { agent: info.agent, model, variant: info.model?.variant, parts: [{ type: "text", text: heard.text }] };
    await this.client.session.promptAsync({ path: { id: heard.session }, body });
  }

  /** Is undefined for a session that has been deleted. */
  private async info(id: string): Promise<Session | undefined> {
    const reply = await this.client.session.get({ path: { id } }).catch((): undefined => undefined);
    return reply?.data;
  }
}

export default async function parley({ client, directory }: { client: Client; directory: string }): Promise<Hooks> {
  const children = new Set<ChildProcessWithoutNullStreams>();
  const waker = new Waker(client, directory);
  return {
    async "tool.execute.before"({ tool, sessionID }: { tool: string; sessionID: string }, { args }: { args: object }): Promise<void> {
      if (tool === QUESTIONNAIRE) await waker.introduce(sessionID, args);
      if (tool === OWN_TOOL) await waker.introduce(sessionID, undefined);
    },
    async event({ event }: { event: HostEvent }): Promise<void> {
      if (event.type === "question.asked") {
        const child = start(directory, [], (line: string): Promise<void> => pass(client, child, line));
        children.add(child);
        child.on("close", (): boolean => children.delete(child));
      }
      if (event.type.startsWith("question.") || event.type.startsWith("session.")) {
        for (const child of children) tell(child, event);
      }
    },
  };
}
