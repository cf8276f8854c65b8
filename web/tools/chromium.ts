import { execFileSync } from "node:child_process";

/** $CHROMIUM, or else the `chromium` on the PATH. */
export function chromiumPath(): string {
  return (
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim()
  );
}
