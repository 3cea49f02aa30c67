// Tells the reader whether the site works offline: in the header, at the foot, and on the page about it.

import { onPage } from "../navigation.js";
import { word } from "../words.js";
import { reloadCarrying } from "./reloading.js";

/** @typedef {keyof ReturnType<typeof wording>} State */

/** Each state's label, and the sentence that explains it. */
const wording = () => ({
  saving: [word("Saving for offline…"), word("Keep this page open for a moment.")],
  ready: [word("Ready offline"), word("Every page works on this device with no signal.")],
  updated: [word("Update ready"), word("Reload to use it. It works offline too.")],
  incomplete: [word("Not ready offline"), word("Saving stopped, and will be tried again.")],
  folder: [word("Ready offline"), word("This copy is in a folder on your computer, and needs no connection.")],
  insecure: [word("Online only"), word("A browser keeps a site only if its address starts with https://.")],
  refused: [
    word("Online only"),
    word("This browser will not keep the site. Leave private browsing, or try another browser."),
  ],
  serving: [word("Preview"), word("Nothing is saved for offline use under tableside serve.")],
});

/** @type {State} */
let state;
let cause = "";
/** @type {(Event & { prompt?: () => void }) | null} The browser's offer to install the site as an app. */
let installOffer = null;

/** @param {State} newState */
export function showStatus(newState, newCause = "") {
  const isFirst = !state;
  if (newState === "updated" && state !== newState) announceUpdate();
  [state, cause] = [newState, newCause];
  if (isFirst) start();
  else draw();
}

/** @type {Record<string, () => void>} */
const ACTIONS = {
  reload: reloadCarrying,
  later: () => document.querySelector(".update-notice")?.replaceChildren(),
  install: () => {
    installOffer?.prompt?.();
    installOffer = null;
    draw();
  },
};

function start() {
  // The header outlives the page that its address is relative to.
  const link = document.querySelector("a.offline-button");
  if (link instanceof HTMLAnchorElement) link.setAttribute("href", link.href);
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installOffer = event;
    draw();
  });
  document.addEventListener("click", ({ target }) => {
    const control = target instanceof Element ? target.closest("[data-offline-action]") : null;
    ACTIONS[control?.dataset.offlineAction ?? ""]?.();
  });
  onPage(draw);
}

function draw() {
  const [label, detail] = wording()[state];
  const all = (/** @type {string} */ selector) => document.querySelectorAll(selector);
  document.documentElement.dataset.offline = state;
  for (const button of all(".offline-button")) button.title = label;
  for (const element of all("[data-offline-label]")) say(element, label);
  for (const element of all("[data-offline-detail]")) say(element, `${detail} ${cause}`.trim());
  for (const button of all("[data-offline-action=install]")) button.hidden = !installOffer || state === "updated";
}

/**
 * Changes the text only if it differs, or a screen reader would hear the same words again.
 * @param {Element} element
 * @param {string} text
 */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function announceUpdate() {
  const buttons = Object.entries({ later: word("Later"), reload: word("Reload") }).map(([action, label]) => {
    const button = Object.assign(document.createElement("button"), { className: "offline-action", textContent: label });
    button.dataset.offlineAction = action;
    return button;
  });
  document.querySelector(".update-notice")?.replaceChildren(word("Update ready"), ...buttons);
}
