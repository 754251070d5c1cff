// The games, in IndexedDB. The tab that was opened last has the box, and no other can write.

// Several sites may share one origin.
const NAME = `shutbox ${new URL(".", location).pathname}`;

export class Storage {
  #me = crypto.getRandomValues(new Uint32Array(2)).join();
  #writer; // as it was stored when we read the games
  #db = null;
  #onLost;
  #tabs = new BroadcastChannel(NAME);

  /** `onLost` is called when another tab takes the box. */
  constructor(onLost) {
    this.#onLost = onLost;
  }

  /** Never rejects. What cannot be read is missing, and is then never overwritten. */
  async open() {
    try {
      const opening = indexedDB.open(NAME);
      opening.onupgradeneeded = () => opening.result.createObjectStore("box");
      const db = await result(opening);
      const isWritable = await change(db, (box) => box.put(this.#me, "writer"));
      const box = db.transaction("box").objectStore("box");
      const [games, notes, writer] = await Promise.all(["games", "notes", "writer"].map((key) => result(box.get(key))));
      this.#db = db;
      this.#writer = isWritable ? this.#me : writer;
      this.#tabs.onmessage = () => this.#asTheWriter(() => {});
      this.#tabs.postMessage("opened");
      return { games, notes, isWritable };
    } catch {
      return { isWritable: false };
    }
  }

  /** Resolves to whether it is stored. */
  put(key, value) {
    return this.#asTheWriter((box) => {
      box.put(value, key);
      box.put(this.#me, "writer");
    });
  }

  // The check and the change are one transaction, so no other tab can come between them.
  #asTheWriter(write) {
    return change(this.#db, async (box) => {
      const writer = await result(box.get("writer"));
      // There is none once the site's data has been cleared.
      if ([this.#me, this.#writer, undefined].includes(writer)) return write(box);
      this.#onLost();
      throw new Error("another tab has the box");
    });
  }
}

function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Resolves to whether `write` was carried out, whole. */
async function change(db, write) {
  try {
    const transaction = db.transaction("box", "readwrite");
    const ended = new Promise((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
    await write(transaction.objectStore("box"));
    return await ended;
  } catch {
    return false;
  }
}
