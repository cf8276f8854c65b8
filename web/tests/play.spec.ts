import type { Locator } from "@playwright/test";
import { expect, PHONE, SLOW, test, type User } from "./page";

const game = (user: User): Locator => user.view.getByRole("application");
const field = (user: User): Locator => game(user).locator(".playfield");

async function press(user: User, keys: string): Promise<void> {
  for (const key of keys.split(" ")) await user.page.keyboard.press(key);
}

/** A person's game, which only keys move: the clock stands still until a test runs it. */
async function startGame(user: User, values: Record<string, string>): Promise<void> {
  await user.page.clock.install();
  await user.open("play", { watch: "no", ...values });
  await user.page.clock.pauseAt(Date.now() + 60_000);
  await user.button("Play").click();
}

/** The field's lowest rows, without the ghost. */
async function expectFloor(user: User, rows: string): Promise<void> {
  const drawn = async (): Promise<string | undefined> =>
    (await field(user).getAttribute("data-rows"))?.replace(/[a-z]/g, ".").slice(-rows.length);
  await expect.poll(drawn).toBe(rows);
}

for (const [values, flags, details] of [
  [{ rules: "simple", agent: "dt10", height: "8" }, "--agent dt10 --size 10x8", {}],
  [{ rules: "guideline", garbage: "2" }, "--garbage 2", {}],
  [
    { rules: "tetrix", agent: "tetrix7", width: "6", height: "12" },
    "--agent tetrix7 --size 6x12",
    SLOW,
  ],
  [{ rules: "tetrio", garbage: "2" }, "--garbage 2", SLOW],
  [{ rules: "jstris", garbage: "2" }, "--garbage 2", SLOW],
] as const)
  test(`an agent plays the command's game under ${values.rules}`, details, async ({ user }) => {
    await user.open("play", { ...values, seed: "3", speed: "6" });
    await expect(game(user)).toContainText("Game over");
    const line = `omino eval --rules ${values.rules} ${flags} --seed 3 --games 1 --json`;
    const { lines, pieces } = JSON.parse(user.shell(line)) as Record<"lines" | "pieces", number>;
    await expect(user.figure("Lines")).toHaveText(lines.toLocaleString("en-US"));
    await expect(user.figure("Pieces")).toHaveText(pieces.toLocaleString("en-US"));
  });

test("keys make a T-spin, which is saved as a fumen and taken back", async ({ user }) => {
  await startGame(user, { board: "XX........\nX...XXXXXX\nXX.XXXXXXX", queue: "OTI" });
  await press(user, "c ArrowLeft ArrowLeft ArrowUp");
  await user.page.keyboard.down("ArrowDown");
  await user.page.clock.runFor(900);
  await user.page.keyboard.up("ArrowDown");
  await press(user, "ArrowUp Space");
  await expect(user.figure("Lines")).toHaveText("2");
  await expect(game(user)).toContainText("T-spin");
  await user.save("game.txt");
  expect(user.shell("omino fumen game.txt")).toContain("score 1,200, lines 2, pieces 1");
  await user.button("Take back").click();
  await expect(user.figure("Lines")).toHaveText("0");
});

test("keys and repeat rates can be set, and stay with the game over a reload", async ({ user }) => {
  await startGame(user, { queue: "OOOO" });
  await user.button(/^Left/).click();
  await press(user, "j");
  await user.unfold("Repeat rates");
  await user.field("DAS, ms").fill("100");
  await user.field("ARR, ms").fill("0");
  await user.button("Play").click();
  await user.page.keyboard.down("j");
  await user.page.clock.runFor(50);
  await press(user, "Space");
  await expectFloor(user, "...OO.....");
  await user.page.clock.runFor(100);
  await press(user, "Space");
  await expectFloor(user, "OO.OO.....");
  await user.page.reload();
  await expect(user.button(/^Left/)).toContainText("J");
  await expect(game(user)).toContainText("Paused");
  await expectFloor(user, "OO.OO.....");
});

test("a hint rings the cells to fill, and a sprint ends", SLOW, async ({ user }) => {
  await startGame(user, { board: "XXXXXX....", queue: "I", lines: "1" });
  await press(user, "h");
  await expect(field(user).locator(".ring")).toHaveAttribute("d", /^M6 .*M7 .*M8 .*M9 /);
  await press(user, "ArrowRight ArrowRight ArrowRight Space");
  await expect(game(user)).toContainText("Finished in");
});

test("bad settings get their message, and the game comes back", SLOW, async ({ user }) => {
  await startGame(user, { queue: "OOOO" });
  await press(user, "Space");
  await user.field("Queue").fill("OOOQ");
  await expect(user.field("Queue")).toHaveAccessibleDescription(/Q/);
  await user.field("Queue").fill("OOOO");
  await expect(user.figure("Pieces")).toHaveText("1");
});

test("a match's log and its fumen step through the same boards", SLOW, async ({ user }) => {
  user.shell(
    "omino match 'omino bot' 'omino bot' --games 2 --think 1 --max-pieces 40 --log log.txt -o replay.txt",
  );
  await user.open("play", { mode: "replay" });
  await expect(user.figure("Step")).toHaveText("1 of 71");
  const boardsOf = async (name: string): Promise<string[][]> => {
    await user.choose("Open a file", { name, buffer: user.read(name) });
    await expect(user.field("Fumen or log")).toHaveAttribute("placeholder", `Showing ${name}`);
    await user.field("Game of the match").selectOption("Game 2");
    const seen = [];
    for (const step of [1, 25, 40]) {
      await user.field("Step").fill(String(step));
      await expect(user.figure("Step")).toContainText(`${step} of`);
      const fields = user.view.locator("figure .playfield");
      seen.push(await fields.evaluateAll((all) => all.map((one) => one.dataset.rows ?? "")));
    }
    return seen.map((boards) => boards.map((rows) => rows.replace(/[A-Z]/g, "X")));
  };
  expect(await boardsOf("log.txt")).toEqual(await boardsOf("replay.txt"));
});

test("a log may be respaced or cut short, but a damaged line is named", SLOW, async ({ user }) => {
  const botWithTabs = `sh -c 'omino bot --nodes 100 | sed -u \\"s/,/,\t/g\\"'`;
  user.shell(`omino match "${botWithTabs}" --games 2 --think 0 --max-pieces 5 --log log.txt`);
  const log = user.read("log.txt").toString();
  const field = user.field("Fumen or log");
  await user.open("play", { mode: "replay" });
  for (const text of [
    log,
    log.replaceAll(" ", "\u00a0"),
    log.slice(0, log.lastIndexOf("pieces")),
  ]) {
    await field.clear();
    await expect(user.figure("Step")).toHaveCount(0);
    await field.fill(text);
    await expect(user.figure("Step")).toHaveText("1 of 6");
  }
  for (const [word, cause] of [
    ["# game", "a verdict"],
    ['"start"', "a message"],
    ['"suggestion"', "a move"],
    ["\n", "other text"],
  ] as const) {
    await field.fill(log.replace(word, `${word}x`));
    await expect(field).toHaveAccessibleDescription(new RegExp(`line \\d+: .*damaged: ${cause}`));
  }
});

test("a fumen's page can be played, and a broken one says why", SLOW, async ({ user }) => {
  await user.open("play", { mode: "replay", replay: "v115@vhBVQJJkB" });
  await user.button("Next").click();
  await expect(user.figure("Step")).toHaveText("2 of 2");
  await user.button("Play this board").click();
  await expect(user.field("Board")).toHaveValue(/TTT/);
  await user.pick("See a replay");
  await user.field("Fumen or log").fill("v115@vhBVQ");
  await expect(user.field("Fumen or log")).toHaveAccessibleDescription(/cut short|ends/);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("thumbs play, with the whole field and its keys in sight", async ({ user }) => {
    await startGame(user, { queue: "LOI" });
    for (const move of ["Left", "Turn right", "Turn right", "Hard drop"])
      await user.button(move).tap();
    await expectFloor(user, "..LLL...../..L.......");
    await expect(field(user)).toBeInViewport({ ratio: 1 });
    await expect(user.button("Soft drop")).toBeInViewport({ ratio: 1 });
  });
});

test("an example does not erase the game that it began", SLOW, async ({ user }) => {
  await user.open("play");
  await user.button("40-line sprint").click();
  await user.button("Play").click();
  await press(user, "Space Space");
  for (const example of ["T-spin puzzle", "40-line sprint"]) await user.button(example).click();
  await expect(user.figure("Pieces")).toHaveText("2");
});

test.describe("on a phone on its side", () => {
  test.use({ ...PHONE, viewport: { width: 667, height: 375 } });

  test("the field and all its keys are in sight", SLOW, async ({ user }) => {
    await startGame(user, { rules: "tetrio" });
    await expect(field(user)).toBeInViewport({ ratio: 1 });
    for (const move of await user.view.locator(".pad button").all()) {
      await expect(move).toBeInViewport({ ratio: 1 });
      await move.tap({ trial: true });
    }
  });
});
