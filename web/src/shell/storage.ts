// What the page keeps in the browser. All of it is read before the page shows.
//
// Each tab writes records of its own, so that none overwrites another's work. For a name that it
// has never written, it takes the newest record of any tab.
const STORE = "work";
const MOST_TABS = 8;

type Key = [name: string, time: number, tab: string];

const values = new Map<string, unknown>();
const ownKeys = new Map<string, Key>();
let opened: { database: IDBDatabase; tab: string; onRefusal: () => void } | undefined;

function answer<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser's storage failed"));
  });
}

/** It outlasts a reload. */
function nameOfTab(): string {
  const tab = sessionStorage.getItem("omino") ?? String(Math.random());
  sessionStorage.setItem("omino", tab);
  return tab;
}

/** Rejects if the browser lets the page keep nothing. `onRefusal` hears of later failures. */
export async function openStorage(onRefusal: () => void): Promise<void> {
  const tab = nameOfTab();
  const opening = indexedDB.open("omino", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await answer(opening);
  const store = database.transaction(STORE, "readwrite").objectStore(STORE);
  const newestFirst = ((await answer(store.getAllKeys())) as Key[]).reverse();
  const read = async (name: string): Promise<void> => {
    const keys = newestFirst.filter(([other]) => other === name);
    const own = keys.find(([, , writer]) => writer === tab);
    if (own) ownKeys.set(name, own);
    for (const key of keys.slice(MOST_TABS)) if (key !== own) store.delete(key);
    values.set(name, await answer(store.get(own ?? keys[0] ?? name)));
  };
  await Promise.all([...new Set(newestFirst.map(([name]) => name))].map(read));
  opened = { database, tab, onRefusal };
}

export const kept = (name: string): unknown => values.get(name);

export function keep(name: string, value: unknown): void {
  values.set(name, value);
  if (!opened) return;
  const transaction = opened.database.transaction(STORE, "readwrite");
  transaction.onabort = opened.onRefusal;
  const [old, key]: [Key | undefined, Key] = [ownKeys.get(name), [name, Date.now(), opened.tab]];
  if (old) transaction.objectStore(STORE).delete(old);
  transaction.objectStore(STORE).put(value, key);
  transaction.commit();
  ownKeys.set(name, key);
}

export function forget(prefix: string): void {
  for (const name of values.keys()) if (name.startsWith(prefix)) keep(name, undefined);
}
