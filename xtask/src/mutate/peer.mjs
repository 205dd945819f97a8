// Answers each line of ISS text on standard input with a line of JSON. Arguments: the checkout, and the limit of a count.
import path from "node:path";
import readline from "node:readline";
import { pathToFileURL } from "node:url";

// The search is capped in steps, not in time, so that a run repeats exactly.
const LOG_STEPS = 11;
const CAPPED = Symbol("capped");

const [checkout, limit] = process.argv.slice(-2);
globalThis.self = globalThis;
globalThis.VERSION_PARAM = "";
const load = (file) => import(pathToFileURL(path.resolve(checkout, file)));
const { SudokuParser } = await load("js/sudoku_parser.js");
const { SudokuBuilder } = await load("js/solver/sudoku_builder.js");

function count(text) {
  const solver = SudokuBuilder.build(SudokuBuilder.resolveConstraint(SudokuParser.parseText(text)));
  solver.setProgressCallback(() => {
    throw CAPPED;
  }, LOG_STEPS);
  const first = solver.nthSolution(0);
  let found = first ? 1 : 0;
  while (found > 0 && found < Number(limit) && solver.nthSolution(found)) found++;
  return { count: found, digits: Array.from(first ?? []) };
}

for await (const text of readline.createInterface({ input: process.stdin })) {
  try {
    console.log(JSON.stringify(count(text)));
  } catch (error) {
    console.log(JSON.stringify(error === CAPPED ? {} : { error: String(error?.message ?? error) }));
  }
}
