// A designer's round, by keyboard and mouse.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { button, command, duel, edit, pause, play, select, tick, until } from "./harness.mjs";

test("a designer fights the pit drone, asks why, rewinds and edits it", async (t) => {
  const folder = duel(t);
  const page = await play(t, folder);
  const [player, selected] = [page.getByRole("region", { name: "Player" }), page.getByLabel("Selected")];
  const health = async () => Number(await player.locator("b").innerText());
  const north = async () => Number((await player.locator("code").innerText()).split(",")[1]);
  const decisions = page.getByRole("list", { name: "Decisions" });

  await t.test("it does not see a player who is behind it, and says so", async () => {
    await command(page, "set player full_health 5000");
    await select(page, "drone");
    await selected.getByText(/Does not see player: they are \d+ degrees from ahead/).waitFor();
    await button(page, "Deselect").click();
  });

  await t.test("the player walks up to it, makes a noise and is shot", async () => {
    // Time passes only by steps here, so that a slow browser walks no further than a quick one.
    await pause(page);
    await page.keyboard.down("KeyW");
    while ((await north()) < -420) {
      const before = await north();
      await page.keyboard.press("Period");
      await page.keyboard.press("Period");
      await until(north, (now) => now > before);
    }
    await page.keyboard.up("KeyW");
    await page.keyboard.press("KeyQ");
    await page.keyboard.press("KeyP");
    await until(health, (now) => now < 5000 && (5000 - now) % 12 === 0);
  });

  await t.test("a breakpoint stops at its reload, and a click on it says why", async () => {
    await page.getByLabel("Name to break on").fill("reload");
    await page.keyboard.press("Enter");
    await page.getByText("Stopped: drone schedule reload").waitFor();
    await button(page, "Remove the breakpoint on reload").click();
    // The camera has gone to it. It is let go, and then picked with the mouse.
    const view = await page.locator(".view").boundingBox();
    const isUnderPointer = () =>
      page
        .locator(".view canvas")
        .last()
        .evaluate((canvas) => canvas.style.cursor === "pointer");
    await page.keyboard.press("KeyV");
    await select(page, "drone");
    await page.mouse.move(view.x + view.width / 2, view.y + view.height / 2);
    await until(isUnderPointer);
    await page.keyboard.press("Escape");
    await page.getByText("Click an NPC").waitFor();
    await page.mouse.down();
    await page.mouse.up();
    await page.getByRole("heading", { name: "drone" }).waitFor();
    await page.keyboard.press("KeyV");

    assert.match(await decisions.innerText(), /reload\s+not spikes and enemy_beyond/);
    const graph = page.getByRole("list", { name: "Graph" });
    assert.match(
      await graph
        .getByRole("button", { name: /can_range1/ })
        .first()
        .innerText(),
      /was false/,
    );
    assert.match(await graph.locator("[aria-current]").innerText(), /reload/);
    await button(page, "What it knows").click();
    assert.match(await page.getByRole("region", { name: "Variables" }).innerText(), /spikes\s+0/);
    assert.match(await page.getByRole("region", { name: "Enemies" }).innerText(), /player \(its enemy\)/);
  });

  const reloadedOn = await tick(page);
  await t.test("rewinding gives it its spikes back", async () => {
    await decisions.getByRole("button", { name: "wake_angry" }).last().click();
    await page.getByText(/in the past/).waitFor();
    await page.getByRole("region", { name: "Variables" }).getByText("6", { exact: true }).waitFor();
    assert.ok((await tick(page)) < reloadedOn - 100);
    assert.equal(await health(), 5000);
  });

  const file = join(folder, "npcs/pit_drone.luau");
  await t.test("a mistake in its file is shown with its line, until it is mended", async () => {
    edit(file, (text) => text.replace('otherwise "chase_enemy"', 'otherwise "chace_enemy"'));
    const alert = page.getByRole("alert");
    assert.match(
      await alert.innerText(),
      /pit_drone\.luau:\d+ no task `chace_enemy`; did you mean `chase_enemy`/,
    );
    edit(file, (text) => text.replace("chace_enemy", "chase_enemy").replace("normal = 12", "normal = 1000"));
    await alert.waitFor({ state: "detached" });
  });

  await t.test("the same fight, resumed, goes by the new file", async () => {
    await button(page, "Resume from here").click();
    const left = await until(health, (now) => now < 5000);
    assert.equal(left % 1000, 0);
  });
});
