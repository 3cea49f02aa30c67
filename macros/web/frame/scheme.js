// The switch between light and dark. first.js applies the stored choice before the page is drawn.

import { part } from "../material.js";
import { onPage, siteRoot } from "../navigation.js";

const KEY = `${new URL(siteRoot).pathname}.__palette`;

/** A phone's own bar, above the header, takes the header's colour. */
function tintBrowser() {
  part("meta[name=theme-color]").setAttribute("content", getComputedStyle(part(".md-header")).backgroundColor);
}

export function startScheme() {
  const { dataset } = document.body;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const deviceScheme = () => prefersDark.matches ? "slate" : "default";
  let followsDevice = dataset.mdColorScheme === deviceScheme();

  // In the next frame, whose styles are needed anyway.
  const tintSoon = () => requestAnimationFrame(tintBrowser);
  onPage(tintSoon);
  new MutationObserver(tintSoon).observe(document.body, { attributeFilter: ["data-md-color-scheme"] });

  prefersDark.addEventListener("change", () => {
    if (followsDevice) dataset.mdColorScheme = deviceScheme();
  });
  part(".scheme-button").addEventListener("click", () => {
    const scheme = dataset.mdColorScheme === "slate" ? "default" : "slate";
    dataset.mdColorScheme = scheme;
    followsDevice = scheme === deviceScheme();
    try {
      if (followsDevice) localStorage.removeItem(KEY);
      else localStorage.setItem(KEY, JSON.stringify({ color: { scheme } }));
    } catch {
      // Where the browser keeps nothing, the choice lasts for the visit.
    }
  });
}
