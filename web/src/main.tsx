import "./style/page.css";
import "./style/controls.css";
import { render } from "preact";
import { loadLibrary } from "./library/loaded";
import { App } from "./shell/app";
import { openStorage } from "./shell/storage";
import { applyTheme } from "./shell/theme";
import { announce } from "./ui/announcer";

const warnOfStorage = (): void =>
  announce("This browser will not keep your work through a reload. Save it to files.");

async function start(page: HTMLElement): Promise<void> {
  const packedLibrary = document.getElementById("library")?.textContent ?? "";
  await Promise.all([loadLibrary(packedLibrary), openStorage(warnOfStorage).catch(warnOfStorage)]);
  applyTheme();
  page.replaceChildren();
  render(<App />, page);
}

// A file that misses its mark would replace the page.
for (const kind of ["dragover", "drop"] as const)
  addEventListener(kind, (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });

const page = document.getElementById("page");
if (page)
  start(page).catch((error: unknown) => {
    page.textContent = `omino cannot run in this browser: ${String(error)}`;
  });
