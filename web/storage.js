// Keeps the game's data folder in IndexedDB, which has room for saves where localStorage has not.
import { toast } from "./dom.js";

const ROOT = "/data";
const STORE = "files";
/** A blocked database may never answer, and the game should not wait for it for ever. */
const PATIENCE_MS = 10_000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(() => reject(new Error("no answer")), PATIENCE_MS);
  });
}

/**
 * Each file below a folder, with a stamp that changes when it is written.
 * @param {Files} files
 * @param {string} folder
 * @returns {[string, string][]}
 */
function stamps(files, folder) {
  return files.readdir(folder).flatMap((name) => {
    if (name === "." || name === "..") return [];
    const path = `${folder}/${name}`;
    const { mode, ino, size, mtime } = files.stat(path);
    return files.isDir(mode) ? stamps(files, path) : [[path, `${ino} ${size} ${+mtime}`]];
  });
}

export class Storage {
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {{path: string, bytes: Uint8Array}[]} */
  #loaded = [];
  /** @type {Map<string, string>} */
  #stamps = new Map();

  /**
   * Where storage is blocked, the result keeps nothing.
   * @param {string} game
   */
  static async open(game) {
    const storage = new Storage();
    try {
      const request = indexedDB.open(`vernier/${game}`, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "path" });
      const database = await answer(request);
      storage.#loaded = await answer(database.transaction(STORE).objectStore(STORE).getAll());
      storage.#database = database;
    } catch {
      storage.#database = undefined;
    }
    return storage;
  }

  /** @param {Files} files */
  unpack(files) {
    files.mkdirTree(ROOT);
    for (const { path, bytes } of this.#loaded.splice(0)) {
      files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      files.writeFile(path, bytes);
    }
    this.#stamps = new Map(stamps(files, ROOT));
    if (!this.#database) toast("Storage is blocked, so scores and settings last only for this visit.");
  }

  /**
   * One transaction takes all of a frame's changes, or none.
   * @param {Files} files
   */
  keepChanges(files) {
    if (!this.#database) return;
    const before = this.#stamps;
    const now = (this.#stamps = new Map(stamps(files, ROOT)));
    const written = [...now.keys()].filter((path) => now.get(path) !== before.get(path));
    const removed = [...before.keys()].filter((path) => !now.has(path));
    if (written.length + removed.length === 0) return;

    const refused = () => toast("The browser would not store that, so it lasts only for this visit.");
    try {
      const transaction = this.#database.transaction(STORE, "readwrite");
      transaction.onabort = refused;
      const store = transaction.objectStore(STORE);
      for (const path of written) store.put({ path, bytes: files.readFile(path) });
      for (const path of removed) store.delete(path);
    } catch {
      refused();
    }
  }
}
