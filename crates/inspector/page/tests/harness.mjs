// Starts the program and a real browser. DENIZEN, CHROMIUM and FIREFOX can name them, and BROWSER_NAME=firefox picks that.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const root = fileURLToPath(new URL("../../../..", import.meta.url));
const program =
  process.env.DENIZEN ?? resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/denizen");
/** The hash of `body {}`. Playwright adds that style for a screenshot in Firefox, and the page's policy refuses it. */
const SCREENSHOT_STYLE = "sha256-YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA=";

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

const browser =
  process.env.BROWSER_NAME === "firefox"
    ? await firefox.launch({
        // An ordinary Firefox, driven by WebDriver BiDi. Playwright 1.65 sends a command that Debian's lacks.
        channel: "moz-firefox",
        executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
        headless: !process.env.DISPLAY,
      })
    : await chromium.launch({
        executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome"),
        args: ["--disable-quic", "--enable-unsafe-swiftshader"],
      });
// A hook that fails skips the rest of its test's hooks, and a server that was left running would hang the file.
const servers = [];
after(() => {
  for (const server of servers) server.kill("SIGKILL");
  return browser.close();
});

export function copyOf(t, example) {
  const folder = mkdtempSync(join(tmpdir(), "denizen "));
  cpSync(join(root, "examples", example), folder, { recursive: true });
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function edit(file, change) {
  writeFileSync(file, change(readFileSync(file, "utf8")));
}

/** The outpost with nobody in it but the pit drone, and a player who starts some way behind it. */
export function duel(t) {
  const folder = copyOf(t, "outpost");
  const withoutOthers = (map) => map.replace(/\{\s*"classname" "npc_[^}]*\}/g, "");
  edit(join(folder, "outpost.map"), (map) =>
    withoutOthers(map).replace(/("info_player_start"[^}]*"origin" )"[^"]*"/, '$1"-640 -480 24"'),
  );
  return folder;
}

export function denizen(...words) {
  const { status, stdout, stderr } = spawnSync(program, words, { encoding: "utf8" });
  // 1 is for a playtest that has findings.
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

async function serve(t, command, words) {
  const server = spawn(command, words, { stdio: ["ignore", "pipe", "ignore"] });
  servers.push(server);
  t.after(() => server.kill("SIGKILL"));
  const [line] = await once(createInterface(server.stdout), "line");
  const url = line.match(/http:[^"]*/)?.[0];
  assert.ok(url, line);
  return Object.assign(await open(t, url), { server });
}

/** Opens `denizen play`. */
export function play(t, ...words) {
  return serve(t, program, ["play", ...words, "--no-open", "--json"]);
}

/** Opens the inspector of a small game, which `cargo test` builds. */
export function attach(t, folder) {
  return serve(t, join(dirname(program), "examples/attached"), [folder]);
}

/** Fails the test if the page throws or fetches anything from elsewhere. */
export async function open(t, url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const mishaps = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => error.stack.includes(SCREENSHOT_STYLE) || mishaps.push(error.stack));
  page.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
  page.on(
    "request",
    (request) =>
      /^(blob|data):/.test(request.url()) || request.url().startsWith(url) || mishaps.push(request.url()),
  );
  t.after(async () => {
    await page.close();
    assert.deepEqual(mishaps, []);
  });
  await page.goto(url);
  await page.getByText(/NPCs · |[1-9] in view|\d\d in view/).waitFor();
  return page;
}

/** Waits until `read` gives something that passes, and returns that. */
export async function until(read, passes = Boolean) {
  const deadline = Date.now() + 60_000;
  for (;;) {
    const value = await read();
    if (passes(value)) return value;
    assert.ok(Date.now() < deadline, `${read} still gives ${value}`);
    await new Promise((wake) => setTimeout(wake, 50));
  }
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export async function tick(page) {
  return Number((await page.getByRole("timer").innerText()).match(/tick (\d+)/)[1]);
}

export async function pause(page) {
  await button(page, "Pause").click();
  await button(page, "Run").waitFor();
}

export async function command(page, ...lines) {
  await button(page, "Console").click();
  for (const line of lines) {
    await page.getByLabel("Command").fill(line);
    await page.keyboard.press("Enter");
  }
  await page.keyboard.press("Escape");
}

export async function select(page, name) {
  await page.getByLabel("Find an NPC").fill(name);
  await page.getByRole("region", { name: "NPCs" }).getByRole("button", { name }).first().click();
  await page.getByRole("heading", { name }).waitFor();
}

export function picture(page) {
  return page.locator(".view").screenshot();
}

/** A picture of the view once it has come to rest. */
export async function still(page) {
  let last = await picture(page);
  return until(async () => {
    const [before, now] = [last, await picture(page)];
    last = now;
    return now.equals(before) && now;
  });
}
