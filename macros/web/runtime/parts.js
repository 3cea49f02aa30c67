// Gets the runtime's parts, which macros/publish/runtime/parts.py wrote beside start.js.

/** `afresh` passes over the browser's cache, which may hold the error page that spoiled the last attempt. */
export function loadPart(name, base, afresh) {
  return base.startsWith("file:")
    ? fromFolder(new URL(`folder/${name}.js`, base))
    : fromHost(new URL(`hosted/${name}.bin`, base), afresh);
}

async function fromHost(address, afresh) {
  // A part's name holds its hash, so a cached copy is never out of date.
  const response = await fetch(address, { cache: afresh ? "reload" : "force-cache" });
  if (!response.ok) throw new Error(`${address} gave status ${response.status}`);
  // For offline/keeping.js, which stores them without a second download.
  if (!navigator.serviceWorker?.controller) (globalThis.tablesideDownloads ??= []).push(response.clone());
  return response.arrayBuffer();
}

/** A page in a folder may not fetch, but it may run a script, which leaves the part on its own element. */
function fromFolder(address) {
  const script = document.createElement("script");
  return new Promise((resolve, reject) => {
    script.onload = script.onerror = () =>
      script.payload ? resolve(script.payload) : reject(new Error(`${address} is missing or damaged`));
    script.src = address;
    document.head.append(script);
  }).finally(() => script.remove());
}
