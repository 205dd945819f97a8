import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiError, ConnectionError } from "../../src/api/errors.js";
import { hasSeen } from "../../src/api/revisions.js";
import { Store } from "../../src/api/store.js";
import { browserDatabase } from "../../src/wasm/database.js";

const connection = { onChange() {} };

/** A server that can go away, before or after it has done a write, and a browser's storage that outlives a page. */
function setting() {
  const held = new Map();
  const server = {
    state: "up",
    get: async (key) => held.get(key) ?? null,
    list: async () => [...held.keys()],
    async put(key, value, seen) {
      if (server.state === "down") throw new ConnectionError();
      if (!hasSeen(seen, held.get(key))) throw new ApiError({ kind: "conflict", message: "" });
      held.set(key, value);
      if (server.state === "mute") throw new ConnectionError();
    },
  };
  const local = Object.create({
    getItem: (name) => local[name] ?? null,
    setItem: (name, text) => (local[name] = text),
    removeItem: (name) => delete local[name],
  });
  const openPage = () => new Store(server, connection, local);
  const take = () => openPage().take({ key: "k", value: held.get("k") ?? null }, () => {});
  const texts = async () => (await openPage().all("k")).map(({ value }) => value.text).sort();
  return { held, server, local, take, texts };
}

test("what two closed pages could not send is sent by the next, and both versions are kept", async () => {
  const { server, local, take, texts } = setting();
  await take().write({ text: "start" });
  server.state = "down";
  for (const text of ["one", "two"]) await take().write({ text });
  server.state = "up";
  assert.deepEqual(await texts(), ["one", "two"]);
  assert.deepEqual(Object.keys(local), []);
});

test("a write whose reply was lost does not stand in the way of the next", async () => {
  const { server, take, texts } = setting();
  const entry = take();
  server.state = "mute";
  await entry.write({ text: "one" });
  server.state = "down";
  await entry.write({ text: "two" });
  server.state = "up";
  assert.deepEqual(await texts(), ["two"]);
});

test("writes that follow a refused one go to the same new version", async () => {
  const { take, texts } = setting();
  const [first, second] = [take(), take()];
  await first.write({ text: "first" });
  const refused = second.write({ text: "a" });
  await Promise.resolve();
  await Promise.all([refused, second.write({ text: "b" })]);
  await second.write({ text: "c" });
  assert.deepEqual(await texts(), ["c", "first"]);
});

test("saving the time alone neither replaces work nor parts from it", async () => {
  const { server, take, texts } = setting();
  await take().write({ text: "start" });
  const [idle, busy, offline] = [take(), take(), take()];
  await idle.touch({ seconds: 1 });
  await busy.write({ text: "busy" });
  await idle.touch({ seconds: 2 });
  assert.deepEqual(await texts(), ["busy"]);
  server.state = "down";
  await offline.write({ text: "offline" });
  await offline.touch({ seconds: 3 });
  server.state = "up";
  assert.deepEqual(await texts(), ["busy", "offline"]);
});

test("with no storage, work lasts as long as the page, and the user is told", async () => {
  const store = new Store(browserDatabase(), connection, null);
  await assert.rejects(store.take({ key: "progress-1", value: null }).write({ seconds: 3 }), { kind: "storage" });
  assert.equal((await store.all("progress-"))[0].value.seconds, 3);
  assert.equal(store.outbox.isAtRisk, true);
});
