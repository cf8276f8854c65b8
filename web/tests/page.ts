// The built page, opened from disk as people open it.
import { expect, test as plainTest, type Locator, type Page } from "@playwright/test";
import axe from "axe-core";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export { expect };

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PAGE_URL = pathToFileURL(resolve(ROOT, "build/web/omino.html")).href;
const COMMAND = process.env.OMINO ?? resolve(ROOT, "build/omino");

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** `make test` leaves these to `make test-web`. */
export const SLOW = { tag: "@slow" };

export type Report = Record<string, unknown>;

export class User {
  /** The view that shows. */
  readonly view: Locator;

  constructor(
    readonly page: Page,
    /** Where downloads go, and commands run. */
    readonly folder: string,
  ) {
    this.view = page.locator("section.view:visible");
  }

  /** With `values`, as a link. */
  async open(view: string, values?: Record<string, string>): Promise<void> {
    const query = values ? `?${new URLSearchParams(values).toString()}` : "";
    await this.page.goto(`${PAGE_URL}#${view}${query}`);
    await expect(this.page.locator(`section.view.${view}`)).toBeVisible();
  }

  button(name: string | RegExp): Locator {
    return this.view.getByRole("button", { name, exact: true });
  }

  field(label: string): Locator {
    return this.view
      .getByLabel(label, { exact: true })
      .and(this.view.locator(":not([type=radio])"));
  }

  async pick(choice: string): Promise<void> {
    await this.view.getByRole("radio", { name: choice, exact: true }).check();
  }

  async unfold(title: string): Promise<void> {
    await this.view.locator("summary", { hasText: title }).click();
  }

  figure(name: string): Locator {
    return this.view.locator(`[data-figure="${name}"]`);
  }

  /** Until no job of the view is running. */
  async waitForRest(): Promise<void> {
    await this.page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
    await expect(this.view.locator("[aria-busy=true]")).toHaveCount(0);
  }

  async choose(button: string, file: string | { name: string; buffer: Buffer }): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    await (await chooser).setFiles(typeof file === "string" ? file : { ...file, mimeType: "" });
  }

  async save(name: string): Promise<Buffer> {
    const download = this.page.waitForEvent("download");
    await this.button(`Save ${name}`).first().click();
    await (await download).saveAs(resolve(this.folder, name));
    return this.read(name);
  }

  read(name: string): Buffer {
    return readFileSync(resolve(this.folder, name));
  }

  /** Runs a line of the shell, with `omino` on its PATH, and gives what it prints. */
  shell(line: string): string {
    const env = { ...process.env, PATH: `${dirname(COMMAND)}:${process.env.PATH ?? ""}` };
    const ended = spawnSync("sh", ["-c", line], {
      cwd: this.folder,
      env,
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
    expect([0, 1], ended.stderr).toContain(ended.status);
    return ended.stdout;
  }

  /** Saves the files that the view's command reads, and runs it with `more` and --json. */
  async runShownCommand(more = ""): Promise<Report> {
    const inputs = this.view.getByRole("group", { name: "It reads" }).getByRole("button");
    for (const name of await inputs.allTextContents()) await this.save(name);
    const line = await this.view.locator(".command code").innerText();
    return JSON.parse(this.shell(`${line} ${more} --json`)) as Report;
  }

  /** What axe-core finds, of any weight. */
  async accessibilityFaults(): Promise<string[]> {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate<axe.AxeResults>("axe.run()");
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }
}

/** Every test also fails on an uncaught error, a dialog, or a request that leaves the page. */
export const test = plainTest.extend<{ user: User }>({
  user: async ({ page }, take, { outputDir }) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("dialog", (dialog) => {
      faults.push(dialog.message());
      void dialog.dismiss();
    });
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(PAGE_URL) && !/^(blob|data):/.test(url)) faults.push(url);
    });
    mkdirSync(outputDir, { recursive: true });
    await take(new User(page, outputDir));
    expect(faults).toEqual([]);
  },
});
