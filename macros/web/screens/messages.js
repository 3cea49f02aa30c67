// What a screen says to its reader. A brief message fades, and any other stays until it is dismissed.

const LONGEST_BRIEF = 120;
const BRIEF_MS = 5000;

export class Messages {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #text;
  #dismiss;

  /** @param {HTMLElement} toast */
  constructor(toast) {
    this.#text = /** @type {HTMLElement} */ (toast.firstElementChild);
    this.#dismiss = /** @type {HTMLElement} */ (toast.lastElementChild);
    this.#dismiss.addEventListener("click", () => this.say(""));
  }

  /** @param {string} message */
  say(message) {
    this.warn(message);
    if (message && message.length <= LONGEST_BRIEF && !message.includes("\n")) {
      this.#timer = setTimeout(() => this.warn(""), BRIEF_MS);
    }
  }

  /**
   * It stays, however brief.
   * @param {string} message
   */
  warn(message) {
    clearTimeout(this.#timer);
    this.#text.textContent = message;
    this.#dismiss.hidden = !message;
  }
}
