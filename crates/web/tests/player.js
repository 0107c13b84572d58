// Plays the page as a person would, and sees what the browser can see of it.

import { test as base, expect } from "@playwright/test";

import { Host } from "./host.js";

/** @typedef {import("@playwright/test").Page} Page */

export { expect };

/** Drawing in software is slow, so tests that are not about the layout use a small screen. */
export const SMALL_SCREEN = { viewport: { width: 320, height: 480 } };
export const MOUSE = { hasTouch: false, isMobile: false };
/** This is just large enough for the desktop's layout. */
export const DESKTOP_SIZE = { width: 1024, height: 640 };

/**
 * A scene with a stroke. By default its shot is soon over.
 * @param {{ x?: number, speed?: number }} [choices] The red's place in metres, and the speed in m/s.
 */
export function scene({ x = 0.125, speed = 0.1 } = {}) {
  const balls = [
    { id: "white", pos: [0, 0.5] },
    { id: "red", pos: [x, -0.75] },
  ];
  return JSON.stringify({ table: "carom-club", balls, shot: { ball: "white", speed, azimuth: 0 } });
}

export const test = base.extend(
  /** @type {import("@playwright/test").Fixtures<{ host: Host, player: Player }, {}, { page: Page }>} */ ({
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
    async host({}, use) {
      const host = new Host();
      await host.start();
      await use(host);
      host.stop();
    },
    async player({ page, host }, use) {
      const player = new Player(page, host.address);
      await use(player);
      expect(player.errors).toEqual([]);
    },
  }),
);

export class Player {
  /** @type {string[]} */
  errors = [];

  /**
   * @param {Page} page
   * @param {string} address
   */
  constructor(page, address) {
    this.page = page;
    this.address = address;
    this.announcement = page.getByRole("status");
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (it) => it.text().includes("panicked") && this.errors.push(it.text()));
  }

  async open(address = this.address) {
    await this.page.goto(address);
    await this.waitForGame();
  }

  async reload() {
    await this.page.reload();
    await this.waitForGame();
  }

  async waitForGame() {
    await this.until("window.cueframe || problem.textContent");
    expect(await this.page.locator("#problem, #detail").allTextContents()).toEqual(["", ""]);
    await this.settle();
  }

  /** Waits until the table is still and everything is stored. */
  async settle() {
    await this.until("cueframe.isIdle()");
  }

  /**
   * Waits for a script to come true. The server's security policy forbids `waitForFunction`'s eval.
   * @param {string} script
   */
  async until(script) {
    const isTrue = () => this.page.evaluate(`Boolean(${script})`);
    await expect.poll(isTrue, { intervals: [50] }).toBe(true);
  }

  /**
   * The box of the game's control with this id, once it is shown.
   * @param {string} id
   */
  async find(id) {
    const control = `cueframe.shell.control("${id}")`;
    await this.settle();
    await expect.poll(() => this.page.evaluate("cueframe.shell.controls()")).toContain(id);
    /** @type {number[]} */
    const [left, top, width, height] = await this.page.evaluate(`[...${control}]`);
    return { left, top, width, height, x: left + width / 2, y: top + height / 2 };
  }

  /** @param {string[]} ids */
  async tap(...ids) {
    for (const id of ids) {
      const { x, y } = await this.find(id);
      await this.dismissRemarks();
      await this.page.touchscreen.tap(x, y);
    }
  }

  /** @param {string} id */
  async click(id) {
    const { x, y } = await this.find(id);
    await this.dismissRemarks();
    await this.page.mouse.click(x, y);
  }

  /**
   * Draws a finger across the screen, and lifts it.
   * @param {{ x: number, y: number }} from
   * @param {{ x: number, y: number }} by
   */
  async drag(from, by) {
    const protocol = await this.page.context().newCDPSession(this.page);
    await this.dismissRemarks();
    for (const part of [0, 0.5, 1]) {
      const touchPoints = [{ x: from.x + part * by.x, y: from.y + part * by.y }];
      const type = part === 0 ? "touchStart" : "touchMove";
      await protocol.send("Input.dispatchTouchEvent", { type, touchPoints });
      await this.page.evaluate("new Promise(requestAnimationFrame)");
    }
    await protocol.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.settle();
      await this.page.keyboard.press(key);
    }
  }

  async dismissRemarks() {
    for (const button of (await this.page.getByRole("button").all()).reverse())
      await button.click();
  }

  /** Opens the page as a new player, and goes to practice on this scene. */
  async openPractice(text = scene()) {
    await this.open();
    await this.press("Escape");
    await this.paste(text);
    await expect(this.announcement).toContainText(/Free play|자유/);
    await this.settle();
  }

  /** @param {string} text */
  async paste(text) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }, text);
  }

  /** @param {string} loss The script, from a method of the canvas on, that takes its device away. */
  async expectRecoveryFrom(loss) {
    const { page } = this;
    await page.addStyleTag({ content: "#remarks { display: none }" });
    const before = await page.screenshot();
    await page.evaluate(`(window.lost = document.querySelector("canvas")).${loss}`);
    await page.waitForFunction("!lost.isConnected");
    await this.settle();
    expect((await page.screenshot()).equals(before)).toBe(true);
  }

  /**
   * How many plays a stored session has.
   * @param {string} name
   * @returns {Promise<number | undefined>}
   */
  async plays(name) {
    const text = (await this.files())[`Cueframe/${name}.json`];
    return text === undefined ? undefined : JSON.parse(text).plays.length;
  }

  /**
   * Counts the calls of a browser's method from the next load on, and returns what reads the count.
   * @param {string} type
   * @param {string} method
   * @returns {Promise<() => Promise<number>>}
   */
  async count(type, method) {
    const count = `window.${type}_${method}_calls`;
    await this.page.addInitScript(`{
      const original = ${type}.prototype.${method};
      ${count} = 0;
      ${type}.prototype.${method} = function (...values) {
        ${count} += 1;
        return original.apply(this, values);
      };
    }`);
    return () => this.page.evaluate(count);
  }

  /**
   * The stored files as text, by path.
   * @returns {Promise<Record<string, string>>}
   */
  files() {
    return this.page.evaluate(async () => {
      /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
      const resultOf = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await resultOf(indexedDB.open("Cueframe"));
      const store = database.transaction("contents").objectStore("contents");
      const [paths, contents] = await Promise.all([
        resultOf(store.getAllKeys()),
        resultOf(store.getAll()),
      ]);
      database.close();
      const text = (/** @type {number} */ index) => new TextDecoder().decode(contents[index]);
      return Object.fromEntries(paths.map((path, index) => [path, text(index)]));
    });
  }
}
