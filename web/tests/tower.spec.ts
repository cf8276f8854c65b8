import type { Locator } from "@playwright/test";
import { expect, PHONE, SLOW, test, type User } from "./page";

const EXAMPLE = ">>><<><>><<<>><>>><<<>>><<<><<<>><>><<>>";
const STUBBORN = { jets: ">><<<><<", width: "8", spawnX: "0", spawnGap: "4", pieces: "#.#\n\n#" };

const heights = (user: User): Locator => user.view.locator(".height");
const caption = (user: User): Locator => user.view.locator(".caption p");

async function expectTheCommandsHeights(user: User, more = ""): Promise<unknown> {
  await user.waitForRest();
  const report = await user.runShownCommand(more);
  const answers = report.heights as { height: string }[];
  await expect(heights(user).filter({ hasText: /\d/ })).toHaveText(
    answers.map(({ height }) => height),
  );
  return report.proof;
}

test.use({
  contextOptions: { reducedMotion: "reduce" },
  permissions: ["clipboard-read", "clipboard-write"],
});

test("it opens on the puzzle's example, with its proof and the command's files", async ({
  user,
  page,
}) => {
  await user.open("tower");
  await expect(heights(user)).toHaveText(["3068", "1514285714288"]);
  await expect(user.view.locator(".verdict")).toHaveText(
    "After the first 16 rocks, every 35 rocks add 53 rows.",
  );
  await expect(user.view.locator(".equation").first()).toHaveText("47 + 57 × 53 = 3,068");
  await user.button("Copy the height after 10^12").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("1514285714288");
  await expectTheCommandsHeights(user, "--trace theirs.csv -o theirs.svg");
  expect(await user.save("trace.csv")).toEqual(user.read("theirs.csv"));
  expect(await user.save("tower.svg")).toEqual(user.read("theirs.svg"));
});

test("the rocks wait under reduced motion, and go a step at a time", SLOW, async ({ user }) => {
  await user.open("tower");
  await expect(user.button("Play")).toBeVisible();
  await user.field("Rocks at rest").press("Home");
  await expect(caption(user)).toHaveText("Rock 1 appears. Height 0.");
  for (const words of ["is pushed right", "falls one row", "cannot go right"]) {
    await user.button("Step").click();
    await expect(caption(user)).toContainText(words);
  }
  await user.field("Rocks at rest").fill("10");
  await expect(caption(user)).toHaveText("Rock 10 comes to rest. Height 17.");
  await user.button(/^Period 2/).click();
  await expect(caption(user)).toContainText("Rock 52 appears");
  await user.pick("Rush");
  await user.button("Play").click();
  await expect(caption(user)).toContainText("Rock 121 comes to rest");
});

test("counts of any size, in a chamber and with rocks of one's own", SLOW, async ({ user }) => {
  await user.open("tower");
  await user.button("Own rocks").click();
  await user.waitForRest();
  await user.field("How many rocks").fill("0, 1_000; 1e30, 2^200");
  await expect(heights(user)).toHaveCount(0);
  await user.field("How many rocks").press("Enter");
  await expect(heights(user)).toHaveCount(4);
  expect(await expectTheCommandsHeights(user)).toMatchObject({ kind: "cycle" });
});

test("fronts are explained, and without a proof there is no guess", async ({ user }) => {
  await user.open("tower", { jets: "<<>><><><>>>" });
  await expect(user.view.getByText(/land at a few fronts/)).toBeVisible();
  expect(await expectTheCommandsHeights(user)).toMatchObject({ kind: "fronts" });
  await user.open("tower", { ...STUBBORN, time: "1000" });
  await expect(user.view.getByText(/^rocks dropped/)).toBeVisible();
  await user.button("Stop").click();
  await expect(heights(user)).toHaveText([/^\d+$/, "not known"]);
  await expect(user.view.getByText(/No proof was found/)).toBeVisible();
  await expect(user.button("Save tower.png")).toHaveCount(0);
});

test("bad input gets the library's message beside its field", async ({ user }) => {
  const cases: [Record<string, string>, string, RegExp][] = [
    [{ jets: "<>x" }, "Jets", /jets:1:3: 'x' is not a jet/],
    [{ rocks: "1,000" }, "How many rocks", /1,000/],
    [{ rocks: "10^100001" }, "How many rocks", /too large/],
    [{ width: "65" }, "Width", /from 1 to 64/],
    [{ width: "5" }, "Spawn column", /1,3 would fit/],
    [{ pieces: "#?" }, "Own rocks", /pieces:1/],
  ];
  for (const [values, label, message] of cases) {
    await user.open("tower", values);
    await expect(user.field(label)).toHaveAccessibleDescription(message);
    await expect(user.field(label)).toBeVisible();
  }
});

test("a file as Windows saves it gives the same heights, and a note", SLOW, async ({ user }) => {
  await user.open("tower", { jets: "<" });
  const buffer = Buffer.from(`\ufeffDay 17\r\n${EXAMPLE}\r\n`, "utf16le");
  await user.choose("Open jets", { name: "input.txt", buffer });
  await expect(user.view.getByText("input.txt: 102 bytes")).toBeVisible();
  await user.button("Find the heights").click();
  await expect(heights(user)).toHaveText(["3068", "1514285714288"]);
  await expect(user.view.getByRole("list", { name: "Notes" })).toContainText("Day 17");
  await expectTheCommandsHeights(user);
});

test("megabytes of pasted jets are kept as a file", SLOW, async ({ user, page }) => {
  await user.open("tower");
  await page.evaluate(() => {
    const jets = Array.from({ length: 3e6 }, (_, i) => (Math.sin(i * i) < 0 ? "<" : ">"));
    return navigator.clipboard.writeText(jets.join(""));
  });
  await user.field("Jets").press("Control+v");
  await expect(user.view.getByText("Pasted jets: 3,000,000 bytes")).toBeVisible();
  await user.button("Find the heights").click();
  await expect(user.view.getByText(/the page plays only the first/)).toBeVisible();
  await expectTheCommandsHeights(user);
  await user.button("Remove").click();
  await expect(user.field("Jets")).toHaveValue(EXAMPLE);
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, contextOptions: {} });

  test("every example plays and fits", SLOW, async ({ user, page }) => {
    await user.open("tower");
    for (const example of await user.view.locator(".examples button").all()) {
      await example.tap();
      await user.waitForRest();
      await expect(user.button("Pause")).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
      expect(await user.accessibilityFaults()).toEqual([]);
    }
  });
});
