import { resolve } from "node:path";
import { expect, ROOT, SLOW, test } from "./page";
import { cellsOn, command, expectCommandsFiles, picture, solve, verdict } from "./tile_page";

test("it opens on a solved example, and saves the command's files", async ({ user }) => {
  await user.open("tile");
  await expect(verdict(user)).toContainText("A perfect tiling");
  await expectCommandsFiles(user, "csv", "json", "txt", "svg");
  expect((await user.save("tiling.png")).toString("latin1", 1, 4)).toBe("PNG");
  await user.field("Target").fill("12x5");
  await expect(verdict(user)).not.toContainText("A perfect tiling");
  await expect(user.button("Save tiling.csv")).toHaveCount(0);
});

for (const [example, words, details] of [
  ["Game inventory", "These are worth 315. No selection that fits is worth more.", {}],
  ["Impossible", /2 cells left bare.*No tiling has fewer errors. Why none is perfect/, {}],
  ["Logo", "A perfect tiling", SLOW],
  ["Mixed floor", "A perfect tiling", SLOW],
  ["A million cells", "A perfect tiling", SLOW],
] as const)
  test(`the example "${example}" gives the command's result`, details, async ({ user }) => {
    await user.open("tile");
    await expect(user.figure("Cells")).toHaveText("60");
    await user.button(example).click();
    await expect(command(user)).not.toContainText("10x6");
    await expect(verdict(user)).toContainText(words);
    await expectCommandsFiles(user, "csv");
  });

test("a press on a calendar solves for that date", SLOW, async ({ user }) => {
  await user.page.clock.setFixedTime("2030-03-14T12:00");
  await user.open("tile");
  await user.button("Today's calendar").click();
  await expect(user.figure("Cells")).toHaveText("41");
  await expect(user.field("Labels to leave bare")).toHaveValue("Mar,14");
  await user.page.mouse.click(...(await cellsOn(picture(user), 7, 7))(3, 1));
  await expect(command(user)).toContainText("--leave Oct,14");
  await expectCommandsFiles(user, "csv");
  await user.pick("Count");
  await user.field("Labels to leave bare").fill("Oct,5..6");
  await solve(user);
  await user.button("Oct 06 7").click();
  await expect(user.figure("Solutions")).toHaveText("7");
});

test("a count steps through the command's solutions", async ({ user }) => {
  await user.open("tile", { job: "count", target: "20x3" });
  await expect(user.figure("Solutions")).toHaveText("8");
  await user.button("Next").click();
  await user.button("Next").click();
  await user.waitForRest();
  await user.runShownCommand("-o own-%d.csv");
  expect(await user.save("tiling.csv")).toEqual(user.read("own-3.csv"));
  await user.field("Turned and mirrored are the same").check();
  await solve(user);
  await expect(user.figure("Solutions")).toHaveText("2");
  await user.button("Next").click();
  await expect(user.button("Next")).toBeDisabled();
});

test("a packing says why it fails, and finds its own rectangle", SLOW, async ({ user }) => {
  await user.open("tile", { job: "pack", target: "4x4", pieces: "X5:2,O:3" });
  await expect(verdict(user)).toContainText(/do not fit.*22 cells/);
  await user.field("Find the smallest rectangle").check();
  await solve(user);
  await expect(verdict(user)).toContainText("They fit 6 × 5. No smaller");
  await expectCommandsFiles(user, "csv");
});

test("Stop keeps the best tiling so far", async ({ user }) => {
  await user.open("tile", { target: "301x301", pieces: "T", time: "1000" });
  await expect(user.view.locator(".progress")).toContainText(/\d s$/);
  await user.button("Stop").click();
  await expect(verdict(user)).toContainText("You stopped it");
  await user.save("tiling.csv");
  const checked = JSON.parse(user.shell("omino check 301x301 tiling.csv --pieces T --json")) as {
    errors: number;
  };
  await expect(user.figure("Errors")).toHaveText(checked.errors.toLocaleString("en-US"));
});

test("bad input gets its message beside its field", async ({ user }) => {
  await user.open("tile", { pieces: "Q9", target: "##\n#é\n", seed: "x" });
  await expect(user.field("Pieces")).toHaveAccessibleDescription(/Q9/);
  await expect(user.field("Target")).toHaveAccessibleDescription(/target.txt:2/);
  await expect(user.field("Seed")).toHaveAccessibleDescription(/whole number/);
  await user.field("Target").fill("9000x9000");
  await expect(user.field("Target")).toHaveAccessibleDescription(/too large for a page/);
});

test("files as people save them give the command's result", async ({ user }) => {
  await user.open("tile", { pieces: "tetrominoes" });
  const table = "\ufeffMy room\r\n1;1;1;1\r\n1;1;1;1\r\n0;1;1;0\r\n0;1;1;0\r\n";
  await user.choose("Open a target…", { name: "-a b.csv", buffer: Buffer.from(table, "utf16le") });
  await expect(user.view.getByRole("list", { name: "Notes" })).toContainText("My room");
  const pieces = Buffer.from("<b>hook:2@7.5\r\n##\r\n#.\r\n\r\nbar@0.5\r\n##\r\n");
  await user.choose("Open pieces…", { name: "mine.txt", buffer: pieces });
  await expect(command(user)).toContainText("tile target.csv --pieces pieces.txt");
  await solve(user);
  await expect(user.figure("Price")).toHaveText("3");
  await expectCommandsFiles(user, "csv", "json");
});

test("a picture is scaled and inverted as by the command", SLOW, async ({ user }) => {
  await user.open("tile", { pieces: "1x1,2x2" });
  await user.choose("Open a target…", resolve(ROOT, "examples/data/sunset.png"));
  await user.field("Threshold").fill("110");
  await user.field("Scale to width").fill("20");
  await user.field("Invert: take the light or empty cells").check();
  await solve(user);
  await expectCommandsFiles(user, "csv");
  const buffer = user.read("target.png").subarray(0, 40);
  await user.choose("Open a target…", { name: "cut.png", buffer });
  await expect(user.view.getByRole("alert")).toContainText("damaged");
});

test("an .npy target and a saved start are read", SLOW, async ({ user }) => {
  user.shell("omino gen 12x12 --density 0.6 -o given.npy --solution given.csv --quiet");
  await user.open("tile", { pieces: "tetrominoes" });
  await user.choose("Open a target…", resolve(user.folder, "given.npy"));
  await user.unfold("More options");
  await user.choose("Open pieces that already lie…", { name: "a.json", buffer: Buffer.from("{}") });
  await expect(user.view.getByRole("alert")).toContainText("open its .csv instead");
  await user.choose("Open pieces that already lie…", resolve(user.folder, "given.csv"));
  await expect(command(user)).toContainText("--start start.csv");
  await solve(user);
  expect(await user.save("tiling.csv")).toEqual(user.read("given.csv"));
});

test("a random target has a perfect tiling", SLOW, async ({ user }) => {
  await user.open("tile", { pieces: "tetrominoes" });
  await user.unfold("A random target");
  await user.button("Make a random target").click();
  await expect(command(user)).toContainText("target.txt");
  await solve(user);
  await expect(user.figure("Errors")).toHaveText("0");
  await expect(user.figure("Cells")).toHaveText("840");
});
