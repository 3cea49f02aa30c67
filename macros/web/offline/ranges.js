// In the service worker: answers a request for a part of a file. Safari plays no sound or video otherwise.

/**
 * The part of `whole` that the request asks for. A server may ignore any other kind of range, and so does this.
 * @param {Request} request
 * @param {Response} whole
 */
export async function inRange(request, whole) {
  const [, from, to] = request.headers.get("Range")?.match(/^bytes=(\d*)-(\d*)$/) ?? [];
  if (!from && !to) return whole;
  const content = await whole.blob();
  // Without a start, the number counts back from the end.
  const first = from ? Number(from) : Math.max(content.size - Number(to), 0);
  const last = from && to ? Math.min(Number(to), content.size - 1) : content.size - 1;
  if (first > last) return new Response(null, { status: 416, headers: { "Content-Range": `bytes */${content.size}` } });
  const headers = new Headers(whole.headers);
  headers.set("Accept-Ranges", "bytes");
  headers.set("Content-Range", `bytes ${first}-${last}/${content.size}`);
  headers.set("Content-Length", String(last + 1 - first));
  return new Response(content.slice(first, last + 1), { status: 206, headers });
}
