// A static host on loopback, for trying the build and for its tests: `node serve.js FOLDER [PORT]`.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves the files that are directly in `folder`, whatever path leads up to their names.
 * @param {string} folder
 */
export async function serve(folder, port = 0) {
  const server = createServer((request, response) => {
    const [path] = (request.url ?? "/").split("?");
    const name = path.endsWith("/") ? "index.html" : basename(path);
    const type = TYPES[extname(name)] ?? "text/plain";
    readFile(join(folder, name)).then(
      (bytes) => response.writeHead(200, { "content-type": type }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${bound.port}/` };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { url } = await serve(process.argv[2], Number(process.argv[3] ?? 0));
  console.log(`The game is at ${url} until you press Ctrl+C.`);
}
