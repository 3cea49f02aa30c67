// On the page about playing offline: the site's true size, and how many of its large files are stored.

import { onPage, siteRoot } from "../navigation.js";
import { word } from "../words.js";
import { channel } from "./store.js";

/** @import { LargeProgress, Sizes } from "./offline.d.ts" */

/**
 * @param {Sizes} sizes
 * @param {() => void} storeAll Asks for every large file.
 */
export function showSizes(sizes, storeAll) {
  /** @type {LargeProgress} */
  let progress = { stored: 0, isStoring: false };
  const update = (/** @type {LargeProgress} */ news) => draw(sizes, progress = news);
  if (sizes.largeCount) channel(siteRoot, "large").onmessage = ({ data }) => update(data);
  onPage(() => {
    draw(sizes, progress);
    document.querySelector("[data-offline-action=store-all]")?.addEventListener("click", () => {
      update({ stored: progress.stored, isStoring: true });
      storeAll();
    });
  });
}

/**
 * @param {Sizes} sizes
 * @param {LargeProgress} progress
 */
function draw(sizes, { stored, isStoring, problem = "" }) {
  if (!document.querySelector("[data-offline-size]")) return;
  const site = { size: megabytes(sizes.download), space: megabytes(sizes.stored) };
  const large = { stored, count: sizes.largeCount, size: megabytes(sizes.large) };
  const sentences = {
    download: word("Storing this site takes a download of {size}, and about {space} on this device.", site),
    large: word("Large pictures and downloads take {size} more. Each is stored when you first see it.", large),
    progress: `${word("Stored on this device: {stored} of {count}.", large)} ${problem}`,
    zip: megabytes(sizes.zip),
    "zip-lacks": sizes.zipIsWhole ? "" : word("The zip leaves out the large pictures and downloads."),
  };
  for (const [name, text] of Object.entries(sentences)) {
    document.querySelector(`[data-offline-size=${name}]`)?.replaceChildren(text);
  }
  document.querySelector(".offline-large")?.toggleAttribute("hidden", !sizes.largeCount);
  const button = document.querySelector("[data-offline-action=store-all]");
  button?.toggleAttribute("hidden", stored === sizes.largeCount);
  button?.toggleAttribute("disabled", isStoring);
}

/** @param {number} bytes */
function megabytes(bytes) {
  const options = {
    style: /** @type {const} */ ("unit"),
    unit: "megabyte",
    maximumFractionDigits: bytes < 1e7 ? 1 : 0,
  };
  return (bytes / 1e6).toLocaleString(document.documentElement.lang || undefined, options);
}
