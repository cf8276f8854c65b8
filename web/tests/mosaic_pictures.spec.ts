import { choose, drawnPicture, expectCommandAgrees, openMosaic, turnedByExif } from "./mosaic";
import { expect, PHONE, SLOW, test, type User } from "./page";

const SMALL = { width: "12" };

async function middleOf(user: User, selector: string): Promise<{ x: number; y: number }> {
  const {
    x = 0,
    y = 0,
    width = 0,
    height = 0,
  } = (await user.view.locator(selector).boundingBox()) ?? {};
  return { x: x + width / 2, y: y + height / 2 };
}

/** The command on the user's own file, in place of the picture that the page offers. */
async function expectSameFromFile(user: User, name: string): Promise<void> {
  const line = await user.view.locator(".command code").innerText();
  user.shell(`${line.replace("picture.png", name)} -o own.csv`);
  const parts = user.read("parts.csv").toString();
  expect((await user.save("parts.csv")).toString()).toBe(parts);
  expect((await user.save("mosaic.csv")).toString()).toBe(user.read("own.csv").toString());
}

test("a photograph is turned as its EXIF data says", async ({ user }) => {
  await openMosaic(user, SMALL);
  const jpeg = await drawnPicture(user, { width: 2100, height: 700, type: "image/jpeg" });
  await choose(user, "Open a photo", "photo.jpg", turnedByExif(jpeg));
  await expect(user.figure("Size")).toHaveText("12 × 36");
  await expectSameFromFile(user, "photo.jpg");
});

test("a pasted picture keeps its holes, and a dropped PPM is read", SLOW, async ({ user }) => {
  await openMosaic(user, SMALL);
  const send = (kind: string, bytes: Buffer): Promise<void> =>
    user.view.locator(".stage").evaluate(
      (stage, { kind, bytes }) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], "image"));
        const how = { bubbles: true, cancelable: true };
        if (kind === "drop")
          stage.dispatchEvent(new DragEvent(kind, { ...how, dataTransfer: data }));
        else document.body.dispatchEvent(new ClipboardEvent(kind, { ...how, clipboardData: data }));
      },
      { kind, bytes: [...bytes] },
    );
  await send(
    "paste",
    await drawnPicture(user, { width: 60, height: 40, type: "image/png", isCutOut: true }),
  );
  await expect(user.figure("Size")).toHaveText("12 × 8");
  expect((await expectCommandAgrees(user)).target_cells).toBeLessThan(12 * 8);

  await send("drop", Buffer.from("P3 2 1 255  180 0 0  244 244 244\n"));
  await expect(user.figure("Size")).toHaveText("12 × 6");
  await expect(user.view.getByRole("rowheader")).toHaveText([/White/, /Red/]);
});

test("what is no picture gets a message, and can be undone", async ({ user }) => {
  await openMosaic(user, SMALL);
  await choose(user, "Open a photo", "cut.png", Buffer.from("89504e470d0a1a0a0000", "hex"));
  await expect(user.view.getByRole("alert")).toContainText("damaged");
  await user.button("Undo").click();
  await expect(user.view.getByRole("application")).toBeVisible();
  await choose(user, "Open a photo", "letter.doc", Buffer.from("Dear Ann,"));
  await expect(user.view.getByRole("alert")).toContainText("this is no picture");
});

test("mouse and keys crop it, and the command gets just that part", SLOW, async ({ user }) => {
  await openMosaic(user, SMALL);
  const { mouse, keyboard } = user.page;
  const [corner, middle] = [
    await middleOf(user, "[data-corner=nw]"),
    await middleOf(user, ".frame"),
  ];
  await mouse.move(corner.x, corner.y);
  await mouse.down();
  await mouse.move(corner.x, middle.y, { steps: 3 });
  await mouse.up();
  await expect(user.figure("Size")).toHaveText("12 × 6");
  await expect(user.view.getByRole("rowheader", { name: "Green" }).first()).toBeVisible();

  await user.view.getByRole("application").focus();
  for (let i = 0; i < 24; i++) await keyboard.press("Shift+ArrowLeft");
  for (let i = 0; i < 24; i++) await keyboard.press("ArrowRight");
  for (let i = 0; i < 24; i++) await keyboard.press("ArrowUp");
  await expect(user.figure("Size")).toHaveText("12 × 12");
  await expect(user.view.getByRole("rowheader", { name: "Green" })).toHaveCount(0);
  await expectCommandAgrees(user);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger crops it, and the frame keeps the mosaic's shape", SLOW, async ({ user }) => {
    await openMosaic(user, { width: "12", height: "6" });
    const touch = await user.page.context().newCDPSession(user.page);
    const [corner, middle] = [
      await middleOf(user, "[data-corner=se]"),
      await middleOf(user, ".frame"),
    ];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [corner] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [middle] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(user.view.getByText(/(96 × 48|98 × 49) of its 192 × 192 pixels/)).toBeVisible();
    await user.waitForRest();
    expect(await user.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});

test("twelve megapixels give the command's mosaic, after a reload too", SLOW, async ({ user }) => {
  await openMosaic(user);
  const jpeg = await drawnPicture(user, { width: 4000, height: 3000, type: "image/jpeg" });
  await choose(user, "Open a photo", "large.jpg", jpeg);
  await expect(user.figure("Size")).toHaveText("48 × 36");
  await expectSameFromFile(user, "large.jpg");
  await user.page.reload();
  await user.button("Closer").click();
  await expect(user.view.getByText("3400 × 2550 of its")).toBeVisible();
  await expectCommandAgrees(user);
});
