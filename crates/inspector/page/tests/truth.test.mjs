// The page shows the server's state, and says when it cannot.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  attach,
  button,
  command,
  copyOf,
  denizen,
  duel,
  edit,
  open,
  pause,
  play,
  select,
  tick,
  until,
} from "./harness.mjs";

const pressed = (page, name) => page.getByRole("button", { name, exact: true, pressed: true });

async function seek(page, to) {
  await page.getByLabel("Timeline").fill(String(to));
  await until(
    () => tick(page),
    (now) => now === to,
  );
}

async function addBreakpoint(page, sort, name) {
  await page.getByLabel("Sort of breakpoint").selectOption(sort);
  await page.getByLabel("Name to break on").fill(name);
  await page.keyboard.press("Enter");
}

test("a second tab shows the same mode as the first, and a reload loses nothing", async (t) => {
  const page = await play(t, duel(t));
  await button(page, "Observe").click();
  await pressed(page, "Observe").waitFor();
  const second = await open(t, page.url());
  await pressed(second, "Observe").waitFor();
  await second.getByText("unseen", { exact: true }).waitFor();
  await button(second, "Play").click();
  await pressed(page, "Play").waitFor();
  await second.close();

  await button(page, "Observe").click();
  await until(
    () => tick(page),
    (now) => now > 20,
  );
  await page.getByLabel("Speed").selectOption("0.25");
  await addBreakpoint(page, "state", "combat");
  await select(page, "drone");
  await seek(page, 7);
  await page.reload();
  for (const kept of [
    pressed(page, "Observe"),
    button(page, "Run"),
    button(page, "Remove the breakpoint on combat"),
  ])
    await kept.waitFor();
  await page.getByRole("heading", { name: "drone" }).waitFor();
  assert.deepEqual([await tick(page), await page.getByLabel("Speed").inputValue()], [7, "0.25"]);
});

test("a server that hangs is said to", { skip: process.platform === "win32" }, async (t) => {
  const page = await play(t, duel(t));
  page.server.kill("SIGSTOP");
  await page.getByText(/has not answered for \d+ s/).waitFor();
  page.server.kill("SIGCONT");
  await page.getByText(/has not answered/).waitFor({ state: "detached" });
});

test("a recording shows what was recorded, whatever the project now does", async (t) => {
  const folder = copyOf(t, "outpost");
  const file = join(folder, "skirmish.rec");
  writeFileSync(join(folder, "hit.txt"), "at 2 damage drone 30");
  denizen("run", folder, "--seconds", "8", "--script", join(folder, "hit.txt"), "--record", file);
  const healthAt = async (page, moment) => {
    await seek(page, moment);
    await select(page, "drone");
    return (
      await page
        .getByLabel("Selected")
        .getByText(/^\d+ \/ \d+$/)
        .innerText()
    ).trim();
  };
  const faithful = await play(t, file, "--project", folder);
  const recorded = await healthAt(faithful, 100);
  assert.equal(await faithful.getByText(/departs/).count(), 0);
  await faithful.close();

  edit(join(folder, "npcs/pit_drone.luau"), (text) =>
    text.replace("vars = {", "damage_scales = { generic = 2 }, vars = {"),
  );
  const edited = await play(t, file, "--project", folder);
  await edited.getByText(/departs from the recording at tick 60 /).waitFor();
  assert.equal(await healthAt(edited, 100), recorded);
  await edited.getByText(/This is what was recorded/).waitFor();
  await seek(edited, 30);
  await edited.getByRole("list", { name: "Graph" }).waitFor();
  await edited.close();

  const other = await play(t, file, "--project", copyOf(t, "warcamp"));
  await other.getByText(/level is not the one that was recorded/).waitFor();
  assert.equal(await healthAt(other, 100), recorded);
});

test("a recording stops at its end, and resuming does not hide the player", async (t) => {
  const folder = duel(t);
  denizen("run", folder, "--seconds", "2", "--record", join(folder, "a.rec"));
  const page = await play(t, join(folder, "a.rec"), "--project", folder);
  await button(page, "Run").click();
  await page.getByText("The recording ends here").waitFor();
  await button(page, "Run").waitFor();
  assert.equal(await tick(page), 60);
  await button(page, "Resume from here").click();
  await pressed(page, "Play").waitFor();
  await select(page, "drone");
  await page.getByText(/Does not see player: they are \d+ degrees from ahead/).waitFor();
});

test("the console selects, answers, keeps the keyboard and forgets an abandoned future", async (t) => {
  const page = await play(t, duel(t));
  const [log, selected] = [page.getByRole("log"), page.getByLabel("Selected")];
  await pause(page);
  await select(page, "drone");
  await command(page, "npc add medic at -640,-430,0 named Ada", "s health 7");
  await page.getByRole("heading", { name: "Ada" }).waitFor();
  await selected.getByText(/^7 \//).waitFor();
  await command(page, "select drone", "step 5");
  await page.getByRole("heading", { name: "drone" }).waitFor();

  await page.keyboard.press("Backquote");
  await log.getByText("done", { exact: true }).waitFor();
  await log.getByText(/running to tick \d+/).waitFor();
  await page.keyboard.type("nonsense\n");
  await log.getByText(/no command/).waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Backquote");
  await page.getByLabel("Command").waitFor();
  await page.keyboard.type("at 1 kill drone\n");
  await log.getByText("queued", { exact: true }).waitFor();
  await page.keyboard.press("Escape");

  const given = await tick(page);
  await seek(page, given - 2);
  await button(page, "Resume from here").click();
  await until(
    () => tick(page),
    (now) => now > given + 50,
  );
  assert.doesNotMatch(await selected.innerText(), /\b0 \/ \d+/);
});

test("the list of NPCs says what it leaves out, finds its labels and tells namesakes apart", async (t) => {
  const page = await play(t, duel(t));
  const list = page.getByRole("region", { name: "NPCs" });
  await pause(page);
  await command(page, "npc add melon 2 named twin", "npc add melon 120");
  await list.getByText("and 23 more").waitFor();
  assert.deepEqual(await list.getByText(/^twin/).allInnerTexts(), ["twin #3", "twin #4"]);
  await page.getByLabel("Find an NPC").fill("melon #120");
  await until(
    () => list.getByRole("button").count(),
    (count) => count === 1,
  );
});

test("the panel's words agree with its conditions, give real reasons, and tell of sleep", async (t) => {
  const page = await play(t, duel(t));
  const now = page.getByRole("region", { name: "Now" });
  await command(page, "set player full_health 5000", "npc add pit_drone at -700,-480,0 named spitter");
  await now.getByText("Sees player").waitFor();
  await pause(page);
  await button(page, "Observe").click();
  await now.getByText(/Saw player when it last looked.*hidden from everyone/).waitFor();
  await button(page, "Run").click();
  await page
    .getByRole("list", { name: "Decisions" })
    .getByText(/none of these held: /)
    .first()
    .waitFor();
  assert.doesNotMatch(await page.getByRole("list", { name: "Decisions" }).innerText(), /otherwise/);
  await command(page, "sleep");
  await now.getByText(/Asleep until .*it is sent Wake/).waitFor();
});

test("breakpoints refuse slips, keep their sort, and all that fire are named", async (t) => {
  const page = await play(t, duel(t));
  await addBreakpoint(page, "state", "combt");
  await page.getByRole("alert").getByText("did you mean `combat`").waitFor();
  assert.equal(await page.getByLabel("Sort of breakpoint").inputValue(), "state");
  for (const [sort, name] of [
    ["state", "combat"],
    ["schedule", "wake_angry"],
  ]) {
    await addBreakpoint(page, sort, name);
    await button(page, `Remove the breakpoint on ${name}`).waitFor();
  }
  assert.equal(await button(page, "Remove the breakpoint on combt").count(), 0);
  await command(page, "npc add pit_drone at -700,-480,0 named spitter");
  await page.getByText("Stopped: spitter state combat").waitFor();
  await page.getByText("Stopped: spitter schedule wake_angry").waitFor();
});

test("a breakpoint stops the console's run on its own tick", async (t) => {
  const page = await play(t, duel(t));
  await pause(page);
  await addBreakpoint(page, "state", "combat");
  const before = await tick(page);
  await command(page, "damage drone 1 by player", "run 5");
  await page.getByText("Stopped: drone state combat").waitFor();
  assert.ok((await tick(page)) <= before + 2);
});

test("the level starts afresh, overlays have a key, and help is always at hand", async (t) => {
  const page = await play(t, duel(t));
  await command(page, "npc remove drone", "at 2 npc add melon named late");
  await page.getByText(/^0 NPCs/).waitFor();
  await button(page, "Start afresh").click();
  await select(page, "drone");
  await page.getByLabel("Navmesh and links").click();
  await page.getByRole("region", { name: "Overlays" }).getByText("authored link").waitFor();
  await button(page, "Help").click();
  await page.getByRole("dialog", { name: "Help" }).getByText("Shoot at the pointer").waitFor();
  await until(
    () => tick(page),
    (now) => now > 120,
  );
  await page.getByText(/^1 NPCs/).waitFor();
});

test("a playtest's findings are listed, and a click goes to the moment", async (t) => {
  const folder = duel(t);
  writeFileSync(
    join(folder, "npcs/pit_drone.luau"),
    'return npc "statue" { extends = "monster", classname = "monster_pitdrone", engage = idle }',
  );
  const page = await play(t, folder);
  const told = denizen("playtest", folder, "--seeds", "1", "--seconds", "20", "--style", "stand", "--json");
  const finding = JSON.parse(told).findings.find(({ sort }) => sort === "idle_under_fire");
  await page
    .getByRole("region", { name: "Playtest findings" })
    .getByRole("button", { name: /idle_under_fire drone/ })
    .click();
  await page.getByRole("heading", { name: "drone" }).waitFor();
  await page.getByText(/before the recording ends/).waitFor();
  assert.equal(await tick(page), Math.round(finding.time * 30));
  await page.getByRole("list", { name: "Graph" }).waitFor();
});

test("attached to a game, the page pauses it, survives a reload, and lets go when it is closed", async (t) => {
  const page = await attach(t, duel(t));
  assert.deepEqual([await button(page, "Start afresh").count(), await button(page, "Play").count()], [0, 0]);
  await select(page, "drone");
  await page.getByRole("list", { name: "Graph" }).waitFor();
  await pause(page);
  const [paused, url] = [await tick(page), page.url()];
  await page.reload();
  await page.getByRole("heading", { name: "drone" }).waitFor();
  assert.equal(await tick(page), paused);
  await page.close();
  await new Promise((wake) => setTimeout(wake, 6500));
  const later = await open(t, url);
  await until(
    () => tick(later),
    (now) => now > paused,
  );
});
