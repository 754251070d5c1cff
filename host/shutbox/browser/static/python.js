// Starts Python in a web worker. The large files come packed, as a plain server compresses nothing.

import LOCK from "./pyodide-lock.js";
import { loadPyodide } from "./pyodide.js";
import { PACKED_SIZE } from "./release.js";

const here = new URL(".", import.meta.url).href;
const [, site, version] = new URL(here).pathname.match(/(.*\/)(.+)\//);
// Python's memory, just after its imports. It makes a later start much quicker.
const SNAPSHOT = `${here}snapshot`;
const IMPORTS = `import gc; gc.disable()
import shutbox.browser.program, shutbox.browser.solver, shutbox.screen.render
gc.freeze(); gc.enable()`;
const LIBRARY = "/library";

// It is the service worker's, so that nothing is downloaded twice. Without it the game still plays.
const opening = self.caches?.open(`shutbox ${site} ${version}`).catch(() => null);
const keeping = [];
const download = self.fetch.bind(self);

export class Unfetched extends Error {}

/** `onProgress` hears the share that has arrived. It resolves once all of that is in the cache. */
export async function startPython(onProgress = () => {}) {
  let arrived = 0;
  const onArrival = (size) => onProgress((arrived += size) / PACKED_SIZE);
  const part = (name, after) => unpacked(`${name}.packed`, onArrival, after);
  const cache = await opening;
  const first = Promise.all([
    cache?.match(SNAPSHOT).then((kept) => kept?.arrayBuffer()).catch(() => null),
    part("runtime").then((script) => new Function(new TextDecoder().decode(script))()),
    part("wasm"),
    part("library"),
  ]);
  const program = part("program", first); // which arrives while Python starts
  program.catch(() => {}); // it is reported where it is awaited
  const [snapshot, runtime, wasm, library] = await first;

  // Pyodide fetches its code and its library by name. The library is installed as files instead.
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(String(url).endsWith(".wasm") ? wasm : "", { headers });
  const python = await loadPyodide({
    indexURL: here,
    createPyodideModule: runtime,
    lockFileContents: LOCK,
    env: { PYTHONPATH: LIBRARY },
    fsInit: (files) => writeOut(files, library),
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
  writeOut(python.FS, zip);
  python.runPython("import sys; sys.path_importer_cache.clear()"); // a coarse clock would hide the change
}

/** Takes an uncompressed zip file. Python itself is slower at it. */
function writeOut(files, zip) {
  const [FILE_MARK, SIZE_AT, NAME_SIZE_AT, NAME_AT] = [0x04034b50, 18, 26, 30];
  const numbers = new DataView(zip);
  for (let at = 0; numbers.getUint32(at, true) === FILE_MARK; ) {
    const name = new Uint8Array(zip, at + NAME_AT, numbers.getUint16(at + NAME_SIZE_AT, true));
    const content = new Uint8Array(zip, at + NAME_AT + name.length, numbers.getUint32(at + SIZE_AT, true));
    const path = `${LIBRARY}/${new TextDecoder().decode(name)}`;
    files.mkdirTree(path.replace(/\/[^/]*$/, ""));
    files.writeFile(path, content, { canOwn: true });
    at = content.byteOffset + content.length;
  }
}

/** If it has to be downloaded, that waits for `after`. */
export async function unpacked(name, onArrival = () => {}, after = null) {
  const counting = new TransformStream({
    transform(chunk, onward) {
      onArrival(chunk.length);
      onward.enqueue(chunk);
    },
  });
  try {
    const { body } = await fetched(here + name, after);
    return await new Response(body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  } catch (cause) {
    throw new Unfetched(name, { cause });
  }
}

async function fetched(url, after) {
  const cache = await opening;
  const kept = await cache?.match(url);
  if (kept) return kept;
  await after;
  const response = await download(url);
  if (!response.ok) throw new Error(response.statusText);
  keeping.push(cache?.put(url, response.clone()).catch(() => {}));
  return response;
}
