// Two browsers play each other through the real server, which also serves the page.

import { expect, Player, SMALL_SCREEN, test } from "./player.js";
import { Server } from "./server.js";

test.use({ ...SMALL_SCREEN, permissions: ["clipboard-read", "clipboard-write"] });

const server = new Server();
test.beforeAll(() => server.start());
test.afterAll(() => server.remove());

/**
 * Shoots so softly that no ball is hit, and the turn passes.
 * @param {Player} player
 */
async function miss(player) {
  await player.settle();
  await player.page.mouse.move(120, 260);
  await player.page.mouse.wheel(0, 5000);
  await player.press("Enter");
}

/** @param {Player} player */
async function replays(player) {
  return Object.keys(await player.files()).filter((path) => path.includes("/replays/"));
}

test("two browsers play through a reload, a lost network and a crash of the server", async ({
  page,
  browser,
}) => {
  const host = new Player(page, server.address);
  const guest = new Player(await browser.newPage(), server.address);

  await test.step("the invitation seats the guest, and leaves the address bar", async () => {
    await host.open();
    await host.press("Escape");
    await host.tap("dialog-menu", "online", "online-create", "online-copy");
    const readLink = () => page.evaluate("navigator.clipboard.readText()");
    await expect.poll(readLink).toContain(`${server.address}#join.`);
    await guest.open(String(await readLink()));
    await expect(guest.announcement).toContainText("Friend to play");
    await expect(guest.page).toHaveURL(server.address);
    await expect(host.announcement).toContainText("Friend has joined");
  });

  await test.step("a shot passes the turn, and a reload comes back to the same seat", async () => {
    await miss(host);
    await expect(guest.announcement).toContainText("Your turn");
    await guest.page.evaluate("navigator.serviceWorker.ready");
    await guest.settle();
    await guest.reload();
    await expect(guest.announcement).toContainText("Your turn");
  });

  await test.step("the service worker keeps the server's policy and routes", async () => {
    const answer = await page.context().newPage();
    const health = await answer.goto(`${server.address}health`);
    expect(health?.headers()["content-type"]).not.toContain("html");
    const policy = "fetch('/').then((it) => it.headers.get('content-security-policy'))";
    expect(await guest.page.evaluate(policy)).toContain("default-src");
    await answer.close();
  });

  await test.step("a shot made while the server is down is played when it is back", async () => {
    await server.kill();
    await expect(guest.announcement).toContainText("cannot be reached");
    await guest.page.context().setOffline(true);
    await miss(guest);
    await expect(guest.announcement).toContainText("Your move is sent as soon as");
    await server.start();
    await guest.page.context().setOffline(false);
    await expect(host.announcement).toContainText("Your turn");
    await expect(guest.announcement).toContainText("Friend to play");
  });

  await test.step("a conceded game is in both libraries", async () => {
    await guest.tap("dialog-menu", "referee", "concede-second", "concede-yes");
    await expect(host.announcement).toContainText("You won");
    for (const player of [host, guest]) {
      await expect.poll(() => replays(player)).toHaveLength(1);
      expect(player.errors).toEqual([]);
    }
  });
  await guest.page.context().close();
});
