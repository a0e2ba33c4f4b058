// A static host on loopback, for trying the build and for its tests: `node serve.js FOLDER [PORT]`.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";
import { fileURLToPath } from "node:url";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * @typedef {(name: string, bytes: Buffer, response: import("node:http").ServerResponse) => unknown} Send
 */

/**
 * Serves `folder` at the path `base`.
 * @param {string} folder
 * @param {{ port?: number, base?: string, send?: Send }} options
 */
export async function serve(folder, { port = 0, base = "/", send = (_, bytes, to) => to.end(bytes) }) {
  const server = createServer((request, response) => {
    const path = posix.normalize((request.url ?? "/").split("?")[0]).replace(/\/$/, "/index.html");
    const name = path.slice(base.length);
    const refuse = () => response.writeHead(404).end();
    if (!path.startsWith(base) || name.includes("\\")) return refuse();
    response.setHeader("content-type", TYPES[extname(name)] ?? "text/plain");
    readFile(join(folder, name)).then((bytes) => send(name, bytes, response), refuse);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${bound.port}${base}` };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { url } = await serve(process.argv[2], { port: Number(process.argv[3] ?? 0) });
  console.log(`The game is at ${url} until you press Ctrl+C.`);
}
