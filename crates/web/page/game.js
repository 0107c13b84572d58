// Joins the game to the page, and draws a frame whenever one is needed and at no other time.

import { Events, Shell } from "./cueframe.js";
import { chooseFiles, choosePhoto, copy, download, paste, share, watchFiles } from "./exchange.js";
import { fetchFont } from "./font.js";
import { Jobs } from "./jobs.js";
import { Keyboard } from "./keyboard.js";
import { Network } from "./online.js";
import * as page from "./page.js";
import { watchPointer } from "./pointer.js";
import { Speaker } from "./speaker.js";

/** The aim is saved once the table has been still for this many milliseconds. */
const STILL = 1000;

export class Game {
  #events = new Events();
  #picture;
  #database;
  #keyboard;
  #speaker;
  #jobs;
  #network;
  /** @type {number | undefined} */
  #nextFrame;
  #wakeTimer = 0;
  #saveTimer = 0;
  #hasStarted = false;
  /** @type {Promise<void> | undefined} */
  #font;

  /**
   * @param {WebAssembly.Module} module
   * @param {import("./picture.js").Picture} picture
   * @param {import("./database.js").Database} database
   */
  constructor(module, picture, database) {
    this.#picture = picture;
    this.#database = database;
    this.shell = new Shell(
      this.#host(),
      database.storage,
      location.origin + location.pathname,
      navigator.language,
      matchMedia("(pointer: coarse)").matches,
      location.hash !== "",
    );
    this.#speaker = new Speaker((count) => this.shell.samples(count));
    this.#jobs = new Jobs(
      module,
      (id, answer) => {
        this.shell.jobDone(id, answer);
        this.#requestFrame();
      },
      (cause) => page.showProblem("crashed", cause),
    );

    const onInput = () => this.#requestFrame();
    this.#network = new Network(this.shell, onInput);
    // Safari opens a keyboard, a dialog or the clipboard only while the event is being handled.
    const onGesture = () => {
      this.#frame(performance.now());
      this.#keyboard.reopen();
      this.#speaker.unlock();
    };
    this.#keyboard = new Keyboard(this.#events, { onInput, onGesture });
    const beforePress = () => {
      window.focus();
      this.#keyboard.endTyping();
    };
    watchPointer(this.#events, { beforePress, onInput, onGesture });
    watchFiles(database.storage, onInput);
    picture.onChange = onInput;
    database.onNews = onInput;
    addEventListener("hashchange", () => this.#openLink());
    // A phone may end a hidden page without any further notice.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#saveEverything();
      else onInput();
    });
    addEventListener("beforeunload", (event) => {
      if (!page.hasProblem() && database.isBehind()) event.preventDefault();
    });
  }

  /** Shows the first frame, once it has all its letters. */
  async start() {
    page.useLanguage(this.shell.language());
    if (this.shell.language() === "ko") await this.#fetchFont();
    this.#hasStarted = true;
    this.#openLink();
    this.#frame(performance.now());
    page.uncover();
  }

  /** For tests: whether nothing is left to draw or to store. */
  isIdle() {
    return this.#nextFrame === undefined && !this.#database.storage.hasTask();
  }

  #requestFrame() {
    this.#nextFrame ??= requestAnimationFrame((now) => this.#frame(now));
  }

  /** @param {number} now In milliseconds. */
  #frame(now) {
    if (this.#nextFrame !== undefined) cancelAnimationFrame(this.#nextFrame);
    this.#nextFrame = undefined;
    clearTimeout(this.#wakeTimer);
    if (!this.#hasStarted || page.hasProblem()) return;
    const { shell } = this;
    const began = performance.now();
    const { storage } = this.#database;
    this.#picture.draw((screen, canvas) => shell.frame(now, screen, this.#events, storage, canvas));
    shell.lastFrameTime = performance.now() - began;

    void this.#database.serve();
    clearTimeout(this.#saveTimer);
    this.#saveTimer = setTimeout(() => this.#saveEverything(), STILL);
    if (shell.lacksGlyphs()) void this.#fetchFont();
    if (shell.language() !== document.documentElement.lang) page.useLanguage(shell.language());
  }

  #saveEverything() {
    this.shell.saveEverything(this.#database.storage);
    void this.#database.serve();
  }

  #fetchFont() {
    return (this.#font ??= fetchFont((bytes) => {
      this.shell.addFont(bytes);
      page.addFont(bytes);
      this.#requestFrame();
    }));
  }

  #openLink() {
    if (!location.hash) return;
    this.shell.openLink(location.href);
    // A reload then goes on from what the player has done since, and the link can be opened again.
    history.replaceState(null, "", location.pathname + location.search);
    this.#requestFrame();
  }

  /** @returns {import("./cueframe.js").Host} */
  #host() {
    const table = page.element("table", HTMLElement);
    return {
      requestFrame: (delay) => {
        if (delay === 0) this.#requestFrame();
        else this.#wakeTimer = setTimeout(() => this.#requestFrame(), delay);
      },
      setCursor: (name) => (table.style.cursor = name),
      // Moving the focus sends events, which must wait until the frame has ended.
      editText: (x, y, ends) => queueMicrotask(() => this.#keyboard.open(x, y, ends)),
      stopEditingText: () => queueMicrotask(() => this.#keyboard.close()),
      announce: page.announce,
      playSound: () => this.#speaker.play(),
      startJob: (id, job) => this.#jobs.start(id, job),
      cancelJob: (id) => this.#jobs.cancel(id),
      openSocket: (id, url) => this.#network.open(id, url),
      sendOnSocket: (id, text) => this.#network.send(id, text),
      closeSocket: (id) => this.#network.close(id),
      post: (id, url, body) => void this.#network.post(id, url, body),
      secretBytes: (count) => crypto.getRandomValues(new Uint8Array(count)),
      copy,
      paste: async () => {
        const text = await paste();
        if (text !== null) this.shell.pasted(text);
        this.#requestFrame();
      },
      share,
      chooseFile: chooseFiles,
      choosePhoto,
      download: (name, bytes) => download(name, new Blob([bytes])),
      downloadPicture: (name, still) =>
        this.#picture.drawPng(still).then(
          (png) => download(name, png),
          (error) => {
            console.warn(error);
            page.remark("notDrawn");
          },
        ),
    };
  }
}
