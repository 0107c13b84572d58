// The real `cueframe serve`, on loopback, with the site and a data folder of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { inProject, SITE } from "./host.js";

const PROGRAM = process.env.CUEFRAME ?? inProject("target/debug/cueframe");

export class Server {
  #data = mkdtempSync(join(tmpdir(), "cueframe-rooms-"));
  #listen = "127.0.0.1:0";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #child;

  get address() {
    return `http://${this.#listen}/`;
  }

  /** A second start has the same port and rooms as the first. */
  async start() {
    const flags = ["--listen", this.#listen, "--data", this.#data, "--web", SITE];
    const child = spawn(PROGRAM, ["serve", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
    this.#child = child;
    await once(child, "spawn");
    for await (const line of createInterface(child.stdout)) {
      this.#listen = JSON.parse(line).listening;
      return;
    }
    throw new Error("the server ended before it listened");
  }

  /** Ends the server as a crash would. */
  async kill() {
    const child = this.#child;
    this.#child = undefined;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.#data, { recursive: true });
  }
}
