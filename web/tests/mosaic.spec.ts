import { choose, expectCommandAgrees, openMosaic } from "./mosaic";
import { expect, SLOW, test } from "./page";

const STOCK = "color,piece,count,price\nRed,1x2,20,0\nRed,1x2,10,0.05\nBlue,1x1,50,0.04\n";

test("it opens on a mosaic, and all its files are the command's", async ({ user }) => {
  await openMosaic(user);
  await expect(user.figure("Size")).toHaveText("48 × 48");
  await user.view.getByLabel("Number the colours").check();
  const report = await expectCommandAgrees(user, "-o command.svg -o command.html");
  await expect(user.figure("Pieces")).toHaveText(String(report.pieces));
  expect((await user.save("mosaic.svg")).equals(user.read("command.svg"))).toBe(true);
  expect((await user.save("instructions.html")).equals(user.read("command.html"))).toBe(true);

  await user.save("mosaic.json");
  user.shell("omino check 48x48 mosaic.json --parts command.xml");
  expect((await user.save("bricklink.xml")).toString()).toBe(user.read("command.xml").toString());

  // The two files are packed differently, so their pixels are compared through a third.
  const pixels = "omino mosaic mosaic.png --resize 150 --colors 40 --pieces 1x1 --parts -";
  const ofCommand = user.shell(pixels);
  await user.save("mosaic.png");
  expect(user.shell(pixels)).toBe(ofCommand);
});

test("a poster follows every setting, as the command does", SLOW, async ({ user }) => {
  await openMosaic(user, { sample: "sunset", width: "20", seed: "7" });
  await user.view.getByRole("radio", { name: "Poster" }).check();
  await user.field("Height, cells").fill("14");
  await user.field("Colours").selectOption("A palette file");
  await user
    .field("Palette")
    .fill("name,color\n<b>Ink</b>,#102030\nSun,#fc5\nPlum,#73a\nSnow,#fff");
  await user.field("At most").fill("3");
  await user.field("Contrast").fill("1.3");
  await user.view.getByLabel("Dither").check();
  expect(await expectCommandAgrees(user)).toMatchObject({
    mode: "poster",
    height: 14,
    max_colors: 3,
    contrast: 1.3,
    dither: true,
  });
  await expect(user.view.getByRole("rowheader", { name: "<b>Ink</b>" })).toBeVisible();
  await user.button("Save bricklink.xml").click();
  await expect(user.view.getByRole("alert")).toContainText("BrickLink");
});

test("a spreadsheet's stock is used, and what it lacks is shown", SLOW, async ({ user }) => {
  await openMosaic(user, { width: "12" });
  await user.view.getByText("Use the bricks that I have").click();
  const saved = `\ufeffMy bricks\n${STOCK}`.replaceAll(",", ";").replaceAll("\n", "\r\n");
  await choose(user, "Open a stock file", "mine.csv", Buffer.from(saved, "utf16le"));
  await expect(user.figure("Bare cells")).toHaveText("34");
  await expect(user.figure("Price")).toHaveText("2.50");
  await expect(user.view.getByRole("table", { name: "What is lacking" })).toBeVisible();
  await expect(user.view.getByRole("list", { name: "Notes" })).toContainText("My bricks");
  expect(await expectCommandAgrees(user)).toMatchObject({ missing: 34, price: 2.5 });
  expect(await user.accessibilityFaults()).toEqual([]);
});

test("bad input is blamed on its field, and the old mosaic is marked", async ({ user }) => {
  await openMosaic(user, { width: "8", pieces: "1x1", stock: STOCK });
  for (const [label, typed, message] of [
    ["Pieces", "1x1,1x20", /too long for a mosaic/],
    ["Stock", "color,piece,count\nPuce,1x1,4", /stock.csv:2.*'Puce' is not a colour/],
    ["Width, studs", "5000", /more than 2,097,152 cells/],
  ] as const) {
    const before = await user.field(label).inputValue();
    await user.field(label).fill(typed);
    await expect(user.field(label)).toHaveAccessibleDescription(message);
    await expect(user.view.getByText("from your earlier settings")).toBeVisible();
    await expect(user.field(label)).toHaveValue(typed);
    await user.field(label).fill(before);
    await expect(user.view.getByRole("alert")).toHaveCount(0);
  }
});

test("a longer search can be stopped, and survives a reload", SLOW, async ({ user }) => {
  await openMosaic(user, { sample: "sunset", width: "120", kind: "poster" });
  const error = async (): Promise<number> => Number(await user.figure("Colour error").innerText());
  const command = user.view.locator(".command code");
  const [quickError, quickCommand] = [await error(), await command.innerText()];
  await user.button("Search longer").click();
  await expect(command).not.toHaveText(quickCommand);
  expect(await error()).toBeLessThan(quickError);
  const longerCommand = await command.innerText();
  const longerError = await error();
  await user.page.reload();
  await user.waitForRest();
  await expect(command).toHaveText(longerCommand);

  await user.button("Search longer").click();
  await expect(user.view.getByText(/\d s$/)).toBeVisible();
  await user.button("Stop").click();
  await user.waitForRest();
  expect(await error()).toBeLessThanOrEqual(longerError);
});

test("each example is the command's", SLOW, async ({ user }) => {
  await openMosaic(user);
  const examples = await user.view
    .getByRole("group", { name: "Examples" })
    .getByRole("button")
    .all();
  for (const example of examples.slice(1)) {
    await example.click();
    await expectCommandAgrees(user);
  }
});

test("Stop ends a large mosaic that has no result yet", SLOW, async ({ user }) => {
  await user.open("mosaic", { width: "1400", kind: "poster" });
  await expect(user.view.locator(".progress")).toContainText("matching colours");
  await user.button("Stop").click();
  await expect(user.view.getByRole("alert")).toContainText("stopped before it had a result");
});
