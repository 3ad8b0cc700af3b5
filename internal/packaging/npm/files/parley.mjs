#!/usr/bin/env node
// The command of @parley/parley, which starts the binary for this system. Setup knows this file by that name.
import { spawn } from "node:child_process";
import { accessSync, constants as fileModes } from "node:fs";
import { constants as system } from "node:os";
import { fileURLToPath } from "node:url";
import { findBinary, platform, platformPackage, platforms } from "./binary.mjs";

const onWindows = process.platform === "win32";

/** @type {NodeJS.Signals[]} */
const ENDING_SIGNALS = onWindows ? ["SIGINT", "SIGBREAK", "SIGHUP"] : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];

/**
 * @param {string} message
 * @param {string} hint
 */
function fail(message, hint) {
  console.error(`parley: ${message}\n  hint: ${hint}`);
  process.exitCode = 1;
}

/** npx never installs again into a folder that it has, whatever flags it is given. */
function howToGetBinary() {
  const npxFolder = fileURLToPath(import.meta.url).match(/^.*[\\/]_npx[\\/][^\\/]+/)?.[0];
  if (npxFolder) return `npx keeps this incomplete install, so delete the folder ${npxFolder} and run npx again with --include=optional`;
  return "install parley again with --include=optional, and on the system that is to run it";
}

function failForLackOfBinary() {
  if (platforms().includes(platform)) {
    fail(`the package ${platformPackage}, which holds the binary, is not installed`, `it is an optional dependency; ${howToGetBinary()}`);
  } else {
    fail(`there is no binary for ${platform}, only for ${platforms().join(", ")}`, "build parley from its source, with Go");
  }
}

/**
 * @param {string} binary
 * @param {Error} error
 */
function failToStart(binary, error) {
  fail(`cannot start ${binary}: ${error.message}`, "install parley again, on a disk from which programs may run");
}

/**
 * Ends a process when this one is killed outright, which closes the guard's stdin. On Windows, Node sees to that.
 * @param {number} pid
 */
function guardAgainstOrphan(pid) {
  // A process that was stopped takes the signal only once it continues.
  const script = `read -r line; kill -TERM ${pid}; kill -CONT ${pid}`;
  const guard = spawn("/bin/sh", ["-c", script], { stdio: ["pipe", "ignore", "ignore"], detached: true });
  guard.on("error", () => {}); // parley works without it.
  return guard;
}

/**
 * Runs the binary on this process's streams, and ends as it ends. Ctrl+Z needs no help, because it stops the whole job.
 * @param {string} binary
 * @param {string[]} args
 */
function runAsChild(binary, args) {
  /** @param {NodeJS.Signals} signal */
  const passOn = (signal) => {
    // A Windows console signals the child itself, and kill would give it no time to save.
    if (!onWindows) child.kill(signal);
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, passOn);
  const child = spawn(binary, args, { stdio: "inherit" });
  const guard = child.pid && !onWindows ? guardAgainstOrphan(child.pid) : undefined;
  child.on("error", (error) => failToStart(binary, error));
  child.on("exit", (code, signal) => {
    guard?.kill("SIGKILL");
    for (const ending of ENDING_SIGNALS) process.off(ending, passOn);
    process.exitCode = signal ? 128 + system.signals[signal] : (code ?? 1);
    if (signal) process.kill(process.pid, signal);
  });
}

function main() {
  const binary = findBinary();
  if (!binary) return failForLackOfBinary();
  try {
    accessSync(binary, fileModes.X_OK);
  } catch (error) {
    return failToStart(binary, /** @type {Error} */ (error));
  }
  const args = process.argv.slice(2);
  // From Node 22.15 on, the binary can take over this very process.
  if (process.execve && !onWindows) process.execve(binary, [binary, ...args], process.env);
  else runAsChild(binary, args);
}

main();
