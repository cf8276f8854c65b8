// Times the page as a user would: from a click to the answer on the screen.
// bench.ts COMMAND FOLDER prints the table of suite `web`.
import { chromium, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromiumPath } from "./chromium";

const PAGE = resolve("build/web/omino.html");
const RUNS = 5;
/** For which a user looks at a new target before pressing Solve. */
const LOOKING_MS = 700;
const [command = "", folder = ""] = process.argv.slice(2);

const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

function printRow(what: string, values: number[], digits = 0): void {
  const figures = [median(values), Math.max(...values)].map((value) => value.toFixed(digits));
  console.log(`| ${what} | ${figures.join(" | ")} |`);
}

/** In a new browser, so that nothing has been compiled yet. */
async function onPage<Result>(
  link: string,
  work: (page: Page) => Promise<Result>,
): Promise<Result> {
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  try {
    const page = await browser.newPage();
    await page.goto(`${pathToFileURL(PAGE).href}#${link}`);
    return await work(page);
  } finally {
    await browser.close();
  }
}

async function repeated<Result>(work: (run: number) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (let run = 1; run <= RUNS; run++) results.push(await work(run));
  return results;
}

/** The ms from a click on that button, or else from the opening, to a frame with those words. */
function timeUntil(page: Page, words: string, button?: string): Promise<number> {
  return page.evaluate(
    async ([pattern = "", name]) => {
      const started = name ? performance.now() : 0;
      [...document.querySelectorAll("button")].find((it) => it.textContent === name)?.click();
      do await new Promise(requestAnimationFrame);
      while (!new RegExp(pattern).test(document.querySelector("main")?.textContent ?? ""));
      return performance.now() - started;
    },
    [words, button],
  );
}

async function rest(page: Page): Promise<void> {
  await page.waitForTimeout(300);
  await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
}

/** The longest time, in ms, for which the page's thread could not answer during `work`. */
async function longestStall(page: Page, work: () => Promise<unknown>): Promise<number> {
  const watch = await page.evaluateHandle(() => {
    const state = { last: performance.now(), longest: 0 };
    setInterval(() => {
      const now = performance.now();
      Object.assign(state, { last: now, longest: Math.max(state.longest, now - state.last) });
    });
    return state;
  });
  await work();
  return watch.evaluate(({ longest }) => longest);
}

async function openTarget(page: Page, path: string): Promise<void> {
  await rest(page);
  await page.locator("input[type=file]").first().setInputFiles(path);
  await page.waitForTimeout(LOOKING_MS);
  await rest(page);
}

async function timeOpening(): Promise<void> {
  const times = await repeated(() => onPage("tile", (page) => timeUntil(page, "A perfect tiling")));
  printRow("From opening it to its first solved example, ms", times);
}

async function timePentominoes(): Promise<void> {
  const timed = (job: string, words: string): Promise<number> =>
    onPage("tile?target=2x1&pieces=dominoes", async (page) => {
      await rest(page);
      await page.getByRole("textbox", { name: "Target" }).fill("10x6");
      await page.getByRole("textbox", { name: "Pieces" }).fill("pentominoes:1");
      await page.getByRole("radio", { name: job }).check();
      await rest(page);
      return timeUntil(page, words, "Solve");
    });
  printRow(
    "Pentominoes on 10x6, a tiling, ms",
    await repeated(() => timed("Tile", "A perfect tiling")),
  );
  printRow("their count, ms", await repeated(() => timed("Count", "9,356")));
}

async function zoomAndPan(page: Page): Promise<void> {
  await page.locator("canvas").hover();
  for (const steps of [1, 4, 4, 4]) {
    for (let i = 0; i < steps; i++) await page.mouse.wheel(0, -200);
    await page.mouse.down();
    await page.mouse.move(700 + 30 * steps, 450, { steps: 10 });
    await page.mouse.move(800, 500, { steps: 10 });
    await page.mouse.up();
  }
}

async function timePlanted(): Promise<void> {
  const target = resolve(folder, "planted.txt");
  const runs = await repeated(async (seed) => {
    execFileSync(command, [
      "gen",
      "1000x1000",
      "--density",
      "0.7",
      "--seed",
      `${seed}`,
      "-q",
      "-o",
      target,
    ]);
    const started = performance.now();
    execFileSync(command, ["tile", target, "--threads", "1"]);
    const native = performance.now() - started;
    return onPage("tile?pieces=tetrominoes&flip=no", async (page) => {
      await openTarget(page, target);
      let time = 0;
      const solving = await longestStall(page, async () => {
        time = await timeUntil(page, "A perfect tiling", "Solve");
        await rest(page);
      });
      return { time, native, solving, moving: await longestStall(page, () => zoomAndPan(page)) };
    });
  });
  printRow(
    "Planted 1000x1000 at 0.7, perfect, ms",
    runs.map(({ time }) => time),
  );
  printRow(
    "times the command's on one thread",
    runs.map(({ time, native }) => time / native),
    2,
  );
  printRow(
    "the longest stall meanwhile, ms",
    runs.map(({ solving }) => solving),
  );
  printRow(
    "the longest stall as it zooms and pans, ms",
    runs.map(({ moving }) => moving),
  );
}

const LONG_RUNS = [
  "tile?target=1001x1001&pieces=T&time=100",
  "tile?target=12x12&pieces=tetrominoes&job=count",
  "tile?target=300x300&pieces=O:9000@3,L:9000@4,X5:9000@7&job=pack&best=yes&time=100",
  "mosaic?width=512&kind=poster",
  "clears?board=..........&queue=*p7,*p4&list=one",
  "tower?jets=>><<<><<&width=8&spawnX=0&spawnGap=4&pieces=%23.%23%0A%0A%23&time=100",
];

async function timeStops(): Promise<void> {
  const runs: { stall: number; stop: number }[] = [];
  for (const link of LONG_RUNS)
    await onPage(link, async (page) => {
      await page.locator(".progress", { hasText: /\d s$/ }).waitFor();
      let stop = 0;
      const stall = await longestStall(page, async () => {
        await page.waitForTimeout(500);
        stop = await timeUntil(page, "^(?![^]*stopping)", "Stop");
      });
      runs.push({ stall, stop });
    });
  printRow(
    `${runs.length} long runs of four views, the longest stall, ms`,
    runs.map(({ stall }) => stall),
  );
  printRow(
    "from Stop to the result, ms",
    runs.map(({ stop }) => stop),
  );
}

async function timeAgent(): Promise<void> {
  const watched = (page: Page): Promise<number> =>
    page
      .getByRole("application")
      .waitFor()
      .then(() => longestStall(page, () => page.waitForTimeout(2000)));
  printRow(
    "The longest stall while an agent plays flat out, ms",
    await repeated(() => onPage("play?speed=6", watched)),
  );
}

console.log(`\nThe file has ${statSync(PAGE).size.toLocaleString("en-US")} bytes.\n`);
console.log("| | Median | Worst |\n|---|---|---|");
for (const part of [timeOpening, timePentominoes, timePlanted, timeStops, timeAgent]) await part();
