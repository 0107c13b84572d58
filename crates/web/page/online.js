// WebSockets and posts for online games. The game itself retries, and notices a dead connection.

export class Network {
  /** @type {Map<number, WebSocket>} */
  #sockets = new Map();
  #shell;
  #onNews;

  /**
   * @param {import("./cueframe.js").Shell} shell
   * @param {() => void} onNews
   */
  constructor(shell, onNews) {
    this.#shell = shell;
    this.#onNews = onNews;
    const wake = () => {
      if (!document.hidden) this.#report(() => shell.woke());
    };
    addEventListener("online", wake);
    addEventListener("pageshow", wake);
    document.addEventListener("visibilitychange", wake);
  }

  /**
   * @param {number} id
   * @param {string} url
   */
  open(id, url) {
    const shell = this.#shell;
    const onClose = () => this.#report(() => shell.connectionClosed(id));
    try {
      const socket = new WebSocket(url);
      socket.onopen = () => this.#report(() => shell.socketOpened(id));
      socket.onmessage = ({ data }) => {
        if (typeof data === "string") this.#report(() => shell.socketReceived(id, data));
      };
      socket.onclose = onClose;
      this.#sockets.set(id, socket);
    } catch {
      // A page over HTTPS may open no plain socket. The shell is still in the frame that asked.
      queueMicrotask(onClose);
    }
  }

  /**
   * @param {number} id
   * @param {string} text
   */
  send(id, text) {
    const socket = this.#sockets.get(id);
    if (socket?.readyState === WebSocket.OPEN) socket.send(text);
  }

  /** @param {number} id */
  close(id) {
    this.#sockets.get(id)?.close();
    this.#sockets.delete(id);
  }

  /**
   * @param {number} id
   * @param {string} url
   * @param {string} body
   */
  async post(id, url, body) {
    const headers = { "Content-Type": "application/json" };
    const answer = await fetch(url, { method: "POST", headers, body, redirect: "error" })
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch(console.debug);
    this.#report(() => {
      if (answer) this.#shell.postAnswered(id, answer.status, answer.text);
      else this.#shell.connectionClosed(id);
    });
  }

  /** @param {() => void} tellShell */
  #report(tellShell) {
    tellShell();
    this.#onNews();
  }
}
