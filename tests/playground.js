// usage: node playground.js CHROMIUM URL FOLDER_FOR_SCREENSHOTS
"use strict";
const assert = require("node:assert/strict");
const { chromium } = require("playwright-core");

const [executablePath, url, folder] = process.argv.slice(2);
const [COLUMNS, ROWS] = [33, 23];
const [WALL, FLOOR, HERO] = ["86,96,121,255", "0,0,0,0", "92,200,255,255"];

async function tour(page) {
  const problem = () => page.locator("#problem").textContent();
  const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  const box = await page.locator("canvas").boundingBox();
  const moveTo = (x, y) => page.mouse.move(box.x + ((x - 0.5) / COLUMNS) * box.width, box.y + ((y - 0.5) / ROWS) * box.height);
  const expectColour = (x, y, colour) =>
    page.waitForFunction(
      ([across, down, wanted]) => {
        const canvas = document.querySelector("canvas");
        return `${canvas.getContext("2d").getImageData(across * canvas.width, down * canvas.height, 1, 1).data}` === wanted;
      },
      [(x - 0.7) / COLUMNS, (y - 0.7) / ROWS, colour],
    );
  async function drag(from, to) {
    await moveTo(...from);
    await page.mouse.down();
    await moveTo(...to);
    await page.mouse.up();
  }
  async function type(script) {
    await page.locator(".CodeMirror").click();
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText(script);
  }
  const expectProblem = (text) => page.locator("#problem", { hasText: text }).waitFor();

  for (const movement of ["cells", "free"]) {
    await page.selectOption("#movement", movement);
    for (const scene of await page.locator("#scene option").allTextContents()) {
      await page.selectOption("#scene", scene);
      await page.waitForTimeout(300);
      const before = await picture();
      await page.waitForTimeout(2000);
      assert.notEqual(await picture(), before, `${scene} stands still`);
      assert.equal(await problem(), "", scene);
      await page.screenshot({ path: `${folder}/playground-${scene.replace(" ", "-")}-${movement}.png` });
    }
  }

  // In the maze the hero stands in its corner.
  await type("return function(me) me:wait() end");
  await drag([32, 22], [16, 12]);
  await expectColour(16, 12, HERO);

  await page.selectOption("#scene", "companion");
  await drag([14, 18], [24, 18]);
  await expectColour(19, 18, WALL);
  await page.selectOption("#movement", "cells");
  await expectColour(19, 18, WALL);
  await drag([14, 18], [24, 18]);
  await expectColour(19, 18, FLOOR);

  await type('return function(me)\n  me.colour = "#00ff00"\n  me:place(22, 5)\nend');
  await expectColour(22, 5, "0,255,0,255");
  for (const [script, expected] of [
    ["return function(me)\n  me:wait(1\nend", "Line 3: ')' expected"],
    ["return function(me)\n\n\n  me:chase('<b>')\nend", /Line 4: .*<b>/],
    ["\nwhile true do end", "Line 2: this runs for too long"],
    ["return function()\n\n  repeat pcall(function() repeat until false end) until false\nend", "Line 3: this runs"],
    ["return 7", "must end with"],
  ]) {
    await type(script);
    await expectProblem(expected);
  }
  await page.selectOption("#scene", "guard");
  await page.locator("#problem").waitFor({ state: "hidden" });

  await page.setViewportSize({ width: 390, height: 844 });
  await page.waitForTimeout(1500);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "it is wider than a phone");
  await page.screenshot({ path: `${folder}/playground-phone.png` });
}

(async () => {
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(url);
    await page.locator("#scene option").first().waitFor({ state: "attached" });
    await tour(page).finally(() => assert.deepEqual(errors, []));
  } finally {
    await browser.close();
  }
})();
