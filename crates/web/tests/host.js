// A plain static host on loopback. It has the site under a sub-path, and compresses nothing.

import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const SUB_PATH = "/club/cueframe/";
export const SITE = process.env.CUEFRAME_SITE ?? inProject("target/web");
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".png": "image/png",
};

/** @param {string} path From the root of the workspace. */
export function inProject(path) {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

export class Host {
  /** @type {Map<string, Buffer>} */
  files = new Map();
  /**
   * The size of each file that has been asked for.
   * @type {Map<string, number>}
   */
  served = new Map();
  isReachable = true;
  address = "";

  #server = createServer((request, response) => {
    if (!this.isReachable) return void request.socket.destroy();
    const path = String(request.url);
    const name = path.slice(SUB_PATH.length) || "index.html";
    const bytes = path.startsWith(SUB_PATH) ? this.files.get(name) : undefined;
    if (!bytes) return void response.writeHead(404).end();
    this.served.set(name, bytes.length);
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
    response.end(bytes);
  });

  async start() {
    for (const name of readdirSync(SITE, { recursive: true, encoding: "utf8" })) {
      const path = join(SITE, name);
      if (statSync(path).isFile()) this.files.set(name.replaceAll("\\", "/"), readFileSync(path));
    }
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    this.address = `http://127.0.0.1:${port}${SUB_PATH}`;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** Replaces the site by the same game under another version's name, and returns that name. */
  publishNewVersion() {
    const rename = (/** @type {string} */ text) => text.replaceAll(/game-\w{16}/g, "game-next");
    const next = [...this.files].map(([name, bytes]) => {
      const namesVersion = ["index.html", "service-worker.js"].includes(name);
      const content = namesVersion ? Buffer.from(rename(bytes.toString())) : bytes;
      return /** @type {const} */ ([rename(name), content]);
    });
    this.files = new Map(next);
    return "game-next";
  }
}
