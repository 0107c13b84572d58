// From a photo to the shot, on a phone. `table.jpg` is a 9-ball position that the game has drawn.

import { readFileSync } from "node:fs";

import { inProject } from "./host.js";
import { expect, test } from "./player.js";

const SECRET = "37.5665N 126.9780E";

/** The picture as a phone's camera would give it, with a place in its EXIF data. */
function photo() {
  const jpeg = readFileSync(inProject("crates/web/tests/table.jpg"));
  const exif = Buffer.from(`Exif\0\0II*\0\x08\0\0\0\0\0\0\0\0\0${SECRET}`, "latin1");
  const header = Buffer.from([0xff, 0xe1, 0, exif.length + 2]);
  const buffer = Buffer.concat([jpeg.subarray(0, 2), header, exif, jpeg.subarray(2)]);
  return { name: "image.jpg", mimeType: "image/jpeg", buffer };
}

test("a photo from the camera gets the coach's answer, and stays on the phone", async ({
  player,
  page,
  context,
  host,
}) => {
  /** @type {string[]} */
  const strayRequests = [];
  context.on("request", (request) => {
    const name = request.url().slice(host.address.length);
    const isPartOfSite = request.method() === "GET" && (name === "" || host.files.has(name));
    if (!isPartOfSite) strayRequests.push(request.url());
  });
  await player.open();
  await player.tap("welcome-skip", "dialog-menu", "dialog-photo", "kind-9-ball");

  await test.step("a pasted HEIC file is refused, with what to do", async () => {
    await page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File(["\0\0\0\x18ftypheic\0\0\0\0mif1heic"], "IMG_1.HEIC"));
      document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    });
    await expect(player.announcement).toContainText("Export it as a JPEG");
  });

  await test.step("a tap opens the camera, and the balls are found", async () => {
    const choosing = page.waitForEvent("filechooser");
    await player.tap("photo-take");
    const chooser = await choosing;
    expect(await chooser.element().getAttribute("capture")).toBe("environment");
    await chooser.setFiles(photo());
    await player.find("photo-ball-1");
  });

  await test.step("the photo is still shown after the graphics device is lost", async () => {
    await player.expectRecoveryFrom(
      'getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()',
    );
  });

  await test.step("the answer is drawn on it, and goes to the practice table", async () => {
    await player.tap("photo-show");
    await player.find("photo-ghost-ball");
    await expect(player.announcement).toContainText("1-ball");
    await player.tap("photo-play");
    await expect.poll(() => player.plays("practice")).toBe(0);
  });

  const stored = Object.values(await player.files()).join("");
  expect(stored).not.toContain(SECRET);
  expect(stored.length).toBeLessThan(photo().buffer.length / 4);
  expect(strayRequests).toEqual([]);
});
