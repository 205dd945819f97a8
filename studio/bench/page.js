// The two solvers, timed alike: from a puzzle's text to its verdict, warm, on this page's one thread.
/* global wasm_bindgen */

/** A puzzle that is this quick is run again, and its best run counts. */
const REPEAT_UNDER_MS = 100;
const RUNS = 5;
const WARM_UP = { puzzles: 200, capMs: 20, longestText: 5000 };

globalThis.VERSION_PARAM = "";
const { SudokuParser } = await import("../peer/js/sudoku_parser.js");
const { SudokuBuilder } = await import("../peer/js/solver/sudoku_builder.js");
const { memory } = await wasm_bindgen({ module_or_path: "../site/ninefold.wasm" });

function peerVerdict(text, capMs) {
  const deadline = performance.now() + capMs;
  const solver = SudokuBuilder.build(SudokuBuilder.resolveConstraint(SudokuParser.parseText(text)));
  const late = new Error("out of time");
  solver.setProgressCallback(() => {
    if (performance.now() > deadline) throw late;
  }, 8);
  try {
    return !solver.nthSolution(0) ? "none" : solver.nthSolution(1) ? "multiple" : "unique";
  } catch (error) {
    if (error === late) return "unknown";
    throw error;
  }
}

function best(solve, text, capMs) {
  const once = () => {
    const began = performance.now();
    return { verdict: solve(text, capMs), ms: performance.now() - began };
  };
  const runs = [once()];
  while (runs[0].ms < REPEAT_UNDER_MS && runs.length < RUNS) runs.push(once());
  return runs.reduce((a, b) => (b.ms < a.ms ? b : a));
}

globalThis.bench = {
  warmUp(texts) {
    const small = texts.filter((text) => text.length < WARM_UP.longestText);
    for (let i = 0; i < WARM_UP.puzzles; i++) {
      const text = small[Math.floor((i * small.length) / WARM_UP.puzzles)];
      for (const solve of [peerVerdict, wasm_bindgen.verdict]) solve(text, WARM_UP.capMs);
    }
  },
  time: (text, capMs) => ({
    peer: best(peerVerdict, text, capMs),
    ours: { ...best(wasm_bindgen.verdict, text, capMs), megabytes: memory.buffer.byteLength / 1e6 },
  }),
};
