// What the tests of the Tile view do with its picture and its folded sections.
import type { Locator } from "@playwright/test";
import { expect, type User } from "./page";

export const picture = (user: User): Locator => user.view.locator(".stage canvas");
export const verdict = (user: User): Locator => user.view.locator(".headline");
export const command = (user: User): Locator => user.view.locator(".command code");

export async function solve(user: User): Promise<void> {
  await user.button("Solve").click();
  await user.waitForRest();
}

/** The middle of each cell of a grid that is fitted to its canvas, in the window. */
export async function cellsOn(
  canvas: Locator,
  width: number,
  height: number,
): Promise<(x: number, y: number) => [number, number]> {
  await canvas.scrollIntoViewIfNeeded();
  const box = await canvas.boundingBox();
  if (!box) throw new Error("the picture does not show");
  const cell = Math.min((box.width - 20) / width, (box.height - 20) / height, 96);
  return (x, y) => [
    box.x + box.width / 2 + (x + 0.5 - width / 2) * cell,
    box.y + box.height / 2 + (y + 0.5 - height / 2) * cell,
  ];
}

/** The command that shows writes the very files that the page saves. Gives its report. */
export async function expectCommandsFiles(user: User, ...endings: string[]): Promise<object> {
  await user.waitForRest();
  const report = await user.runShownCommand(endings.map((end) => `-o own.${end}`).join(" "));
  const timeless = (file: Buffer): string => file.toString().replace(/"seconds": [\d.e-]+/, "");
  for (const end of endings)
    expect(timeless(await user.save(`tiling.${end}`))).toBe(timeless(user.read(`own.${end}`)));
  return report;
}
