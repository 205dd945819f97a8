// Runs `ninefold studio` for a test.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const studioFolder = fileURLToPath(new URL("..", import.meta.url));
export const binary = resolve(process.env.NINEFOLD_BINARY ?? join(studioFolder, "../target/debug/ninefold"));

/** Starts the program in a scratch folder, which holds its data too. Port 0 is any free one. */
export async function startProgram(folder, args = [], port = 0) {
  const child = spawn(binary, ["studio", "--no-open", "--port", String(port), ...args], {
    cwd: folder,
    env: {
      ...process.env,
      NINEFOLD_OFFLINE: "1",
      NINEFOLD_DATA_DIR: join(folder, "data"),
      NINEFOLD_STUDIO_DIR: studioFolder,
    },
  });
  const exited = once(child, "exit");
  let output = "";
  const url = await new Promise((found, failed) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        output += text;
        const address = /(http:\/\/127\.0\.0\.1:\d+\S*)\s/.exec(output);
        if (address) found(address[1]);
      });
    }
    exited.then(() => failed(new Error(`The studio did not start:\n${output}`)), failed);
  });
  return {
    url: new URL(url).href,
    async stop() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}
