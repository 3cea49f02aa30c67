// Carries the reader's actions to Python, and its drawing back. It knows nothing of what they mean.

import { mountCalculators } from "../calculator.js";
import { readInputs } from "../inputs.js";
import { part } from "../material.js";
import { carry } from "../offline/reloading.js";
import { countsEveryTap, guardTaps } from "../taps.js";
import { carried, download } from "./backup.js";
import { Messages } from "./messages.js";
import { Place } from "./place.js";
import { offerToResume } from "./resume.js";
import { Safety } from "./safety.js";
import { actionOf, theSession } from "./session.js";
import { copy, drawCodes } from "./sharing.js";
import { fieldKey, Typing } from "./typing.js";

/**
 * @import { Action } from "./session.js"
 * @typedef {object} Source What a request came from.
 * @property {HTMLFormElement | null} [form]
 * @property {string} [edited] The live field that was edited.
 * @property {HTMLFormElement} [sent] A form that was submitted.
 * @property {boolean} [isIdle] Whether it is a drawing that Python asked for.
 */

const NOT_SAVED = "This could not be saved. It will be tried again.";

/**
 * By address, what was typed there and left unsaved, and the scratch that Back returns to. It outlasts a look at a
 * rules page.
 * @type {Map<string, { drafts: import("./typing.js").Drafts, scratch: Message, stay: string }>}
 */
const leftBehind = new Map();

class Screen {
  session = theSession();
  view = part(".screen-view");
  typing = new Typing(this.view);
  messages = new Messages(part(".screens .toast"));
  place = new Place();
  /** @type {Place | null} */
  drawnPlace = null;
  /**
   * The actions on their way that must not be sent twice, however slow Python is.
   * @type {Set<string>}
   */
  underWay = new Set();
  busy = 0;
  hasFailed = false;
  wantsAgain = false;

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(root, signal) {
    this.root = root;
    this.signal = signal;
    this.safety = new Safety(root, this.session, (text) => this.send({ name: "import", values: { text } }));
    this.on("click", (target, event) => this.clicked(target, /** @type {MouseEvent} */ (event)));
    this.on("input", (target) => this.edited(/** @type {HTMLInputElement} */ (target)));
    this.on("change", (target) => target instanceof HTMLInputElement && target.files && this.upload(target));
    this.on("submit", (target, event) => this.submitted(/** @type {HTMLFormElement} */ (target), event));
    root.addEventListener("roll", (event) => this.rolled(/** @type {CustomEvent} */ (event)));
    addEventListener("popstate", () => this.addressChanged(), { signal });
    addEventListener("beforeunload", (event) => this.typing.unsaved().length && event.preventDefault(), { signal });
    this.session.addEventListener("change", () => this.send(), { signal });
    tablesidePython.addEventListener("change", () => {
      if (this.hasFailed && tablesidePython.state === "ready") this.tryAgain();
    }, { signal });
    signal.addEventListener("abort", () => this.leave());
    const beforeUpdate = carry("screen", () => this.unfinished(), signal);
    if (beforeUpdate) leftBehind.set(this.place.address, beforeUpdate);
    this.resume();
  }

  unfinished() {
    return { scratch: this.place.scratch, drafts: this.typing.drafts(), stay: this.place.stay };
  }

  leave() {
    if (this.drawnPlace === this.place) leftBehind.set(this.place.address, this.unfinished());
  }

  /** Draws this place as it was left. */
  resume() {
    const left = leftBehind.get(this.place.address);
    this.place.scratch = left?.stay === this.place.stay ? left.scratch : {};
    this.send();
  }

  /**
   * Listens to all of the screen but its calculators.
   * @param {string} name
   * @param {(target: Element, event: Event) => unknown} act
   */
  on(name, act) {
    this.root.addEventListener(name, (event) => {
      const { target } = event;
      if (target instanceof Element && !target.closest("form[data-calculator]")) act(target, event);
    });
  }

  /**
   * @param {Element} target
   * @param {MouseEvent} event
   */
  clicked(target, event) {
    const element = target.closest("a[href], button");
    if (!element) return;
    const { action, export: key, name = "", copy: copied, show } = element.dataset;
    const wantsOwnWay = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (element instanceof HTMLAnchorElement && element.matches("[href^='?']") && !wantsOwnWay) {
      // From a folder, following the link would start Python again.
      event.preventDefault();
      this.follow(element.href);
    } else if (action) {
      event.preventDefault();
      const form = element.closest("form");
      const wanted = actionOf(element, form ? readInputs(form) : {});
      if (countsEveryTap(element)) this.send(wanted, { form });
      else if (!element.hasAttribute("aria-expanded")) this.sendOnce(wanted, { form });
      // It may fold a field away.
      else this.mayLeave().then((may) => may ? this.sendOnce(wanted, { form }) : undefined);
    } else if (key) download(this.session.documents, name, [key]);
    else if (copied) copy(copied).then((message) => this.messages.say(message));
    else if (show) document.getElementById(show)?.focus();
    else if ("print" in element.dataset) print();
    else if ("retry" in element.dataset) {
      this.session.goesOnUnread ||= element.dataset.retry === "unread";
      tablesidePython.retry();
      this.tryAgain();
    }
  }

  /**
   * @param {HTMLFormElement} form
   * @param {Event} event
   */
  submitted(form, event) {
    event.preventDefault();
    // Enter does nothing in a form that saves as it is typed in, or that only its buttons send.
    if (form.matches("[data-action]:not([data-live])")) {
      this.sendOnce(actionOf(form, readInputs(form)), { form, sent: form });
    }
  }

  /** @param {HTMLInputElement} control */
  edited({ form, name }) {
    if (!form || !name) return;
    const edited = fieldKey(form, name);
    this.place.wasHeld = false;
    if (form.hasAttribute("data-live")) this.send(actionOf(form, readInputs(form), name), { form, edited });
    else this.typing.problems.delete(edited);
  }

  /**
   * A calculator in the screen has judged some dice.
   * @param {CustomEvent} event
   */
  rolled({ target, detail }) {
    const listener = /** @type {Element} */ (target).closest("[data-on-roll]");
    if (listener) this.send(actionOf(listener, detail, "", "data-on-roll"));
  }

  /** @param {HTMLInputElement} input */
  async upload(input) {
    const file = input.files?.[0];
    if (!file) return;
    const largest = Number(this.root.dataset.largestFile);
    try {
      if (file.size > largest) this.messages.warn(`That file is too large: the limit is ${largest / 1e6} MB.`);
      else this.send({ ...actionOf(input), file: await carried(file) });
    } catch {
      this.messages.warn("That file could not be read.");
    }
    input.value = "";
  }

  tryAgain() {
    this.session.refresh();
    for (const control of this.typing.unsaved()) this.edited(control);
    this.send();
  }

  /** Whether what is typed here may be left. If it was not saved, the first try is held, and says so. */
  async mayLeave() {
    if (this.typing.waiting.size) {
      this.setBusy(1);
      // Lets the last edit's reply be drawn first.
      await this.session.settled().then(() => new Promise((resolve) => setTimeout(resolve)));
      // Still busy for whatever leaves.
      setTimeout(() => this.setBusy(-1));
    }
    const [unsaved] = this.typing.unsaved();
    if (!unsaved || this.place.wasHeld) return !this.signal.aborted;
    this.place.wasHeld = true;
    unsaved.focus();
    this.messages.warn("The marked field is not saved. Mend it, or tap again to leave without it.");
    return false;
  }

  /** @param {string} address */
  async follow(address) {
    if (!await this.mayLeave()) return;
    this.arrive(this.place.leaveFor(address));
    this.send();
  }

  /** @param {Place} place */
  arrive(place) {
    this.leave();
    this.place = place;
    this.messages.say("");
  }

  addressChanged() {
    if (!this.place.hasMovedWithinPage()) return;
    this.arrive(new Place());
    this.resume();
  }

  /**
   * @param {Action} action
   * @param {Source} source
   */
  async sendOnce(action, source) {
    const key = JSON.stringify(action);
    if (this.underWay.has(key)) return;
    this.underWay.add(key);
    await this.send(action, source);
    this.underWay.delete(key);
  }

  /**
   * With no action, it only draws.
   * @param {Action | null} action
   * @param {Source} source
   */
  async send(action = null, source = {}) {
    const { place } = this;
    const { edited, isIdle = false } = source;
    const prepare = () => {
      const isOutdated = edited ? place.edits.get(edited) !== action : !action && place !== this.place;
      return isOutdated ? null : { game: this.root.dataset.screens, ...place.described(), action, idle: isIdle };
    };
    if (edited) {
      place.edits.set(edited, action);
      this.typing.count(edited, 1);
    }
    this.setBusy(1);
    try {
      const reply = await this.session.ask(prepare, Boolean(action))
        .finally(() => edited && this.typing.count(edited, -1));
      if (reply && !this.signal.aborted) this.show(reply, action, place === this.place ? source : null);
      this.hasFailed = false;
    } catch (error) {
      console.error(error);
      this.hasFailed = tablesidePython.state === "failed" || !action || Boolean(edited);
      this.wantsAgain = false;
      if (edited) this.typing.problems.set(edited, NOT_SAVED);
      else if (action) this.messages.warn("That could not be done. Nothing was changed.");
      this.typing.showProblems();
    }
    this.safety.update(this.hasFailed);
    this.setBusy(-1);
  }

  /** @param {number} by */
  setBusy(by) {
    this.busy += by;
    this.root.dataset.state = this.busy ? "busy" : this.hasFailed ? "failed" : "live";
    if (this.busy || !this.wantsAgain || this.signal.aborted) return;
    this.wantsAgain = false;
    this.send(null, { isIdle: true });
  }

  /**
   * @param {Message} reply
   * @param {Action | null} action
   * @param {Source | null} source Null if the reader has moved on.
   */
  show({ html, message, problem, scratch, go, focus, again }, action, source) {
    if (!source) return problem && this.messages.warn(problem.message);
    const { form, edited } = source;
    const isAtField = problem && form?.querySelector(`[data-field="${CSS.escape(problem.field)}"]`);
    if (edited) this.typing.problems.delete(edited);
    else if (action) this.typing.clearSubmittedProblems();
    if (isAtField) this.typing.problems.set(fieldKey(form, problem.field), problem.text);
    // Such as a document that has no room for more: the text must stay all the same.
    else if (problem && edited) this.typing.problems.set(edited, problem.message);
    const sent = problem ? undefined : source.sent;
    if (go?.replace) this.place.rename(go);
    else if (go) {
      // What was sent from it is no draft, and what led to it is over.
      if (!form?.hasAttribute("data-live")) form?.reset();
      this.place.scratch = {};
      this.arrive(this.place.leaveFor(this.place.addressOf(go)));
    }
    this.place.scratch = scratch;
    this.wantsAgain = Boolean(again);
    this.draw(html, edited, sent);
    const focused = focus && document.getElementById(focus);
    if (focused) focused.focus();
    if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) focused.select();
    if (this.session.warning) this.messages.warn(this.session.warning);
    else if (problem && !isAtField) this.messages.warn(problem.message);
    else if (action || message) this.messages.say(message);
    this.session.warning = "";
  }

  /**
   * @param {string} html
   * @param {string | undefined} edited
   * @param {HTMLFormElement | undefined} sent
   */
  draw(html, edited, sent) {
    const isFirst = this.drawnPlace === null;
    const isNewView = this.drawnPlace !== this.place;
    const hadFocus = this.view.contains(document.activeElement);
    const landmark = document.activeElement?.closest("section[id], .screen")?.id ?? "";
    this.drawnPlace = this.place;
    this.typing.redraw(html, { edited, sent, isNewView });
    if (this.view.querySelector("form[data-calculator]")) mountCalculators(this.signal);
    drawCodes(this.view);
    if (isNewView) {
      const drafts = leftBehind.get(this.place.address)?.drafts ?? {};
      for (const control of this.typing.restore(drafts)) this.edited(control);
    }
    if (isNewView && !isFirst) {
      focusQuietly(part(".screen"));
      scrollTo(0, history.state?.scrollY ?? 0);
    } else if (hadFocus && !this.view.contains(document.activeElement)) {
      // So that a keyboard goes on from nearby when its button is gone.
      focusQuietly(document.getElementById(landmark) ?? part(".screen"));
    }
  }
}

/** @param {HTMLElement} element */
function focusQuietly(element) {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** @param {AbortSignal} signal */
export function mountScreens(signal) {
  guardTaps();
  const root = document.querySelector("[data-screens]");
  if (root) new Screen(root, signal);
  const slot = document.querySelector("[data-resume]");
  if (slot) offerToResume(slot);
}
