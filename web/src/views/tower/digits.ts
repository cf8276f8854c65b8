const MOST_SHOWN = 60;
const SHOWN_AT_EACH_END = 12;

/** A whole number of any size, for reading. A very long one loses its middle. */
export function readable(digits: string): string {
  if (digits.length <= MOST_SHOWN) return BigInt(digits).toLocaleString("en-US");
  const ends = [digits.slice(0, SHOWN_AT_EACH_END), digits.slice(-SHOWN_AT_EACH_END)];
  return `${ends.join("…")} (${digits.length.toLocaleString("en-US")} digits)`;
}
