// A stand-in for Selesai in RPC mode: node selesai.mjs EXTENSION ARGUMENTS calls the tool once.
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createJiti } from "jiti";

const [extension, given] = process.argv.slice(2);
const alias = { "@mariozechner/pi-tui": fileURLToPath(import.meta.resolve("@mariozechner/pi-tui")) };
const load = await createJiti(import.meta.url, { alias, fsCache: false }).import(extension, { default: true });

const replies = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const dialog = (method, field) => async (title, options) => {
  console.log(JSON.stringify({ type: "extension_ui_request", id: "1", method, title, options }));
  return JSON.parse((await replies.next()).value)[field];
};

const tools = [];
load({ registerTool: (tool) => tools.push(tool), on() {}, registerCommand() {}, registerMessageRenderer() {} });
const [tool] = tools;
console.log(JSON.stringify({ ...tool, type: "tool" }));

const ui = {
  custom: async () => undefined,
  select: dialog("select", "value"),
  input: dialog("input", "value"),
  multiselect: dialog("multiselect", "values"),
};
const ctx = { hasUI: true, ui, cwd: process.cwd(), sessionManager: { getSessionId: () => "session" } };
const result = await tool.execute("call", tool.prepareArguments(JSON.parse(given)), undefined, undefined, ctx);
console.log(JSON.stringify({ ...result, type: "result" }));
