import type { Locator } from "@playwright/test";
import { expect, PHONE, SLOW, test, type Report, type User } from "./page";

const BOARD = "Or paste a fumen";
const TWO_PAGES = "v115@vhBVQJJkB";

interface Solution {
  rows: string[];
  fumen: string;
}

const sketch = (user: User): Locator => user.view.getByRole("application");
const clipboard = (user: User): Promise<string> =>
  user.page.evaluate(() => navigator.clipboard.readText());

async function findTheRate(user: User): Promise<void> {
  await user.button("Find the rate").click();
  await user.waitForRest();
}

/** `key` names the solutions in the command's report. */
async function expectTheCommandsResult(user: User, key: string): Promise<Report> {
  await user.waitForRest();
  const report = await user.runShownCommand("-o theirs.csv");
  const [solved, total] = [report.solved, report.total].map((n) =>
    Number(n).toLocaleString("en-US"),
  );
  await expect(user.view.locator(".rate")).toContainText(
    `${solved ?? ""} of ${total ?? ""} queues`,
  );
  const pictures = user.view.locator(".solution svg");
  const drawn = await pictures.evaluateAll((all) => all.map((one) => one.dataset.rows));
  expect(drawn).toEqual((report[key] as Solution[]).slice(0, 36).map(({ rows }) => rows.join("/")));
  expect(await user.save("table.csv")).toEqual(user.read("theirs.csv"));
  return report;
}

/** The middle of a cell of a field that is 10 wide, counted from the top left. */
async function middleOf(user: User, x: number, y: number): Promise<[number, number]> {
  const box = await sketch(user).locator(".ground").boundingBox();
  if (!box) throw new Error("the board does not show");
  return [box.x + ((x + 0.5) * box.width) / 10, box.y + ((y + 0.5) * box.width) / 10];
}

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("it opens on a rate, the solutions to learn, and how to play them", async ({ user }) => {
  await user.open("clears");
  await expect(user.figure("Rate")).toHaveText("61.19 %");
  const report = await expectTheCommandsResult(user, "minimal");
  await user.button(/^Solution 2 /).click();
  const how = user.view.getByRole("region", { name: "How to play solution 2" });
  await expect(how.getByRole("img", { name: /After piece/ })).toHaveCount(3);
  await user.button("Copy fumen").click();
  expect(await clipboard(user)).toBe((report.minimal as Solution[])[1]?.fumen);
  await user.view.getByText("326 failing queues").click();
  await user.button("Copy them all").click();
  expect((await clipboard(user)).split("\n")).toEqual(report.failed);
});

test("every option reaches the library, and the command", SLOW, async ({ user }) => {
  const board = "LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT";
  await user.open("clears", { board, hold: "I", save: "T", rules: "tetrio", list: "all" });
  await expectTheCommandsResult(user, "solutions");
  await user.open("clears", { noHold: "yes", hardDrop: "yes", list: "one" });
  await expectTheCommandsResult(user, "solutions");
  await user.open("clears", { preview: "1" });
  expect(await expectTheCommandsResult(user, "solutions")).toMatchObject({ preview: 1 });
});

test("a board is drawn by mouse and by keys, and a stroke is undone whole", async ({
  user,
  page,
}) => {
  await user.open("clears", { lines: "2", board: "XX......XX/XX......XX" });
  await expect(user.figure("Rate")).toBeVisible();
  await user.button("Clear").click();
  await expect(user.view.getByText("The fields have changed")).toBeVisible();
  await expect(user.button("Save table.csv")).toHaveCount(0);
  await page.mouse.move(...(await middleOf(user, 0, 1)));
  await page.mouse.down();
  await page.mouse.move(...(await middleOf(user, 5, 1)));
  await page.mouse.move(...(await middleOf(user, 5, 0)));
  await page.mouse.up();
  await expect(user.field(BOARD)).toHaveValue(".....X....\nXXXXXX....");
  for (const key of ["ArrowLeft", "Space", "Shift+ArrowLeft", "ArrowLeft", "t"])
    await sketch(user).press(key);
  await expect(user.field(BOARD)).toHaveValue("..TXXX....\nXXXXXX....");
  for (let i = 0; i < 4; i++) await user.button("Undo").click();
  await expect(user.field(BOARD)).toHaveValue("..........");
});

test("a pasted fumen replaces the board, and its pages turn", SLOW, async ({ user, page }) => {
  await user.open("clears");
  await page.evaluate((text) => navigator.clipboard.writeText(text), TWO_PAGES);
  await user.field(BOARD).press("Control+v");
  await expect(user.field(BOARD)).toHaveValue(TWO_PAGES);
  await expect(sketch(user).locator("svg")).toHaveAttribute("data-rows", /^[.T/]+$/);
  await user.button("Next page").click();
  await expect(sketch(user).locator("svg")).toHaveAttribute("data-rows", /I/);
  await expect(user.view.locator(".command code")).toContainText("--page 2");
});

test("a field file as Windows saves it brings its own lines", SLOW, async ({ user }) => {
  await user.open("clears");
  const buffer = Buffer.from("\ufeff2\r\nX________X\r\nX_X___XXXX\r\n", "utf16le");
  await user.choose("Open file", { name: "field.txt", buffer });
  await expect(user.field(BOARD)).toHaveValue(/^2/);
  await user.choose("Open file", { name: "failed.txt", buffer: Buffer.from("\r\n") });
  await expect(user.page.getByText("failed.txt is empty.")).toBeVisible();
  await findTheRate(user);
  expect(await expectTheCommandsResult(user, "minimal")).toMatchObject({ lines: 2, solved: 48 });
});

test("set-ups are drawn in colours, or given as fumens", SLOW, async ({ user }) => {
  await user.open("clears");
  await user.button("Building the opener").click();
  await expect(user.figure("Rate")).toHaveText("55.16 %");
  await expectTheCommandsResult(user, "setups");
  await user.open("clears", {
    question: "cover",
    board: `${TWO_PAGES}\nv115@vhAVQJ`,
    queue: "*p3",
  });
  expect(await expectTheCommandsResult(user, "setups")).toMatchObject({ solved: 70 });
});

test("bad input gets the library's message beside its field", async ({ user }) => {
  const cases: [Record<string, string>, string, RegExp][] = [
    [{ board: "XXXX..XX?." }, BOARD, /board:1:9/],
    [{ queue: "*p9" }, "Queue", /from 1 to 7/],
    [{ queue: "" }, "Queue", /needs Queue/],
    [{ queue: "T" }, "Queue", /queue/],
    [{ lines: "3" }, "Lines", /try Lines 4/],
    [{ board: "XXXXXXXXX." }, "Lines", /no multiple of 4/],
    [{ hold: "T", noHold: "yes" }, "On hold", /contradict/],
  ];
  for (const [values, label, message] of cases) {
    await user.open("clears", values);
    await expect(user.field(label)).toHaveAccessibleDescription(message);
    await expect(user.field(label)).toBeVisible();
  }
});

test("Stop keeps the rate once it is known", SLOW, async ({ user }) => {
  await user.open("clears", { board: "..........", queue: "TIJLOSZ,[OJTL]!" });
  await expect(user.view.getByText(/^mapping positions/)).toBeVisible();
  await user.button("Stop").click();
  await expect(user.figure("Rate")).toBeVisible();
  await expect(user.view.getByText(/The rate is exact, but/)).toBeVisible();
  await expect(user.button("Save table.csv")).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger draws, and every example fits", SLOW, async ({ user, page }) => {
    await user.open("clears");
    await page.touchscreen.tap(...(await middleOf(user, 5, 0)));
    await expect(user.field(BOARD)).toHaveValue(/^XXXXXX\.\.\.X/);
    for (const example of await user.view.locator(".examples button").all()) {
      await example.tap();
      await user.waitForRest();
      await expect(user.view.locator(".steps li").first()).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
      expect(await user.accessibilityFaults()).toEqual([]);
    }
  });
});
