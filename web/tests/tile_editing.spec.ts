import { expect, PHONE, SLOW, test } from "./page";
import { cellsOn, command, expectCommandsFiles, picture, solve, verdict } from "./tile_page";

test("a target is painted by mouse and by keys, and each stroke is undone", async ({ user }) => {
  const { mouse, keyboard } = user.page;
  await user.open("tile", { target: "4x2", pieces: "dominoes" });
  await user.waitForRest();
  await user.pick("Paint the target");
  await user.field("Rows").fill("3");
  await keyboard.press("Enter");
  await expect(user.field("Target")).toHaveValue("4x3");
  await user.button("Clear").click();
  const at = await cellsOn(picture(user), 4, 3);
  await mouse.move(...at(0, 0));
  await mouse.down();
  await mouse.move(...at(3, 0));
  await mouse.up();
  await expect(user.field("Target")).toHaveValue("####\n....\n....\n");
  await user.pick("? Optional");
  await picture(user).focus();
  for (const key of ["ArrowDown", "Space", "Shift+ArrowLeft"]) await keyboard.press(key);
  await expect(user.field("Target")).toHaveValue("####\n..??\n....\n");
  expect(await user.accessibilityFaults()).toEqual([]);
  await user.button("Undo").click();
  await expect(user.field("Target")).toHaveValue("####\n...?\n....\n");
  await solve(user);
  expect(await expectCommandsFiles(user, "csv")).toMatchObject({ errors: 0, target_cells: 4 });
});

test("pieces are laid, turned and lifted, and the rest is completed", async ({ user }) => {
  const { mouse, keyboard } = user.page;
  await user.open("tile", { target: "4x4", pieces: "I:1,L4", overhang: "no" });
  await user.waitForRest();
  await user.pick("Lay by hand");
  await user.button("I").click();
  await user.button("Turn").click();
  const at = await cellsOn(picture(user), 4, 4);
  await mouse.click(...at(1, 0));
  await expect(user.button("I")).toBeDisabled();
  expect(String(await user.save("start.txt"))).toBe("0,1,0,0\n".repeat(4));
  await mouse.click(...(await cellsOn(picture(user), 4, 4))(1, 2));
  await expect(command(user)).not.toContainText("--start");
  for (const key of ["r", "ArrowDown", "Enter"]) await keyboard.press(key);
  await solve(user);
  await expectCommandsFiles(user, "csv");
  expect(String(user.read("start.txt"))).toBe(`${"0,0,0,0\n".repeat(3)}1,1,1,1\n`);
  await user.field("Target").fill("5x5");
  await user.button("Lift the laid pieces").click();
  await expect(user.view.getByRole("alert")).toHaveCount(0);
});

test("pieces are picked, drawn, counted and priced", SLOW, async ({ user }) => {
  await user.open("tile", { target: "3x3", pieces: "T" });
  for (const title of ["Pick pieces", "Draw a piece", "Counts and prices"])
    await user.unfold(title);
  await user.field("Set").selectOption("Small pieces");
  await user.button("1x1").click();
  await user.button("Remove T").click();
  const at = await cellsOn(user.view.locator(".piece-drawer canvas"), 10, 7);
  for (const x of [2, 3, 4]) await user.page.mouse.click(...at(x, 3));
  await user.field("Its name").fill("plank");
  await user.button("Add this piece").click();
  await user.field("Count of plank").fill("2");
  await user.field("Price of 1x1").pressSequentially("0,5");
  await expect(command(user)).toContainText("--pieces 1x1@0.5,drawn.txt");
  await solve(user);
  await expect(user.figure("Price")).toHaveText("3.5");
  await expectCommandsFiles(user, "json");
  expect(await user.accessibilityFaults()).toEqual([]);
});

test("the picture zooms and pans by wheel, drag and keys", SLOW, async ({ user }) => {
  const { mouse, keyboard } = user.page;
  await user.open("tile", { target: "200x120", pieces: "tetrominoes" });
  const pixels = async (): Promise<string> => {
    await user.waitForRest();
    return picture(user).evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  };
  const seen = [await pixels()];
  await picture(user).hover();
  for (const act of [
    () => mouse.wheel(0, -600),
    () => picture(user).dragTo(picture(user), { targetPosition: { x: 30, y: 30 } }),
    () => keyboard.press("+"),
    () => keyboard.press("ArrowLeft"),
  ]) {
    await act();
    await expect.poll(async () => seen.includes(await pixels())).toBe(false);
    seen.push(await pixels());
  }
  await user.button("Fit").click();
  expect(await pixels()).toBe(seen[0]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger paints and lays, and two fingers zoom", SLOW, async ({ user }) => {
    const { page } = user;
    await user.open("tile", { target: "9x9", pieces: "O,1x1" });
    await user.waitForRest();
    await user.pick("Paint the target");
    const at = await cellsOn(picture(user), 9, 9);
    const fingers = await page.context().newCDPSession(page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...spots: [number, number][]) =>
      fingers.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: spots.map(([x, y], id) => ({ x, y, id })),
      });
    await touch("touchStart", at(3, 4), at(5, 4));
    await touch("touchMove", at(1, 4), at(7, 4));
    await touch("touchEnd");
    await user.button("Fit").tap();
    await expect(user.field("Target")).toHaveValue("9x9");
    await page.touchscreen.tap(...(await cellsOn(picture(user), 9, 9))(0, 0));
    await expect(user.field("Target")).toHaveValue(/^\.#{8}\n/);
    await user.pick("Lay by hand");
    await user.button("O").tap();
    await page.touchscreen.tap(...(await cellsOn(picture(user), 9, 9))(8, 8));
    await expect(command(user)).toContainText("--start");
    await solve(user);
    await expect(verdict(user)).toContainText("A perfect tiling");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});

test("a new size keeps the laid pieces that are not cut", SLOW, async ({ user }) => {
  await user.open("tile", { target: "4x2", pieces: "dominoes", start: "AA.B\n...B\n" });
  await user.waitForRest();
  await user.pick("Paint the target");
  await user.field("Columns").fill("3");
  await user.field("Columns").press("Enter");
  await expect(user.field("Target")).toHaveValue("3x2");
  expect((await user.save("start.txt")).toString()).toBe("1,1,0\n0,0,0\n");
});

test("a target with a slip in it is not painted over", SLOW, async ({ user }) => {
  await user.open("tile", { target: "###\n#é#\n" });
  await expect(user.field("Target")).toHaveAccessibleDescription(/target.txt:2/);
  await user.pick("Paint the target");
  await picture(user).click();
  await expect(user.view.getByText("This is an earlier target")).toBeVisible();
  await expect(user.field("Target")).toHaveValue("###\n#é#\n");
});

test("a piece that is half drawn is undone, and survives a reload", SLOW, async ({ user }) => {
  await user.open("tile", { target: "2x1", pieces: "" });
  await user.unfold("Draw a piece");
  const at = await cellsOn(user.view.locator(".piece-drawer canvas"), 10, 7);
  for (const x of [2, 3, 4]) await user.page.mouse.click(...at(x, 2));
  await user.page.keyboard.press("Control+z");
  await user.page.reload();
  await user.button("Add this piece").click();
  await expect(user.field("Drawn pieces, as text")).toHaveValue(/^own\d:\n##\s*$/);
});
