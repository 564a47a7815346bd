// The browser's databases. All its tabs, and all versions of the site, share them.

/** @type {<Value>(request: IDBRequest<Value>) => Promise<Value>} */
export const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Gives a function that does all of the `work` in a database, or none of it. No connection is
 *  left open, as it would hold up another tab's upgrade.
 *
 *  @type {(title: string, names: string[]) => <Value>(mode: IDBTransactionMode, work: (tables: Record<string, IDBObjectStore>) => Promise<Value>) => Promise<Value>} */
export const database = (title, names) => async (mode, work) => {
  const opening = indexedDB.open(title, 1);
  opening.onupgradeneeded = () => names.forEach((name) => opening.result.createObjectStore(name));
  const opened = await done(opening),
    transaction = opened.transaction(names, mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const worked = work(
    Object.fromEntries(names.map((name) => [name, transaction.objectStore(name)])),
  );
  try {
    return (await Promise.all([worked, ended]))[0];
  } catch (fault) {
    if (!transaction.error) transaction.abort();
    throw fault;
  } finally {
    opened.close();
  }
};

/** `records` has each game's saved text, and `summaries` its line in the list, both by the
 *  game's id. `scripts` has each script's text, by its file's name. */
export const transact = database("warroom", ["records", "summaries", "scripts"]);
