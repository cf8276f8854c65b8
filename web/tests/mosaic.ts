// What the tests of the Mosaic view share.
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, type Report, type User } from "./page";

export async function openMosaic(user: User, values?: Record<string, string>): Promise<void> {
  await user.open("mosaic", values);
  await user.waitForRest();
}

/** Also puts it in the folder where commands run. */
export async function choose(
  user: User,
  button: string,
  name: string,
  buffer: Buffer,
): Promise<void> {
  writeFileSync(resolve(user.folder, name), buffer);
  await user.choose(button, { name, buffer });
}

/** The command that is shown must lay every piece as the page did. */
export async function expectCommandAgrees(user: User, more = ""): Promise<Report> {
  await user.waitForRest();
  const report = await user.runShownCommand(`-o command.csv ${more}`);
  const parts = user.read("parts.csv").toString();
  expect((await user.save("parts.csv")).toString()).toBe(parts);
  expect((await user.save("mosaic.csv")).toString()).toBe(user.read("command.csv").toString());
  await expect(user.figure("Colour error")).toHaveText(Number(report.color_error).toFixed(2));
  return report;
}

/** Red on the left, blue on the right and a green disc, drawn and encoded by the browser. */
export async function drawnPicture(
  user: User,
  picture: { width: number; height: number; type: string; isCutOut?: boolean },
): Promise<Buffer> {
  const url = await user.page.evaluate(({ width, height, type, isCutOut }) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    if (!pen) return "";
    pen.fillStyle = "#b40000";
    pen.fillRect(0, 0, width / 2, height);
    pen.fillStyle = "#1e5aa8";
    pen.fillRect(width / 2, 0, width / 2, height);
    pen.globalCompositeOperation = isCutOut ? "destination-out" : "source-over";
    pen.fillStyle = "#00852b";
    pen.arc(width / 3, height / 3, height / 4, 0, 2 * Math.PI);
    pen.fill();
    return canvas.toDataURL(type);
  }, picture);
  return Buffer.from(url.slice(url.indexOf(",") + 1), "base64");
}

/** As a phone saves an upright photograph: on its side, with EXIF's orientation 6. */
export function turnedByExif(jpeg: Buffer): Buffer {
  const exif = "ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000";
  const segment = Buffer.from(exif.replaceAll(" ", ""), "hex");
  return Buffer.concat([jpeg.subarray(0, 2), segment, jpeg.subarray(2)]);
}
