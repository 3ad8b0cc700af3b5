// Finds parley's binary, which comes in a package of its own for each platform.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/** This is how the packages' names spell this system. */
export const platform = `${process.platform}-${process.arch}`;

/** This package holds the binary for this system. */
export const platformPackage = `@parley/parley-${platform}`;

/** @returns {string[]} The systems that have a package. */
export function platforms() {
  const manifest = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));
  return Object.keys(manifest.optionalDependencies).map((name) => name.replace("@parley/parley-", ""));
}

/** @returns {string | undefined} The binary's path, if its package is installed. */
export function findBinary() {
  const file = process.platform === "win32" ? "parley.exe" : "parley";
  try {
    return require.resolve(`${platformPackage}/bin/${file}`);
  } catch {
    return undefined;
  }
}
