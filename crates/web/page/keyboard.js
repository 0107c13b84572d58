// Passes on keys and typed text. While the game has a text field open, an unseen field of the page
// has the focus, which brings up a phone's keyboard and lets an input method compose Hangul.

import { dismissRemarks, element, hasProblem } from "./page.js";

/** The key codes that a keyboard gives for a key whose effect shows only in the field's text. */
const UNNAMED_KEYS = [0, 229];
/** With Ctrl or Command, these are the game's or a text field's. The rest are the browser's. */
const SHORTCUTS = /^(Key[ALOSYZ]|Arrow.*|Backspace|Delete|Home|End)$/;
const BROWSERS_KEYS = ["F6", "F11", "F12"];

export class Keyboard {
  #field = element("typing", HTMLInputElement);
  /**
   * The characters of the field that the game has as typed.
   * @type {string[]}
   */
  #typed = [];
  /** The rest of the field, which the game shows as being composed. */
  #composing = "";
  #events;

  /**
   * @param {import("./cueframe.js").Events} events
   * @param {object} game
   * @param {() => void} game.onInput
   * @param {() => void} game.onGesture Called for input that lets a page open a dialog or copy.
   */
  constructor(events, { onInput, onGesture }) {
    this.#events = events;
    addEventListener("keydown", (event) => {
      this.#press(event);
      if (event.repeat) onInput();
      else onGesture();
    });
    addEventListener("keyup", (event) => {
      events.modifiers(event.altKey, event.ctrlKey, event.shiftKey, event.metaKey);
      events.key(event.key, event.code, false);
      onInput();
    });
    for (const type of ["input", "compositionend"]) {
      this.#field.addEventListener(type, (event) => {
        this.#readField(event instanceof InputEvent && event.isComposing);
        onInput();
      });
    }
    for (const type of ["copy", "cut"]) {
      addEventListener(type, (event) => {
        // The text of a message on the page can be copied as usual.
        if (this.#field.hidden && String(getSelection()) !== "") return;
        event.preventDefault();
        events.copy(type === "cut");
        onGesture();
      });
    }
    document.addEventListener("paste", (event) => {
      event.preventDefault();
      // Pasted files are opened as dropped ones are, and any text with them is only their names.
      if (event.clipboardData?.files.length) return;
      this.endTyping();
      events.paste(event.clipboardData?.getData("text") ?? "");
      onInput();
    });
    for (const type of ["focus", "blur"]) {
      addEventListener(type, () => {
        // This can come in the midst of a frame, while the events are in use.
        queueMicrotask(() => events.focus(type === "focus"));
        onInput();
      });
    }
  }

  /**
   * Gives the field the focus, at the game's caret so that an input method's list opens there.
   * @param {number} x In CSS pixels.
   * @param {number} y
   * @param {boolean} endsComposition
   */
  open(x, y, endsComposition) {
    if (endsComposition) this.#clear();
    // A phone would scroll the page to show a field that its keyboard covers.
    if (matchMedia("(pointer: fine)").matches) this.#field.style.translate = `${x}px ${y}px`;
    if (!this.#field.hidden) return;
    this.#field.hidden = false;
    this.#field.focus({ preventScroll: true });
  }

  close() {
    if (this.#field.hidden) return;
    this.#clear();
    this.#field.blur();
    this.#field.hidden = true;
  }

  /** Brings back a phone's keyboard that the player has put away, if the game's field is open. */
  reopen() {
    if (!this.#field.hidden) this.#field.focus({ preventScroll: true });
  }

  /** Keeps what is being composed and empties the field, before the game's caret moves. */
  endTyping() {
    this.#readField(false);
    this.#clear();
  }

  #clear() {
    this.#typed = [];
    this.#composing = "";
    this.#field.value = "";
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Escape") dismissRemarks();
    if (event.target instanceof HTMLButtonElement || hasProblem()) return;
    const isTyping = !this.#field.hidden;
    if (isTyping && (event.isComposing || UNNAMED_KEYS.includes(event.keyCode))) return;
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const isCharacter = [...event.key].length === 1 && !isShortcut;
    const isGames = isShortcut
      ? SHORTCUTS.test(/^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code)
      : !BROWSERS_KEYS.includes(event.key) && !event.altKey;
    // Shift, and keys such as Hangul's own, must not end a syllable.
    const isEdit =
      isShortcut || /^(Arrow.*|Backspace|Delete|Home|End|Enter|Tab|Escape)$/.test(event.key);
    if (isTyping && isEdit) this.endTyping();
    if (isGames && (!isTyping || isEdit)) event.preventDefault();
    this.#events.modifiers(event.altKey, event.ctrlKey, event.shiftKey, event.metaKey);
    this.#events.key(event.key, event.code, true);
    // macOS sends no release for a key that was pressed with Command.
    if (event.metaKey) this.#events.key(event.key, event.code, false);
    // A fast typist's letters can come before the field that an earlier key opens.
    if (isCharacter && !isTyping) this.#events.text(event.key);
  }

  /**
   * Tells the game how the field's text has changed. Phones' keyboards also compose and correct by
   * taking characters back, so the text is compared rather than each event understood.
   * @param {boolean} isComposing
   */
  #readField(isComposing) {
    const text = [...this.#field.value];
    const differing = this.#typed.findIndex((character, index) => character !== text[index]);
    const kept = differing < 0 ? this.#typed.length : differing;
    const added = text.slice(kept).join("");
    if (this.#composing) this.#events.compose("");
    if (kept < this.#typed.length) this.#events.erase(this.#typed.length - kept);
    if (added && isComposing) this.#events.compose(added);
    else if (added) this.#events.text(added);
    this.#composing = isComposing ? added : "";
    this.#typed = isComposing ? text.slice(0, kept) : text;
  }
}
