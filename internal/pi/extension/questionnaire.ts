// parley's extension for pi and Selesai. `parley setup` writes and replaces this file.
// It only carries messages: every rule about forms is in `parley bridge`.
import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import type { ContextEvent, ExtensionAPI, ExtensionContext, SessionEntry, Theme } from "@earendil-works/pi-coding-agent";
import type { Component, TUI, TuiMouseEvent } from "@earendil-works/pi-tui";
import { isKeyRelease, matchesKey, truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@mariozechner/pi-tui";

const installed = { binary: "parley", host: "pi", scope: "package", toolName: "questionnaire", turnsOff: "" };

const PROTOCOL = 1;
const REDO_MESSAGE = "parley-redo";
const DEMO_MESSAGE = "parley-demo";
const WAKE_MESSAGE = "parley-wake";
const WAITING_WIDGET = "parley-waiting";
const DOUBLED_ENTER_MS = 400;
// Without this, Selesai drops every property named "description" from a tool's schema.
const KEEP_DESCRIPTIONS = { keepParameterDescriptions: true };

type EchoLine = { text: string; colour: Parameters<Theme["fg"]>[0]; indent: number };
type Details = {
  result: { id: string; status: string };
  echo: { compact: EchoLine[]; whole: EchoLine[] };
  toolCallId?: string;
  appended?: boolean;
};
type WaitingForm = { id: string; title: string };
type Definition = { name: string; description: string; parameters: object };
type Picture = { data: string; mimeType: string };
type Part = { type: "text"; text: string } | ({ type: "image" } & Picture);
type Outcome = { type: "result"; text: string; details: Details; pictures?: Picture[] };
type Dialog = { type: "dialog"; method: "select" | "multiselect" | "input"; text: string; options: string[]; hint?: string };
type BridgeEvent =
  | Outcome
  | Dialog
  | { type: "opened" | "error" | "text" | "write" | "notice"; text: string }
  | { type: "frame"; lines: string[] }
  | { type: "waiting"; waiting?: WaitingForm[] }
  | { type: "wake"; id: string; text: string }
  | { type: "tools"; tools: Definition[] };
type Message = ContextEvent["messages"][number];
type Multiselect = (title: string, options: string[], settings: { signal: AbortSignal }) => Promise<string[] | undefined>;

// ---- The binary

const binary = (): string => process.env.PARLEY_BIN || (existsSync(installed.binary) ? installed.binary : "parley");

const encode = (message: object): string =>
  `${JSON.stringify({ protocol: PROTOCOL, host: installed.host, toolName: installed.toolName, wakes: true, ...message })}\n`;

function unusable(cause: string): string {
  const fix = `Install or upgrade parley, put it on PATH or name it in PARLEY_BIN, run "parley setup ${installed.host}", then /reload.`;
  return `The ${installed.toolName} tool cannot use ${binary()}: ${cause}. ${fix}`;
}

/** Asks the binary something that has one reply. */
function query(message: object): BridgeEvent {
  const run = spawnSync(binary(), ["bridge"], { input: encode(message), encoding: "utf8", timeout: 20_000 });
  if (run.error && !run.pid) throw new Error(unusable(`it could not be started (${run.error.message})`));
  let reply: BridgeEvent;
  try {
    reply = JSON.parse(run.stdout);
  } catch {
    throw new Error(unusable("it is too old for this extension, or is another program"));
  }
  if (reply.type === "error") throw new Error(reply.text);
  return reply;
}

/** The process of one form, or of a watch. `outcome` rejects if the form is refused or the process dies. */
class Bridge {
  readonly outcome: Promise<Outcome>;
  listener: (event: BridgeEvent) => void = () => {};
  private readonly child: ChildProcessWithoutNullStreams = spawn(binary(), ["bridge"]);

  constructor(request: object) {
    this.outcome = new Promise((resolve, reject) => {
      let partial = "";
      let complaint = "";
      this.child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
        const lines = chunk.split("\n");
        lines[0] = partial + lines[0];
        partial = lines.pop() ?? "";
        try {
          for (const event of lines.map((line): BridgeEvent => JSON.parse(line))) {
            if (event.type === "result") resolve(event);
            else if (event.type === "error") reject(new Error(event.text));
            else this.listener(event);
          }
        } catch (error) {
          reject(error);
        }
      });
      this.child.stderr.on("data", (chunk: Buffer) => {
        complaint = (complaint + chunk).slice(0, 300);
      });
      this.child.stdin.on("error", () => {}); // The "close" event reports the failure.
      this.child.on("error", (error: Error) => reject(new Error(unusable(`it could not be started (${error.message})`))));
      this.child.on("close", (code: number | null, signal: string | null) => {
        const advice = "The user did not cancel, and there are no answers. Ask the same form again.";
        reject(new Error(`parley stopped unexpectedly (${signal ?? `exit ${code}`}). ${advice} ${complaint}`.trim()));
      });
    });
    this.child.stdin.write(encode(request));
  }

  send(message: object): void {
    this.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  close(): void {
    this.child.stdin.end();
  }
}

// ---- Showing a form

/** This ends `ignoreDoubledEnter` early. A form that opens guards its own keys. */
let stopIgnoringEnter = (): void => {};

/** A doubled Enter would close a form, and then send the message that the person was writing when it opened. */
function ignoreDoubledEnter(tui: TUI): void {
  const stop = tui.addInputListener((data: string) => {
    if (matchesKey(data, "enter")) return { consume: true };
    if (!isKeyRelease(data)) stop();
    return undefined;
  });
  setTimeout(stop, DOUBLED_ENTER_MS);
  stopIgnoringEnter = stop;
}

/** Shows the lines that the bridge draws, and hands it the keys. */
class Panel implements Component {
  focused = false;
  private lines: string[] = [];
  private width = 0;
  private rows = 0;
  readonly dispose: () => void;

  constructor(
    private readonly tui: TUI,
    private readonly bridge: Bridge,
  ) {
    bridge.listener = (event: BridgeEvent): void => {
      if (event.type === "write") tui.terminal.write(event.text);
      if (event.type !== "frame") return;
      this.lines = event.lines;
      if (tui.renderNow) tui.renderNow();
      else tui.requestRender();
    };
    // Taking a key here spares the render that pi makes after handleInput, before the reply is in.
    this.dispose = tui.addInputListener((data: string) => {
      if (!this.focused || !tui.renderNow) return undefined;
      this.handleInput(data);
      return { consume: true };
    });
  }

  render(width: number): string[] {
    if (width !== this.width || this.tui.terminal.rows !== this.rows) {
      this.width = width;
      this.rows = this.tui.terminal.rows;
      this.bridge.send({ op: "size", width, rows: this.rows });
    }
    // A frame is stale during a resize, and one line too wide crashes pi.
    return this.lines.map((line: string) => (visibleWidth(line) > width ? truncateToWidth(line, width, "") : line));
  }

  handleInput(data: string): void {
    this.bridge.send({ op: "input", data });
  }

  handleMouse(event: TuiMouseEvent): { handled: boolean } | undefined {
    const wheel = event.wheelDelta && (event.wheelDelta < 0 ? 64 : 65);
    if (!wheel && (event.type !== "click" || event.button !== "left")) return undefined;
    this.handleInput(`\x1b[<${wheel || 0};${event.x + 1};${event.y + 1}M`);
    return { handled: true };
  }

  invalidate(): void {}
}

/** Resolves to false where the host cannot draw a component. */
async function showPanel(ctx: ExtensionContext, bridge: Bridge, title: string): Promise<boolean> {
  let drawn = false;
  await ctx.ui.custom<void>(
    (tui: TUI, _theme: Theme, _keys: unknown, done: () => void): Panel => {
      drawn = true;
      stopIgnoringEnter();
      const close = (): void => {
        done();
        ignoreDoubledEnter(tui);
      };
      bridge.outcome.then(close, close);
      return new Panel(tui, bridge);
    },
    { blocked: { kind: "question", message: title } },
  );
  return drawn;
}

function showDialogs(ctx: ExtensionContext, bridge: Bridge, signal: AbortSignal): void {
  const ui: ExtensionContext["ui"] & { multiselect?: Multiselect } = ctx.ui;
  const show = ({ method, text, options, hint }: Dialog): Promise<string | string[] | undefined> | undefined => {
    if (method === "input") return ui.input(text, hint, { signal });
    return ui[method]?.(text, options, { signal });
  };
  bridge.listener = async (event: BridgeEvent): Promise<void> => {
    if (event.type !== "dialog") return;
    try {
      const reply = await show(event);
      bridge.send({ op: "reply", values: reply === undefined || reply === null ? undefined : [reply].flat().map(String) });
    } catch {
      bridge.send({ op: "abort" });
    }
  };
  bridge.send({ op: "dialogs", multiselect: Boolean(ui.multiselect) && !process.env.PARLEY_NO_MULTISELECT });
}

/** Gives pi's editor area to one form or list at a time, so that keys meant for one never land in the next. */
class Stage {
  /** This counts what is on the stage or waits for it. */
  taken = 0;
  onChange: () => void = () => {};
  private last: Promise<unknown> = Promise.resolve();

  take<T>(use: () => Promise<T>): Promise<T> {
    this.count(1);
    const used = this.last.then(use).finally((): void => this.count(-1));
    this.last = used.catch((): void => {});
    return used;
  }

  private count(change: number): void {
    this.taken += change;
    this.onChange();
  }
}

const stage = new Stage();

/** Resolves when a form has closed. One that ends before its turn is never shown. */
function show(ctx: ExtensionContext, bridge: Bridge, title: string, signal: AbortSignal): Promise<Outcome> {
  const untilClosed = async (): Promise<void> => {
    if (signal.aborted) return;
    const drawn = await showPanel(ctx, bridge, title);
    if (!drawn) showDialogs(ctx, bridge, signal);
    await bridge.outcome;
  };
  stage.take(untilClosed).catch((): void => bridge.send({ op: "abort" }));
  return bridge.outcome;
}

async function ask(ctx: ExtensionContext, request: object, signal?: AbortSignal): Promise<Outcome> {
  if (!ctx.hasUI) {
    throw new Error(
      `The ${installed.toolName} tool needs an interactive session, and this one has no UI. ` +
        "The user saw nothing and there are no answers. Put the questions in your reply instead.",
    );
  }
  const session = ctx.sessionManager.getSessionId();
  const composing = Boolean(ctx.ui.getEditorText?.().trim()) || stage.taken > 0;
  const bridge = new Bridge({ op: "ask", acknowledges: true, takesPictures: true, composing, directory: ctx.cwd, session, ...request });
  const ended = new AbortController();
  const abort = (): void => bridge.send({ op: "abort" });
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort, { signal: ended.signal });
  try {
    const opened = new Promise<BridgeEvent>((resolve) => {
      bridge.listener = resolve;
    });
    const first = await Promise.race([opened, bridge.outcome]);
    const outcome = await (first.type === "opened" ? show(ctx, bridge, first.text, ended.signal) : bridge.outcome);
    bridge.listener = (event: BridgeEvent): void => {
      if (event.type === "notice") ctx.ui.notify(event.text, "warning");
    };
    // The model may never read the result of an aborted turn, so that result has to stay collectable.
    if (!signal?.aborted) bridge.send({ op: "ack" });
    return outcome;
  } finally {
    ended.abort();
    bridge.close();
  }
}

/** What the model gets: the text, and then the pictures that it lists. */
function contentOf(text: string, pictures: Picture[] = []): Part[] {
  return [{ type: "text", text }, ...pictures.map((picture: Picture): Part => ({ type: "image", ...picture }))];
}

function textIn(content: string | Part[]): string {
  if (typeof content === "string") return content;
  return content.map((part: Part): string => (part.type === "text" ? part.text : "")).join("");
}

// ---- The chat

function wrapped(lines: EchoLine[], theme: Theme, margin: number): Component {
  let cache: { width: number; rows: string[] } | undefined;
  const rowsOf = (line: EchoLine, width: number): string[] =>
    wrapTextWithAnsi(line.text.replaceAll("\t", "    "), Math.max(width - margin - line.indent, 2)).map((row: string) =>
      truncateToWidth(" ".repeat(margin + line.indent) + theme.fg(line.colour, row), width, ""),
    );
  return {
    render(width: number): string[] {
      if (cache?.width !== width) cache = { width, rows: lines.flatMap((line: EchoLine) => rowsOf(line, width)) };
      return cache.rows;
    },
    invalidate(): void {
      cache = undefined;
    },
  };
}

const echo = (details: Details, expanded: boolean): EchoLine[] => (expanded ? details.echo.whole : details.echo.compact);

// ---- Redo

type Answered = { entry: SessionEntry; toolCallId: string; details: Details };

/** The answers that an entry holds: a result of the tool, or a redo of one. */
function answeredIn(entry: SessionEntry): Answered[] {
  if (entry.type === "custom_message" && entry.customType === REDO_MESSAGE) {
    const details = entry.details as Required<Details>;
    return [{ entry, toolCallId: details.toolCallId, details }];
  }
  if (entry.type !== "message" || entry.message.role !== "toolResult") return [];
  const details = entry.message.details as Details | undefined;
  const hasEnded = entry.message.toolName === installed.toolName && details?.echo && details.result.status !== "pending";
  return hasEnded ? [{ entry, toolCallId: entry.message.toolCallId, details }] : [];
}

const callsIn = (message: Message): { id: string; name: string }[] =>
  message.role === "assistant" ? message.content.filter((part) => part.type === "toolCall") : [];

/** The answers that a row of /tree stands for: its own, or those to its call. */
function answeredAt(id: string, entries: SessionEntry[]): Answered | undefined {
  const at = entries.findIndex((entry: SessionEntry) => entry.id === id);
  const target = entries[at];
  const calls = target?.type === "message" ? callsIn(target.message) : [];
  const matches = (found: Answered): boolean => found.entry === target || calls.some((call) => call.id === found.toolCallId);
  return entries.slice(at).flatMap(answeredIn).find(matches);
}

/** What the model is to see: a redo in place of the result it replaces, and no demo. */
function forModel(messages: Message[], entries: SessionEntry[]): Message[] {
  const shown: Message[] = [];
  for (const message of messages) {
    if (message.role === "custom" && message.customType === DEMO_MESSAGE) continue;
    const redo = message.role === "custom" && message.customType === REDO_MESSAGE ? message : undefined;
    const { toolCallId, appended } = (redo?.details ?? {}) as Partial<Details>;
    const callAt = toolCallId && !appended ? shown.findLastIndex((m: Message) => callsIn(m).some((call) => call.id === toolCallId)) : -1;
    if (!redo || callAt < 0) {
      shown.push(message);
      continue;
    }
    // Going back cuts off the results that came after the target, so they are read from the session.
    const saved = entries.flatMap((entry: SessionEntry) => (entry.type === "message" ? [entry.message] : []));
    const kept = shown.splice(callAt + 1);
    for (const call of callsIn(shown[callAt])) {
      const isResult = (m: Message): boolean => m.role === "toolResult" && m.toolCallId === call.id;
      const keptAt = kept.findIndex(isResult);
      const result = keptAt >= 0 ? kept.splice(keptAt, 1)[0] : saved.findLast(isResult);
      if (result?.role !== "toolResult") continue;
      const content = typeof redo.content === "string" ? contentOf(redo.content) : redo.content;
      shown.push(call.id === toolCallId ? { ...result, content, details: undefined, isError: false } : result);
    }
    shown.push(...kept);
  }
  return shown;
}

async function reporting(ctx: ExtensionContext, action: () => Promise<void>): Promise<void> {
  try {
    await action();
  } catch (error) {
    ctx.ui.notify((error as Error).message, "error");
  }
}

function registerRedo(pi: ExtensionAPI): void {
  let target: Answered | undefined;
  let redoing = false;

  /** `goBack` runs only once there are new answers. If it fails they are appended as a message. */
  const redo = (ctx: ExtensionContext, earlier: Answered, goBack: () => Promise<boolean>): Promise<void> =>
    reporting(ctx, async () => {
      const { text, details, pictures } = await ask(ctx, { earlier: earlier.details });
      if (details.result.status === "cancelled") return;
      const replaces = await goBack();
      const content = contentOf(`These answers replace any earlier ones to the same form.\n${text}`, pictures);
      const toolCallId = earlier.toolCallId;
      pi.sendMessage(
        { customType: REDO_MESSAGE, content, display: true, details: { ...details, toolCallId, appended: !replaces } },
        { triggerTurn: true },
      );
    });

  pi.on("session_before_tree", (event, ctx): void => {
    target = redoing ? undefined : answeredAt(event.preparation.targetId, ctx.sessionManager.getEntries());
  });
  pi.on("session_tree", (_event, ctx): void => {
    const earlier = target;
    target = undefined;
    if (!earlier || !ctx.hasUI) return;
    // pi redraws after this handler, and copies the text of a message that was picked into the editor.
    setTimeout(() => {
      if (earlier.entry.type === "custom_message" && ctx.ui.getEditorText() === textIn(earlier.entry.content)) ctx.ui.setEditorText("");
      void redo(ctx, earlier, async () => true);
    });
  });
  pi.on("context", (event, ctx) => ({ messages: forModel(event.messages, ctx.sessionManager.getEntries()) }));

  pi.registerCommand(`${installed.toolName}-redo`, {
    description: "Change your answers to the latest form, and continue from there",
    handler: async (_args, ctx): Promise<void> => {
      const latest = ctx.sessionManager.getBranch().flatMap(answeredIn).at(-1);
      if (!latest) return ctx.ui.notify("There is no form in this conversation yet.", "info");
      await redo(ctx, latest, async () => {
        await ctx.waitForIdle();
        redoing = true;
        const id = (latest.entry.type === "custom_message" && latest.entry.parentId) || latest.entry.id;
        const moved = await ctx.navigateTree(id).catch(() => ({ cancelled: true }));
        redoing = false;
        return !moved.cancelled;
      });
    },
  });
}

// ---- Forms that the model does not wait for

/** Shows which forms of this conversation are waiting, and wakes the model when one ends or is amended. */
class Watch {
  // This is how often a wake-up looks whether the model has come to rest, in milliseconds.
  private static readonly RECHECK = 100;
  waiting: WaitingForm[] = [];
  private line = "";
  private bridge?: Bridge;
  // A wake-up is held while the model is writing, because it may be about to collect that very form.
  private readonly held = new Map<string, string>();
  private timer?: NodeJS.Timeout;

  constructor(private readonly pi: ExtensionAPI) {}

  /** Does nothing if the watch is running. */
  start(ctx: ExtensionContext): void {
    if (this.bridge || !ctx.hasUI) return;
    const bridge = new Bridge({ op: "watch", session: ctx.sessionManager.getSessionId() });
    this.bridge = bridge;
    bridge.outcome.catch((): void => {
      if (this.bridge === bridge) this.bridge = undefined;
    });
    stage.onChange = (): void => this.showWaiting(ctx, this.waiting);
    bridge.listener = (event: BridgeEvent): void => {
      if (event.type === "waiting") this.showWaiting(ctx, event.waiting ?? []);
      if (event.type !== "wake") return;
      this.held.set(event.id, event.text);
      this.wakeOnceIdle(ctx);
    };
  }

  stop(ctx: ExtensionContext): void {
    if (!this.bridge) return;
    this.bridge.listener = (): void => {};
    this.bridge.close();
    this.bridge = undefined;
    this.held.clear();
    clearTimeout(this.timer);
    stage.onChange = (): void => {};
    this.showWaiting(ctx, []);
  }

  collected(id: string): void {
    this.held.delete(id);
  }

  /** Sends what is held. In the middle of a run, the model reads it before its next step. */
  wake(): void {
    if (this.held.size === 0) return;
    const content = [...this.held.values()].join("\n");
    this.held.clear();
    this.pi.sendMessage({ customType: WAKE_MESSAGE, content, display: true }, { triggerTurn: true, deliverAs: "steer" });
  }

  private wakeOnceIdle(ctx: ExtensionContext): void {
    clearTimeout(this.timer);
    if (ctx.isIdle()) this.wake();
    if (this.held.size > 0) this.timer = setTimeout((): void => this.wakeOnceIdle(ctx), Watch.RECHECK);
  }

  private showWaiting(ctx: ExtensionContext, waiting: WaitingForm[]): void {
    this.waiting = waiting;
    const titles = waiting.map((form: WaitingForm): string => form.title).join(", ");
    const count = waiting.length === 1 ? "A form is" : `${waiting.length} forms are`;
    const line = `${count} waiting for you (/${installed.toolName}-open): ${titles}`;
    // The line would push the end of an open form off a small screen.
    const shown = waiting.length > 0 && stage.taken === 0 ? line : "";
    if (shown !== this.line) ctx.ui.setWidget(WAITING_WIDGET, shown ? [shown] : undefined);
    this.line = shown;
  }
}

/** Lets the person pick, if there is more than one form. */
async function pickForm(ctx: ExtensionContext, waiting: WaitingForm[]): Promise<WaitingForm | undefined> {
  if (waiting.length === 1) return waiting[0];
  const rows = waiting.map((form: WaitingForm, index: number): string => `${index + 1}. ${form.title}`);
  const picked = await stage.take((): Promise<string | undefined> => ctx.ui.select("Which form?", rows));
  return waiting[rows.indexOf(picked ?? "")];
}

function registerWatch(pi: ExtensionAPI): Watch {
  const watch = new Watch(pi);
  const isOurs = (entry: SessionEntry): boolean =>
    entry.type === "message" && entry.message.role === "toolResult" && entry.message.toolName === installed.toolName;
  pi.on("session_start", (_event, ctx): void => {
    watch.stop(ctx);
    if (ctx.sessionManager.getEntries().some(isOurs)) watch.start(ctx);
  });
  pi.on("session_shutdown", (_event, ctx): void => watch.stop(ctx));
  pi.on("turn_end", (event, ctx): void => {
    // Only after a tool's result, in a turn that was not stopped, is the model sure to take another step.
    if (event.toolResults.length > 0 && !ctx.signal?.aborted) watch.wake();
  });
  pi.registerMessageRenderer(WAKE_MESSAGE, (_message, _options, theme): Component => {
    return wrapped([{ text: "The model is told that a form has news for it.", colour: "muted", indent: 0 }], theme, 1);
  });
  pi.registerCommand(`${installed.toolName}-open`, {
    description: "Open a form that is waiting for you",
    handler: (_args, ctx): Promise<void> =>
      reporting(ctx, async () => {
        if (watch.waiting.length === 0) return ctx.ui.notify("No form is waiting in this conversation.", "info");
        const form = await pickForm(ctx, watch.waiting);
        if (!form) return;
        const { text } = await ask(ctx, { op: "open", id: form.id });
        ctx.ui.notify(text, "info");
      }),
  });
  return watch;
}

// ---- Registration

/** pi will not start with two tools of one name, so of two installed copies only the first loads. */
function claim(pi: ExtensionAPI, name: string): boolean {
  const shared = globalThis as { parleyClaims?: Map<string, string> };
  shared.parleyClaims ??= new Map();
  const claims = shared.parleyClaims;
  const copy = `${installed.host} ${installed.scope} ${installed.toolName}`;
  if ((claims.get(name) ?? copy) !== copy) return false;
  claims.set(name, copy);
  pi.on("session_shutdown", (): void => void claims.delete(name));
  return true;
}

/** Without a usable binary the tool still exists, to say what is wrong. */
function definitions(pi: ExtensionAPI): Definition[] {
  try {
    return (query({ op: "describe" }) as { tools: Definition[] }).tools;
  } catch (error) {
    const description = (error as Error).message;
    pi.on("session_start", (_event, ctx): void => ctx.ui.notify(description, "warning"));
    return [{ name: installed.toolName, description, parameters: { type: "object", properties: {} } }];
  }
}

/** Takes the host's own question tool away from the model. It does so before each turn too, in case the tool has come back. */
function turnOff(pi: ExtensionAPI, tool: string): void {
  const apply = (): void => pi.setActiveTools(pi.getActiveTools().filter((name: string) => name !== tool));
  pi.on("session_start", apply);
  pi.on("before_agent_start", apply);
}

export default function parley(pi: ExtensionAPI): void {
  // This comes before the claim, because the copy that wins it may be pi's.
  if (installed.turnsOff) turnOff(pi, installed.turnsOff);
  if (!claim(pi, installed.toolName)) return;
  const [questionnaire, decisions] = definitions(pi);
  const watch = registerWatch(pi);

  pi.registerTool({
    ...questionnaire,
    ...KEEP_DESCRIPTIONS,
    label: "Questionnaire",
    executionMode: "sequential",
    exposure: "model-only",
    // pi checks arguments against the schema first; under this name they reach parley as they came.
    prepareArguments: (given: unknown): object => ({ given }),
    async execute(_id, params, signal, _onUpdate, ctx) {
      const asked = ask(ctx, { arguments: (params as { given?: unknown }).given ?? params }, signal);
      watch.start(ctx);
      const { text, details, pictures } = await asked;
      if (details.result.status !== "pending") watch.collected(details.result.id);
      return { content: contentOf(text, pictures), details };
    },
    renderCall: (_args, theme): Component => wrapped([{ text: installed.toolName, colour: "toolTitle", indent: 0 }], theme, 0),
    renderResult({ content, details }, { expanded }, theme): Component {
      const failure = content.map((part): EchoLine => ({ text: part.type === "text" ? part.text : "", colour: "error", indent: 0 }));
      return wrapped((details as Details | undefined)?.echo ? echo(details as Details, expanded) : failure, theme, 0);
    },
  });

  if (decisions) {
    pi.registerTool({
      ...decisions,
      ...KEEP_DESCRIPTIONS,
      label: "Decisions",
      async execute(_id, params, _signal, _onUpdate, ctx) {
        const reply = query({ op: "decisions", directory: ctx.cwd, query: (params as { query?: string }).query });
        return { content: [{ type: "text", text: (reply as { text: string }).text }], details: undefined };
      },
    });
  }

  for (const type of [REDO_MESSAGE, DEMO_MESSAGE]) {
    pi.registerMessageRenderer<Details>(type, ({ details }, { expanded }, theme) => details && wrapped(echo(details, expanded), theme, 1));
  }
  registerRedo(pi);
  pi.registerCommand(`${installed.toolName}-demo`, {
    description: "Try a built-in form",
    handler: (_args, ctx): Promise<void> =>
      reporting(ctx, async () => {
        const { text, details } = await ask(ctx, { demo: true });
        pi.sendMessage({ customType: DEMO_MESSAGE, content: text, display: true, details });
      }),
  });
}
