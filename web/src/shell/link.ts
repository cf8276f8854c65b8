// A link is "#tile?target=8x8&exact=yes": the view, and each value that is not its initial one.
// It all stands after the "#", which a browser sends to no host.
import type { Schema, Values } from "./schema";

const LONGEST_LINK = 8000;
const FLAGS: Record<string, boolean | undefined> = { yes: true, no: false };

export interface Address {
  view: string;
  /** Absent if the address only names a view. */
  query?: URLSearchParams;
}

export function currentAddress(): Address {
  const [, view = "", query] = /^#?([^?]*)(?:\?(.*))?$/s.exec(location.hash) ?? [];
  return { view, query: query === undefined ? undefined : new URLSearchParams(query) };
}

/** Throws the reason if no link can carry the work. */
export function linkTo<S extends Schema>(view: string, schema: S, values: Values<S>): string {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries<unknown>(values)) {
    if (value === schema[key]?.initial) continue;
    if (typeof value === "string") query.set(key, value);
    else if (typeof value === "boolean") query.set(key, value ? "yes" : "no");
    else throw new Error("A link cannot carry a file of yours. Send the files instead.");
  }
  const link = new URL(`#${view}?${query.toString()}`, location.href).href;
  if (link.length > LONGEST_LINK)
    throw new Error("This is too large for a link. Save the files, and send those.");
  return link;
}

/** Throws if a part of the link would have to be left out, which would change its problem. */
export function readLink(schema: Schema, query: URLSearchParams): object {
  const entries = [...query].map(([key, typed]) => {
    const slot = Object.hasOwn(schema, key) ? schema[key] : undefined;
    const value = typeof slot?.initial === "boolean" ? FLAGS[typed] : typed;
    if (!slot?.accepts(value))
      throw new Error(`The link was not opened: this view takes no ${key}=${typed.slice(0, 40)}.`);
    return [key, value];
  });
  return Object.fromEntries(entries) as object;
}
