// Stands at the top of every page, so that the first paint has the reader's colours and room for the controls.
// The scheme is stored under the key, and in the shape, that Material uses.

const html = document.documentElement;
html.className = "js";
// An old browser cannot run the main script, and a poor connection may lose it.
addEventListener("load", () => "started" in html.dataset || (html.className = "no-js"));

let scheme = matchMedia("(prefers-color-scheme: dark)").matches ? "slate" : "default";
try {
  const root = new URL(document.currentScript?.dataset.root ?? "", location.href);
  scheme = JSON.parse(localStorage[`${root.pathname}.__palette`]).color.scheme;
} catch {
  // The reader has made no choice, or the browser keeps none.
}
document.body.dataset.mdColorScheme = scheme;
