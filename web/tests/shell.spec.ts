// What all views share.
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, PAGE_URL, PHONE, SLOW, test } from "./page";
import { command, verdict } from "./tile_page";

const VIEWS = ["tile", "mosaic", "play", "clears", "tower"];
const MARKUP = `<img src=x onerror=alert(1)>'"$(touch made)`;

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("the page is one file of at most 2 MB", () => {
  expect(statSync(fileURLToPath(PAGE_URL)).size).toBeLessThanOrEqual(2e6);
});

for (const [name, settings, details] of [
  ["in light colours", { colorScheme: "light" }, {}],
  ["in dark colours", { colorScheme: "dark" }, SLOW],
  ["on a phone", { ...PHONE, colorScheme: "dark" }, SLOW],
] as const)
  test.describe(name, () => {
    test.use({ ...settings, contextOptions: { reducedMotion: "reduce" } });

    for (const view of VIEWS)
      test(`${view} fits, and axe-core finds no fault`, details, async ({ user }) => {
        await user.open(view);
        await user.waitForRest();
        await user.view.locator("details").evaluateAll((all) => {
          for (const fold of all) fold.setAttribute("open", "");
        });
        await user.waitForRest();
        expect(await user.accessibilityFaults()).toEqual([]);
        const width = await user.page.evaluate(() => document.documentElement.scrollWidth);
        expect(width).toBe(user.page.viewportSize()?.width);
      });
  });

test("work, its answer and the colours survive a reload, and edits are undone", async ({
  user,
}) => {
  await user.open("tile", { target: "15x4" });
  await user.field("Pieces").fill("L5");
  await user.button("Solve").click();
  await expect(user.figure("Pieces")).toHaveText("12");
  await user.page.getByRole("button", { name: "Switch to dark colours" }).click();
  await user.page.getByRole("link", { name: "Tower" }).click();
  await user.field("Jets").fill("<<>");
  await user.page.goto("about:blank");
  await user.page.goto(PAGE_URL);
  await expect(user.page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(user.field("Jets")).toHaveValue("<<>");
  await user.page.getByRole("link", { name: "Tile" }).click();
  await expect(command(user)).toHaveText("omino tile 15x4 --pieces L5");
  await expect(user.figure("Pieces")).toHaveText("12");
  await user.page.keyboard.press("Control+z");
  await expect(user.field("Pieces")).toHaveValue("pentominoes:1");
  await user.button("Redo").click();
  await expect(user.field("Pieces")).toHaveValue("L5");
});

test("a link carries a problem to another browser", async ({ user, browser }) => {
  await user.open("tile");
  await user.button("Game inventory").click();
  await expect(verdict(user)).toContainText("worth 315");
  await user.button("Copy link").click();
  await expect(user.page.getByText("The link is copied.")).toBeVisible();
  const other = await browser.newPage();
  await other.goto(await user.page.evaluate(() => navigator.clipboard.readText()));
  await expect(other.getByText("These are worth 315")).toBeVisible();
  await other.close();
});

test("a link that does not fit is refused whole, and the work stays", SLOW, async ({ user }) => {
  await user.open("tile", { target: "12x5" });
  await user.open("tile", { target: "20x3", job: "dance" });
  await expect(user.view.getByRole("alert")).toContainText("takes no job=dance");
  await expect(user.field("Target")).toHaveValue("12x5");
  await user.field("Target").fill(`${"#.".repeat(50)}\n`.repeat(60));
  await user.button("Copy link").click();
  await expect(user.view.getByRole("alert")).toContainText("too large for a link");
});

test("text from a link stays text, in the page and in the shell", async ({ user }) => {
  for (const [view, values] of [
    ["tile", { pieces: MARKUP }],
    ["clears", { queue: MARKUP }],
    ["tower", { rocks: MARKUP }],
  ] as const) {
    await user.open(view, values);
    await expect(user.view.getByRole("alert")).toBeVisible();
    await expect(user.view.locator("img")).toHaveCount(0);
    const words = user.shell(`printf '%s\\n' ${await command(user).innerText()}`);
    expect(words.split("\n")).toContain(MARKUP);
  }
});

test("the keyboard alone reaches a solution", async ({ user }) => {
  const { keyboard } = user.page;
  const tabTo = async (name: string): Promise<void> => {
    const wanted = user.button(name).or(user.field(name)).and(user.page.locator(":focus"));
    for (let tabs = 0; tabs < 100 && !(await wanted.count()); tabs++) await keyboard.press("Tab");
    await expect(wanted).toBeFocused();
  };
  await user.open("tile");
  await tabTo("Target");
  await keyboard.press("Control+a");
  await keyboard.type("20x3");
  await keyboard.press("Control+Enter");
  await expect(verdict(user)).toContainText("A perfect tiling");
  await tabTo("See all solutions");
  await keyboard.press("Enter");
  await expect(user.figure("Solutions")).toHaveText("8");
});

test("each tab keeps its own work, and a new one starts from the newest", async ({ user }) => {
  await user.open("tile");
  const other = await user.page.context().newPage();
  await other.goto(PAGE_URL);
  await user.field("Target").fill("###/#..");
  await other.getByRole("textbox", { name: "Pieces" }).fill("T");
  await other.reload();
  await user.page.reload();
  await expect(command(user)).toHaveText("omino tile '###/#..' --pieces pentominoes:1");
  await expect(other.locator(".command code")).toHaveText("omino tile 10x6 --pieces T");
  const third = await user.page.context().newPage();
  await third.goto(PAGE_URL);
  await expect(third.locator(".command code")).toHaveText("omino tile 10x6 --pieces T");
});

test("an undo gets past examples, with the answer, and after a reload", SLOW, async ({ user }) => {
  await user.open("tile", { target: "12x5" });
  await expect(verdict(user)).toContainText("A perfect tiling");
  await user.button("Impossible").click();
  await expect(verdict(user)).toContainText("left bare");
  await user.button("Undo").click();
  await expect(user.figure("Pieces")).toHaveText("12");
  for (const example of ["Impossible", "Game inventory"]) await user.button(example).click();
  await user.page.reload();
  for (let i = 0; i < 2; i++) await user.button("Undo").click();
  await expect(user.field("Target")).toHaveValue("12x5");
});
