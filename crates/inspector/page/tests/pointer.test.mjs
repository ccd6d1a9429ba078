// What the mouse and the use key do in a small yard: a thin wall, a door in a hut, and someone beyond the wall.

import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, command, copyOf, pause, play, select, still, until } from "./harness.mjs";

function brush([a, b, c, d, e, f]) {
  const faces = [
    [a, e, f, d, e, f, d, b, f],
    [a, b, c, d, b, c, d, e, c],
    [a, e, f, a, b, f, a, b, c],
    [d, e, c, d, b, c, d, b, f],
    [d, e, f, a, e, f, a, e, c],
    [d, b, c, a, b, c, a, b, f],
  ];
  const corner = (face, first) => `( ${face.slice(first, first + 3).join(" ")} )`;
  return `{\n${faces.map((face) => `${[0, 3, 6].map((first) => corner(face, first)).join(" ")} wall 0 0 0 1 1\n`).join("")}}\n`;
}

function entity(keys, ...boxes) {
  const lines = Object.entries(keys).map(([key, value]) => `"${key}" "${value}"\n`);
  return `{\n${lines.join("")}${boxes.map(brush).join("")}}\n`;
}

/** The player starts at the origin, and the camera looks at them from the south-east. */
function yard(t, walls, ...entities) {
  const folder = copyOf(t, "outpost");
  rmSync(join(folder, "scenes"), { recursive: true });
  const world = entity({ classname: "worldspawn" }, [-900, -900, -16, 900, 900, 0], ...walls);
  const start = entity({ classname: "info_player_start", origin: "0 0 24" });
  writeFileSync(join(folder, "outpost.map"), [world, start, ...entities].join(""));
  return folder;
}

async function middle(page, share = 0.5) {
  const view = await page.locator(".view").boundingBox();
  return [view.x + view.width / 2, view.y + view.height * share];
}

/** How many pixels of the view pass a test of their red, green and blue. */
async function pixels(page, passes) {
  const bytes = (await still(page)).toString("base64");
  const rgba = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(
      new Blob([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))]),
    );
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    return [...pen.getImageData(image.width / 2 - 150, image.height / 2 - 150, 300, 300).data];
  }, bytes);
  return rgba.filter((red, index) => index % 4 === 0 && passes(red, rgba[index + 1], rgba[index + 2])).length;
}

test("a right click shoots though the mouse is moving", async (t) => {
  const page = await play(
    t,
    yard(t, [], entity({ classname: "npc_medic", targetname: "Ada", origin: "0 90 0" })),
  );
  await select(page, "Ada");
  await button(page, "Follow").click();
  await pause(page);
  await still(page);
  const [x, y] = await middle(page);
  await page.mouse.move(x, y);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(x + 30, y + 10, { steps: 3 });
  await page.mouse.up({ button: "right" });
  await page.keyboard.press("Period");
  await page.getByRole("button", { name: /hit for \d+ . by player/ }).waitFor();
});

test("a wall, whole or cut, is no place for a player or for a path", async (t) => {
  const page = await play(t, yard(t, [[-900, 40, 0, 900, 400, 600]]));
  const place = page.getByRole("region", { name: "Player" }).locator("code");
  await pause(page);
  const before = await place.innerText();
  for (const cut of ["Off", "On"]) {
    await button(page, cut).click();
    await still(page);
    for (const tool of ["Place the player", "Try a path"]) {
      await button(page, tool).click();
      await page.mouse.click(...(await middle(page, 0.3)));
      await page.getByText("That is not a floor.").waitFor();
      await button(page, "Try a path").click();
      for (const share of [0.6, 0.7]) await page.mouse.click(...(await middle(page, share)));
      await page.getByText(/A complete path/).waitFor();
    }
  }
  assert.equal(await place.innerText(), before);
  await button(page, "Place the player").click();
  await page.mouse.click(...(await middle(page, 0.7)));
  await until(
    () => place.innerText(),
    (now) => now !== before,
  );
});

test("the use key does not reach through a wall", async (t) => {
  const medic = (name, origin) => entity({ classname: "npc_medic", targetname: name, origin });
  const page = await play(
    t,
    yard(t, [[-300, 18, 0, 300, 22, 128]], medic("beyond", "0 42 0"), medic("beside", "0 -50 0")),
  );
  await page.keyboard.press("KeyE");
  await select(page, "beside");
  await page
    .getByLabel("Selected")
    .getByText(/has_leader|used/)
    .first()
    .waitFor();
  await command(page, "select beyond");
  await page.getByRole("heading", { name: "beyond" }).waitFor();
  assert.doesNotMatch(
    await page.getByRole("list", { name: "Decisions" }).innerText(),
    /has_leader|used|follow/,
  );
});

test("a door shows in the cut-away", async (t) => {
  const walls = [
    [-300, 60, 0, -40, 76, 200],
    [40, 60, 0, 300, 76, 200],
    [-40, 60, 140, 40, 76, 200],
  ];
  const page = await play(
    t,
    yard(t, walls, entity({ classname: "func_door", targetname: "gate" }, [-40, 64, 0, 40, 72, 140])),
  );
  await pause(page);
  await button(page, "On").click();
  await page.mouse.move(...(await middle(page)));
  await page.mouse.down();
  await page.mouse.move(...(await middle(page, 0.9)), { steps: 4 });
  await page.mouse.up();
  assert.ok(
    (await pixels(page, (red, green, blue) => red > 200 && green > 140 && green < 180 && blue < 100)) > 40,
  );
});

test("someone behind a building is hatched, and not drawn solid on its roof", async (t) => {
  const isGreen = (red, green, blue) => green > red + 30 && green > blue + 40;
  const soldier = entity({ classname: "npc_soldier", origin: "0 60 0", SleepState: 2 });
  const counts = [];
  for (const walls of [[], [[-400, -300, 150, 400, 300, 160]]]) {
    const page = await play(t, yard(t, walls, soldier));
    await pause(page);
    await button(page, "Off").click();
    counts.push(await pixels(page, isGreen));
    await page.close();
  }
  assert.ok(counts[1] > 0 && counts[1] < counts[0] * 0.8, String(counts));
});
