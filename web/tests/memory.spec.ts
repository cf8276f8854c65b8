// A browser that gives WebAssembly 64 MB, as a small phone might.
import { chromiumPath } from "../tools/chromium";
import { expect, SLOW, test } from "./page";

const args = ["--js-flags=--wasm-max-mem-pages=1024"];
test.use({ launchOptions: { executablePath: chromiumPath(), args } });

for (const [view, values, example, figure, details] of [
  ["tile", { target: "4000x4000", pieces: "T" }, "Pentominoes", "Pieces", {}],
  ["mosaic", { width: "1400" }, "Balloon in bricks", "Pieces", SLOW],
  ["clears", { board: "..........", queue: "*p7,*p4" }, "A fumen", "Rate", SLOW],
] as const)
  test(`${view} says that the memory ran out, and goes on`, details, async ({ user }) => {
    await user.open(view, values);
    await expect(user.view.getByRole("alert")).toContainText("out of memory");
    await user.button(example).click();
    await expect(user.figure(figure)).toBeVisible();
    await expect(user.view.getByRole("alert")).toHaveCount(0);
  });
