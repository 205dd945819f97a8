// A plain web host on 127.0.0.1, which knows nothing of Ninefold.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

// WebAssembly is left out on purpose: not every host knows its type.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Serves each folder under its name, as in `/site/index.html`. */
export async function serveFolders(folders, headers = {}) {
  const server = createServer(async (request, response) => {
    const [, name, ...path] = new URL(request.url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html").split("/");
    try {
      const body = await readFile(join(folders[name], ...path));
      response.writeHead(200, { ...headers, "Content-Type": TYPES[extname(path.at(-1))] ?? "application/octet-stream" });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
