// Starts Python in a web worker. The large files come packed, as a plain server compresses nothing.

import { CACHE, PACKED } from "./release.js";

const here = new URL(".", import.meta.url).href;
const keeping = []; // files on their way into the cache

export class Unfetched extends Error {}

/** `onProgress` hears the share that has arrived, and then 1 once all of it is in the cache. */
export async function startPython(onProgress = () => {}) {
  const total = Object.values(PACKED).reduce((sum, size) => sum + size);
  let arrived = 0;
  const count = (size) => onProgress(Math.min((arrived += size) / total, 0.99));
  const [{ loadPyodide }, { default: createPyodideModule }, wasm, library, program] = await Promise.all([
    import("./pyodide.js"),
    import("./pyodide.asm.js"),
    ...["wasm", "library", "program"].map((name) => unpacked(`${name}.packed`, count)),
  ]).catch((error) => Promise.reject(error instanceof TypeError ? new Unfetched(error) : error));
  Promise.all(keeping).then(() => onProgress(1));

  // Pyodide fetches these two by name.
  const given = { "pyodide.asm.wasm": wasm, "python_stdlib.zip": library };
  const headers = { "Content-Type": "application/wasm" };
  const download = self.fetch;
  self.fetch = async (url) => new Response(given[String(url).slice(here.length)], { headers });
  const lockFileContents = await (await download(`${here}pyodide-lock.json`)).text();
  const python = await loadPyodide({ indexURL: here, createPyodideModule, lockFileContents });
  self.fetch = download;
  install(python, program);
  return python;
}

export function install(python, zip) {
  python.unpackArchive(zip, "zip", { extractDir: python._api.sitePackages });
}

export async function unpacked(name, onArrival = () => {}) {
  const counting = new TransformStream({
    transform(chunk, onward) {
      onArrival(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const { body } = await fetched(here + name);
  return new Response(body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** It goes straight into the service worker's cache, so that nothing is downloaded twice. */
async function fetched(url) {
  const cache = await self.caches?.open(CACHE).catch(() => null);
  const kept = await cache?.match(url);
  if (kept) return kept;
  const response = await fetch(url);
  if (!response.ok) throw new Unfetched(url);
  keeping.push(cache?.put(url, response.clone()).catch(() => {})); // if it is full, the game still plays
  return response;
}
