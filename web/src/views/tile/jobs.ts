import { runOf } from "../../library/numbers";
import { textOf } from "../../library/reader";
import type { Scope } from "../../library/scope";
import type { Values } from "./view";

async function tile(
  scope: Scope,
  values: Values,
): Promise<{ errors: bigint; seconds: number; report: string }> {
  const { c } = scope;
  const target = scope.about("target", () => c.omino_grid_read(values.target, {}));
  const pieces = scope.about("pieces", () => c.omino_pieces_read(values.pieces, {}));
  const tiling = await c.omino_tile(target, { pieces }, runOf(values));
  const { errors = 0n, seconds = 0 } = c.omino_tiling_summary(tiling) ?? {};
  return { errors, seconds, report: textOf(c.omino_tiling_report(tiling)) };
}

export const tileJobs = { tile };
