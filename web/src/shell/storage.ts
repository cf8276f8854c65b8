// What the page keeps in the browser. All of it is read before the page shows.
const STORE = "work";

const values = new Map<string, unknown>();
let database: IDBDatabase | undefined;
let onFailure: () => void = () => undefined;

function answer<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser's storage failed"));
  });
}

/** Rejects if the browser lets the page keep nothing. `onRefusal` hears of later failures. */
export async function openStorage(onRefusal: () => void): Promise<void> {
  onFailure = onRefusal;
  const opening = indexedDB.open("omino", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  database = await answer(opening);
  const store = database.transaction(STORE).objectStore(STORE);
  const [keys, stored] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
  keys.forEach((key, i) => values.set(key as string, stored[i]));
}

export const kept = (key: string): unknown => values.get(key);

export function keep(key: string, value: unknown): void {
  values.set(key, value);
  if (!database) return;
  const transaction = database.transaction(STORE, "readwrite");
  transaction.onabort = onFailure;
  transaction.objectStore(STORE).put(value, key);
  transaction.commit();
}

export function forget(prefix: string): void {
  for (const key of values.keys()) if (key.startsWith(prefix)) keep(key, undefined);
}
