// Under `tableside serve`: reloads after each build, and shows why one failed.

import { siteRoot } from "./navigation.js";

const POLL_MS = 100;

export const isServing = document.querySelector("meta[name=tableside-serving]") !== null;

export async function followBuilds() {
  const banner = Object.assign(document.createElement("pre"), { className: "build-problem", role: "alert" });
  document.body.append(banner);
  while (true) {
    const pageAgeMs = performance.now();
    /** @type {{ siteAgeMs: number, problem: string } | null} */
    const status = await fetch(`${siteRoot}build-status`).then((response) => response.json()).catch(() => null);
    // Ages need no shared clock, and also catch a build that ended while this page was loading.
    if (status && status.siteAgeMs < pageAgeMs) return location.reload();
    if (status && banner.textContent !== status.problem) banner.textContent = status.problem;
    await new Promise((resolve) => setTimeout(resolve, status ? POLL_MS : 10 * POLL_MS));
  }
}
