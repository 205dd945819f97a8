import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { workerPool } from "../../src/wasm/pool.js";

/** A pool whose workers say only what the test tells them to. */
function scriptedPool() {
  const workers = [];
  const request = workerPool(async () => {
    const worker = { requests: [], postMessage: (text) => worker.requests.push(JSON.parse(text).op) };
    worker.ended = new Promise((resolve) => (worker.terminate = resolve));
    worker.say = (line) => worker.onmessage({ data: line.crash ? line : JSON.stringify(line) });
    workers.push(worker);
    return worker;
  });
  return { workers, request };
}

test("a quick request does not wait behind a search, and its worker is used again", async () => {
  const { workers, request } = scriptedPool();
  void request("analyse", {});
  for (const result of [1, 2]) {
    const checked = request("check", {});
    await settle();
    workers[1].say({ result });
    assert.equal(await checked, result);
  }
  assert.deepEqual(
    workers.map((worker) => worker.requests),
    [["analyse"], ["check", "check"]],
  );
});

test("cancelling ends the search, and silences its events", async () => {
  const { workers, request } = scriptedPool();
  const [controller, events] = [new AbortController(), []];
  const search = request("analyse", {}, { signal: controller.signal, onEvent: ({ event }) => events.push(event) });
  await settle();
  workers[0].say({ event: "verdict" });
  controller.abort();
  workers[0].say({ event: "candidates" });
  await assert.rejects(search, { name: "AbortError" });
  await workers[0].ended;
  assert.deepEqual(events, ["verdict"]);
});

test("a crash is an error, and passes its turn to a new worker", async () => {
  const { workers, request } = scriptedPool();
  const [first] = ["a", "b", "c", "d", "e"].map((op) => request(op, {}));
  await settle();
  assert.equal(workers.length, 4);
  workers[0].say({ crash: "unreachable" });
  await assert.rejects(first, { kind: "internal", message: /unreachable/ });
  await settle();
  assert.deepEqual(workers[4].requests, ["e"]);
});
