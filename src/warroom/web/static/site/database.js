// The browser's store of games and scripts. All its tabs, and all versions of the site, share it.

/** `records` has each game's saved text, and `summaries` its line in the list, both by the
 *  game's id. `scripts` has each script's text, by its file's name. */
const TABLES = ["records", "summaries", "scripts"];

/** @type {<Value>(request: IDBRequest<Value>) => Promise<Value>} */
export const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Does all of the `work` or none of it. No connection is left open, as it would hold up another
 *  tab's upgrade.
 *
 *  @type {<Value>(mode: IDBTransactionMode, work: (tables: Record<string, IDBObjectStore>) => Promise<Value>) => Promise<Value>} */
export const transact = async (mode, work) => {
  const opening = indexedDB.open("warroom", 1);
  opening.onupgradeneeded = () => TABLES.forEach((name) => opening.result.createObjectStore(name));
  const database = await done(opening),
    transaction = database.transaction(TABLES, mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const worked = work(
    Object.fromEntries(TABLES.map((name) => [name, transaction.objectStore(name)])),
  );
  try {
    return (await Promise.all([worked, ended]))[0];
  } catch (fault) {
    if (!transaction.error) transaction.abort();
    throw fault;
  } finally {
    database.close();
  }
};
