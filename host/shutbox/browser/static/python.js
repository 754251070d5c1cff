// Starts Python in a web worker. The large files come packed, as a plain server compresses nothing.

import { loadPyodide } from "./pyodide.js";
import { CACHE, PACKED } from "./release.js";

const here = new URL(".", import.meta.url).href;
// Python's memory, just after its imports. It makes a later start much quicker.
const SNAPSHOT = `${here}snapshot`;
const IMPORTS = `import gc; gc.disable()
import shutbox.browser.program, shutbox.browser.solver, shutbox.screen.render
gc.freeze(); gc.enable()`;

// It is the service worker's, so that nothing is downloaded twice. Without it the game still plays.
const opening = self.caches?.open(CACHE).catch(() => null);
const keeping = [];
const download = self.fetch.bind(self);

export class Unfetched extends Error {}

/** `onProgress` hears the share that has arrived. It resolves once all of that is in the cache. */
export async function startPython(onProgress = () => {}) {
  const total = Object.values(PACKED).reduce((sum, size) => sum + size);
  let arrived = 0;
  const part = (name) => unpacked(`${name}.packed`, (size) => onProgress((arrived += size) / total));
  const cache = await opening;
  const [snapshot, module, wasm, library, lock] = await Promise.all([
    cache?.match(SNAPSHOT).then((kept) => kept?.arrayBuffer()).catch(() => null),
    import("./pyodide.asm.js").catch((cause) => Promise.reject(cause instanceof TypeError ? new Unfetched(cause) : cause)),
    ...["wasm", "library", "lock"].map(part),
  ]);
  const program = part("program"); // which arrives while Python starts

  // Pyodide fetches these two by name.
  const given = { "pyodide.asm.wasm": wasm, "python_stdlib.zip": library };
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(given[String(url).slice(here.length)], { headers });
  const python = await loadPyodide({
    indexURL: here,
    createPyodideModule: module.default,
    lockFileContents: new TextDecoder().decode(lock),
    ...(snapshot ? { _loadSnapshot: new Uint8Array(snapshot) } : { _makeSnapshot: true }),
  }).catch(async (error) => {
    await cache?.delete(SNAPSHOT); // so that the next try does without
    throw error;
  });
  install(python, await program);
  await Promise.all(keeping);
  if (!snapshot) {
    python.runPython(IMPORTS);
    cache?.put(SNAPSHOT, new Response(python.makeMemorySnapshot())).catch(() => {});
  }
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
  try {
    const { body } = await fetched(here + name);
    return await new Response(body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  } catch (cause) {
    throw new Unfetched(name, { cause });
  }
}

async function fetched(url) {
  const cache = await opening;
  const kept = await cache?.match(url);
  if (kept) return kept;
  const response = await download(url);
  if (!response.ok) throw new Error(response.statusText);
  keeping.push(cache?.put(url, response.clone()).catch(() => {}));
  return response;
}
