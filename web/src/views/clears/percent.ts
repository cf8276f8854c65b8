/** Rounding must not turn nearly all into all, or hardly any into none. */
export function percent(count: number, total: number): string {
  const share = (100 * count) / total;
  const shown = count && count < total ? Math.min(Math.max(share, 0.01), 99.99) : share;
  return `${shown.toFixed(2)}\u00a0%`;
}
