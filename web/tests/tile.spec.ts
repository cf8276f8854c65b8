import { expect, test } from "./page";

test("it opens on a solved example, as the command solves it", async ({ user }) => {
  await user.open("tile");
  await expect(user.figure("Errors")).toHaveText("0");
  expect(await user.runShownCommand()).toMatchObject({ errors: 0 });
  expect(await user.accessibilityFaults()).toEqual([]);
});

test("Stop keeps the best tiling so far", async ({ user }) => {
  await user.open("tile", { target: "301x301", pieces: "T", time: "1000" });
  await expect(user.view.getByText(/\d s$/)).toBeVisible();
  await expect(user.view.getByText(/2\.\d s$/)).toBeVisible();
  await user.button("Stop").click();
  await expect(user.figure("Errors")).toHaveText(/\d/);
});

test("bad input gets the library's message beside its field", async ({ user }) => {
  await user.open("tile", { pieces: "Q9" });
  await expect(user.field("Pieces")).toHaveAccessibleDescription(/Q9/);
});
