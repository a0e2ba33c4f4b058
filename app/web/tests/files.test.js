// Maps, replays and packs in a browser's storage.

import assert from "node:assert/strict";
import { mkdir, readFile, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { bankshot, scratchFolder } from "./support/programs.js";
import { DESKTOP, Tab, player } from "./support/tab.js";
import { until } from "./support/waiting.js";

const RELEASE_0_1 = fileURLToPath(new URL("../../fixtures/0.1", import.meta.url));

test("a map is drawn, kept over a reload, played, downloaded and uploaded", async (t) => {
  const tab = await Tab.open(t, player("Webb"), DESKTOP);
  await tab.visit();
  await tab.choose("Map editor", "New map", "Wall");
  await tab.page.mouse.move(420, 250);
  await tab.page.mouse.down();
  await tab.frames(3);
  await tab.page.mouse.move(560, 290, { steps: 3 });
  await tab.frames(3);
  await tab.page.mouse.up();
  await tab.frames(3);

  await tab.reload();
  await tab.choose("Map editor", "My map", "Save");
  const text = await tab.stored("packs/my-maps/maps/my-map.toml");
  assert.match(text, /\[\[walls]]/);
  await tab.screenshot("editor");
  await tab.press("F9");
  await tab.report.line({ phase: "play" });
  await tab.press("F9");
  await tab.choose("Download");
  const { path, bytes } = await tab.downloaded(/^my-map\.toml$/);
  assert.equal(String(bytes), text);
  assert.deepEqual(await (await bankshot(t, ["check", path])).exit, [0, null]);

  await tab.visit("practice", "map=my-map", "duration=1");
  assert.equal((await tab.report.line({ event: "result" })).map, "my-map");

  await tab.visit();
  await tab.choose("Map editor");
  const legacy = join(await scratchFolder(t), "dvor.toml");
  await writeFile(legacy, Buffer.from('name = "\xc4\xe2\xee\xf0"', "latin1"));
  await tab.upload("Upload", legacy);
  await tab.see(/dvor.toml.*UTF-8/i);
  await tab.upload("Upload", path);
  await tab.see("my-map-2.toml");
});

test("a desktop's replay is uploaded and plays, and the browser's own is kept and downloaded", async (t) => {
  const tab = await Tab.open(t, player("Webb"), DESKTOP);
  const folder = await scratchFolder(t);
  await (await bankshot(t, ["simulate", "--duration=20", "--map=pinwheel", "--record", folder])).exit;
  const [name] = await readdir(folder);
  await tab.visit("practice", "duration=2", "map=foundry");
  await tab.report.line({ event: "result" });
  await sleep(1500);
  await tab.choose("Leave");
  await tab.visit();
  await tab.choose("Replays");
  await tab.see(/on Foundry/);
  await tab.choose("Download");
  const own = await tab.downloaded(/foundry\.bankshot$/);
  const retold = await bankshot(t, ["replay", own.path, "--headless"]);
  assert.equal((await retold.line({ event: "result" })).map, "foundry");

  await tab.upload("Upload", join(RELEASE_0_1, "settings.toml"));
  await tab.see(/not a Bankshot replay/);
  await tab.upload("Upload", join(folder, name));
  await tab.see(/^0:0[3-9] \//);
  await tab.screenshot("replay");
  await tab.choose("Start clip");
  await sleep(700);
  await tab.choose("Save clip");
  assert.equal(String((await tab.downloaded(/\.gif$/)).bytes.subarray(0, 6)), "GIF89a");

  await tab.reload();
  await tab.choose("Replays");
  await tab.screenshot("replays");
  await tab.choose(/on Pinwheel/);
  await tab.see("Pause");
});

test("a pack comes in as a folder and as a zip, plays, goes out and is removed", async (t) => {
  const tab = await Tab.open(t, player("Webb"), DESKTOP);
  const pack = join(await scratchFolder(t), "garden");
  await mkdir(join(pack, "maps"), { recursive: true });
  await writeFile(join(pack, "maps/yard.toml"), await readFile(join(RELEASE_0_1, "map.toml")));
  await writeFile(join(pack, "maps/broken.toml"), "size = [24, ");
  await tab.visit();
  await tab.choose("Packs");
  await tab.upload("Upload a folder", pack);
  await tab.see(/not added: .*broken.toml/);
  await writeFile(join(pack, "maps/broken.toml"), await readFile(join(RELEASE_0_1, "map.toml")));
  await tab.upload("Upload a folder", pack);
  await tab.see("2 files");
  await tab.screenshot("packs");
  await tab.choose("Download");
  const zip = await tab.downloaded(/^garden\.zip$/);
  const download = await tab.see("Download");
  await tab.pressAt({ x: download.x + 88, y: download.y });
  await tab.choose("Remove");
  assert.equal(await tab.stored("packs/garden/maps/yard.toml"), "");

  await writeFile(join(pack, "notes.txt"), "hello");
  await tab.upload("Upload a zip", join(pack, "notes.txt"));
  await tab.see(/not added: it is not a zip/);
  await tab.upload("Upload a zip", zip.path);
  await tab.see("2 files");
  await tab.visit("practice", "map=yard", "duration=1");
  assert.equal((await tab.report.line({ event: "result" })).map, "yard");
});

test("a sound is made in the studio, and kept over a reload", async (t) => {
  const tab = await Tab.open(t, player("Webb"), DESKTOP);
  await tab.visit();
  await tab.choose("Sound studio", "New", "Laser", "Mutate", "Save");
  await tab.see(/LUFS/);
  await tab.screenshot("studio");
  await tab.reload();
  assert.match(await tab.stored("packs/studio/sounds/my-laser.toml"), /^# A laser/);
  await tab.choose("Sound studio");
  await tab.see("my-laser");
});

test("a map's link opens it, and Keep saves it", async (t) => {
  const { code } = await (await bankshot(t, ["share", join(RELEASE_0_1, "map.toml")])).line({ event: "share" });
  const tab = await Tab.open(t, player("Webb"), DESKTOP);
  await tab.visit(code);
  await tab.choose("Keep");
  await tab.screenshot("kept");
  assert.match(await tab.stored("packs/kept/maps/map.toml"), /spawns/);
});

test("what release 0.1 kept in a browser opens whole", async (t) => {
  const read = (/** @type {string} */ name) => readFile(join(RELEASE_0_1, name), "utf8");
  const files = {
    "settings.toml": await read("settings.toml"),
    "best-scores.toml": await read("best-scores.toml"),
    "packs/my-palettes/palettes/lime.toml": 'name = "Lime"\ncolor = "#00ff00"\naccent = "#00ff00"',
  };
  const tab = await Tab.open(t, files, DESKTOP);
  await tab.visit("quality=low");
  await tab.see(/name = "(.*)"/.exec(files["settings.toml"])?.[1] ?? "a name");
  await until("the packs", async () => /Packs|Paquetes/.test(await tab.words()));
  await tab.screenshot("stored-by-0.1");
  await tab.choose(/^(Packs|Paquetes)$/);
  await tab.see("my-palettes");
  assert.deepEqual(tab.notes, []);
  for (const [path, text] of Object.entries(files)) assert.equal(await tab.stored(path), text);
});
