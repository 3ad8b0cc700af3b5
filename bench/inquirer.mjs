// An @inquirer/prompts select, or with "search" a search, over the lines of a file.
import { readFileSync } from "node:fs";
import { search, select } from "@inquirer/prompts";

const labels = readFileSync(process.argv[2], "utf8").split("\n");

/** @type {(term: string | undefined) => string[]} */
const source = (term) => labels.filter((label) => label.includes(term ?? ""));

if (process.argv[3] === "search") await search({ message: "Which?", source, pageSize: 20 });
else await select({ message: "Which?", choices: labels, pageSize: 20 });
