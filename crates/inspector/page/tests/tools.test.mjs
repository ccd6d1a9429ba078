// The page's other tools, each as its user meets it.

import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  command,
  copyOf,
  denizen,
  duel,
  edit,
  pause,
  picture,
  play,
  select,
  still,
  tick,
  until,
} from "./harness.mjs";

async function changes(page, act) {
  const before = await still(page);
  await act();
  await until(async () => !(await picture(page)).equals(before));
}

test("overlays, the cut-away, the path tool and the map's own edits show in the view", async (t) => {
  const folder = duel(t);
  const page = await play(t, folder);
  await pause(page);
  await changes(page, () => page.getByLabel("Navmesh and links").click());
  await changes(page, () => page.getByLabel("Sight cones").click());
  await changes(page, () => button(page, "On").click());
  await button(page, "Try a path").click();
  const view = await page.locator(".view").boundingBox();
  for (const share of [0.5, 0.4])
    await page.mouse.click(view.x + view.width / 2, view.y + view.height * share);
  await page.getByText(/A complete path of \d+\.\d units/).waitFor();
  const another = '{\n"classname" "npc_melon"\n"targetname" "newcomer"\n"origin" "0 0 0"\n}\n';
  edit(join(folder, "outpost.map"), (map) => map + another);
  await button(page, "newcomer none").or(button(page, "newcomer idle")).waitFor();
});

test("the player shoots, uses things, and is unseen while observing", async (t) => {
  const page = await play(t, duel(t));
  const npc = page.getByLabel("Selected");
  await command(page, "npc remove drone", "npc add medic at -640,-430,0 named Ada", "npc hold Ada");
  await select(page, "Ada");
  await button(page, "Follow").click();
  const view = await page.locator(".view").boundingBox();
  await command(page, "npc release Ada");
  await page.keyboard.press("KeyE");
  await npc
    .getByText(/has_leader|used/)
    .first()
    .waitFor();
  await pause(page);
  await still(page);
  await page.mouse.click(view.x + view.width / 2, view.y + view.height / 2, { button: "right" });
  await npc.getByRole("button", { name: /hit for \d+ . by player/ }).waitFor();
  await button(page, "Run").click();
  await button(page, "Observe").click();
  await command(page, "npc add pit_drone at -640,-300,0 named spitter");
  await select(page, "spitter");
  await npc.getByText("Does not see player: they are hidden from everyone").waitFor();
});

test("names stay text", async (t) => {
  const [folder, name] = [duel(t), "<img src=x onerror=alert(1)>"];
  edit(join(folder, "outpost.map"), (map) => map.replace('"targetname" "drone"', `"targetname" "${name}"`));
  const page = await play(t, folder);
  await select(page, name);
  await command(page, "list npcs");
  await button(page, "Console").click();
  await page.getByRole("log").getByText(name).waitFor();
  assert.equal(await page.locator("img").count(), 0);
});

test("a kind's glTF model is fetched and drawn", async (t) => {
  const folder = duel(t);
  const numbers = Buffer.from(new Float32Array([-2, 0, 0, 2, 0, 0, 0, 4, 0, 0, 1, 0, 0, 0, 0, 1, 0]).buffer);
  const accessor = (byteOffset, count, type, more) => ({
    bufferView: 0,
    componentType: 5126,
    byteOffset,
    count,
    type,
    ...more,
  });
  const model = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ name: "sail", mesh: 0 }],
    materials: [{ doubleSided: true }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    animations: [
      {
        name: "Idle",
        samplers: [{ input: 1, output: 2 }],
        channels: [{ sampler: 0, target: { node: 0, path: "translation" } }],
      },
    ],
    buffers: [{ byteLength: numbers.length, uri: "a%20sail.bin" }],
    bufferViews: [{ buffer: 0, byteLength: numbers.length }],
    accessors: [
      accessor(0, 3, "VEC3", { min: [-2, 0, 0], max: [2, 4, 0] }),
      accessor(36, 2, "SCALAR", { min: [0], max: [1] }),
      accessor(44, 2, "VEC3"),
    ],
  };
  writeFileSync(join(folder, "a sail.bin"), numbers);
  writeFileSync(join(folder, "sail.gltf"), JSON.stringify(model));
  writeFileSync(join(folder, "npcs/sail.luau"), 'return npc "sail" { model = "sail.gltf" }');
  const page = await play(t, folder);
  const fetched = page.waitForResponse(/files\/a%20sail\.bin$/);
  await command(page, "npc add sail at -640,-400,0");
  assert.equal((await fetched).status(), 200);
  await pause(page);
  await changes(page, () => command(page, "step 10"));
  assert.equal(await page.locator(".error").count(), 0);

  // The same clip as its death, in a kind that is told nothing of dying and is a third of its model's height.
  model.animations[0].name = "Death";
  writeFileSync(join(folder, "sail.gltf"), JSON.stringify(model));
  writeFileSync(
    join(folder, "npcs/sail.luau"),
    'return npc "sail" { model = "sail.gltf", body = { height = 1.3 } }',
  );
  await page.getByText(/Notes on the project/).click();
  await page.getByText(/its model is 4\.\d+ m high, and its body 1\.30 m/).waitFor();
  await command(page, "kill", "step 3");
  await page.getByRole("region", { name: "Now" }).getByText("collapse").waitFor();
});

test("a recording opens alone, and with its project shows graphs", async (t) => {
  const folder = copyOf(t, "outpost");
  const file = join(folder, "skirmish.rec");
  denizen("run", folder, "--seconds", "12", "--record", file);
  for (const more of [[], ["--project", folder]]) {
    const page = await play(t, file, ...more);
    await page.getByLabel("Timeline").fill("100");
    await select(page, "drone");
    await page
      .getByRole("button", { name: /range_attack1 . can_range1/ })
      .first()
      .waitFor();
    assert.equal(await page.getByRole("list", { name: "Graph" }).count(), more.length / 2);
    await page.keyboard.press("Period");
    await until(
      () => tick(page),
      (now) => now === 101,
    );
    await page.close();
  }
});

test("of 10,000 NPCs, only those in view are sent, and one can be looked into", async (t) => {
  const folder = copyOf(t, "outpost");
  writeFileSync(
    join(folder, "field.obj"),
    "v -200 0 -200\nv -200 0 200\nv 200 0 200\nv 200 0 -200\nf 1 2 3 4\n",
  );
  writeFileSync(join(folder, "denizen.toml"), 'level = "field.obj"\n');
  rmSync(join(folder, "scenes"), { recursive: true });
  const page = await play(t, folder);
  await command(page, "npc add pit_drone 10000");
  const counted = page.getByText(/^10,000 NPCs · [1-9]\d{0,2} in view$/);
  await counted.waitFor();
  await select(page, "pit_drone");
  await page.locator("[aria-current]").waitFor();
  await page.locator(".view").hover();
  for (let turns = 0; turns < 4; turns++) await page.mouse.wheel(0, 700);
  await page.getByText("10,000 in view").waitFor();
  const before = await tick(page);
  await until(
    () => tick(page),
    (now) => now > before + 10,
  );
});
