// Hand-written galleries of flat-coloured cards, so that a pixel says which card is there.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before } from 'node:test';
import axe from 'axe-core';
import { launch, screenshot, serve } from '../../support/browser.js';
import { encodePng, pixel } from '../../support/picture.js';
import { folder, scrim } from '../../support/scrim.js';

export const WIDTH = 480;
export const HEIGHT = 360;
export const [X, Y] = [WIDTH / 2, HEIGHT / 2];
export const MOVING = { reducedMotion: 'no-preference' };
const COLORS = {
  red: [255, 0, 0], green: [0, 255, 0], blue: [0, 0, 255],
  yellow: [255, 255, 0], cyan: [0, 255, 255], magenta: [255, 0, 255],
};
export const NAMES = Object.keys(COLORS);

export const flatPng = (name, width = 48, height = 36) => encodePng({
  width, height, data: Buffer.alloc(width * height * 4, Buffer.from([...COLORS[name], 255])),
});

export const card = (name, source = `${name}.png`, link = `#${name}`) =>
  `<li><a href="${link}"><figure>
  <img src="${source}" alt="" width="48" height="36" loading="lazy">
  <figcaption>${name}</figcaption></figure></a></li>`;

/** Cards that link to their own pictures, and so open the lightbox. */
export const PHOTOS = NAMES.map((name) => card(name, `${name}.png`, `${name}.png`));

export const gallery = (attributes = '', cards = NAMES.map((name) => card(name))) =>
  `<scrim-gallery ${attributes}><ul>${cards.join('')}</ul></scrim-gallery>`;

/** The name of the card that a pixel shows, however darkened, if it shows one. */
export function cardAt(picture, x, y) {
  const seen = pixel(picture, Math.round(x), Math.round(y));
  return NAMES.find((name) => COLORS[name].every((full, i) => full ? seen[i] > 60 : seen[i] < 8));
}

/** The first and last x of a card along the middle of the gallery. */
export function span(picture, name) {
  const xs = [...Array(WIDTH).keys()].filter((x) => cardAt(picture, x, HEIGHT / 2 - 30) === name);
  return [xs[0], xs.at(-1)];
}

/** How many pixels of a column, or of a row, show a card. */
export const heightAt = (picture, x) =>
  [...Array(HEIGHT / 2).keys()].filter((y) => cardAt(picture, x, y)).length;
export const widthAt = (picture, y) =>
  [...Array(WIDTH).keys()].filter((x) => cardAt(picture, x, y)).length;

/** Runs in the page: counts draws, frames that are waiting, and textures that are alive. */
function spy() {
  const seen = window.seen = { draws: 0, frames: new Set(), textures: 0, violations: [] };
  const count = (name, change) => {
    const real = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) {
      change();
      seen.gl = this;
      return real.apply(this, args);
    };
  };
  count('drawArrays', () => seen.draws++);
  count('createTexture', () => seen.textures++);
  count('deleteTexture', () => seen.textures--);

  const { requestAnimationFrame: request, cancelAnimationFrame: cancel } = window;
  window.requestAnimationFrame = (callback) => {
    const id = request((time) => {
      seen.frames.delete(id);
      callback(time);
    });
    seen.frames.add(id);
    return id;
  };
  window.cancelAnimationFrame = (id) => seen.frames.delete(id) && cancel(id);
  window.someFrames = async () => {
    for (let i = 0; i < 4; i++) await new Promise(request);
  };
  addEventListener('securitypolicyviolation', (event) => seen.violations.push(event.blockedURI));
}

/** Waits until nothing has been drawn, or asked to be, for a few frames. */
export const rest = (page) => page.evaluate(async () => {
  for (let draws; draws !== window.seen.draws || window.seen.frames.size;) {
    draws = window.seen.draws;
    await window.someFrames();
  }
});

export async function look(page) {
  await rest(page);
  return screenshot(page);
}

export async function until(isSo) {
  const deadline = Date.now() + 30_000;
  while (!await isSo()) assert.ok(Date.now() < deadline, `never so: ${isSo}`);
}

/** Waits until the middle of the gallery shows a card. */
export const untilShown = (page, name) =>
  until(async () => cardAt(await look(page), WIDTH / 2, HEIGHT / 2 - 30) === name);

export const set = (page, name, value) =>
  page.$eval('scrim-gallery', (element, pair) => element.setAttribute(...pair), [name, value]);
export const untilCount = (page, text) => page.getByRole('status').getByText(text).waitFor();
export const hash = (page) => page.evaluate(() => location.hash);
export const press = (page, name) => page.getByRole('button', { name }).click();

export const withoutGpu = (page) =>
  page.addInitScript(() => HTMLCanvasElement.prototype.getContext = () => null);

/** What axe finds, and what the policy blocked. */
export async function violations(page) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(() => window.axe.run({ preload: false }));
  const blocked = await page.evaluate(() => window.seen.violations);
  return [...found.violations.map(({ id }) => id), ...blocked];
}

/** Starts a browser and a server under a strict policy, for the tests of one file. */
export function useSite() {
  const site = {};
  let server;
  let pages = 0;

  before(async () => {
    const photos = NAMES.map((name) => [`${name}.png`, flatPng(name)]);
    site.folder = folder({
      ...Object.fromEntries(photos),
      'page.css': `body { margin: 0 } .tall { height: 200vh }
        scrim-gallery { height: ${HEIGHT}px }`,
    });
    await scrim(['gallery', site.folder, '-o', path.join(site.folder, 'built')]);
    server = await serve(site.folder, {
      'content-security-policy': `default-src 'self'; require-trusted-types-for 'script'`,
    });
    site.url = server.url;
    site.browser = await launch('llvmpipe');
  });
  after(async () => {
    await site.browser.close();
    server.close();
  });

  /** Motion is reduced unless a test asks for it, so that most need not wait. */
  site.visit = async (t, url, { draws = true, prepare, ...options } = {}) => {
    const page = await site.browser.newPage({
      viewport: { width: WIDTH, height: HEIGHT }, reducedMotion: 'reduce', ...options,
    });
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    t.after(async () => {
      await page.close();
      if (errors.length) throw errors[0];
    });
    await page.addInitScript(spy);
    await prepare?.(page);
    await page.goto(url);
    if (draws) await page.waitForSelector('[data-backend=webgl]');
    return page;
  };

  site.add = (name, contents) => fs.writeFileSync(path.join(site.folder, name), contents);

  /** `css` is the page's own, and `hash` goes after its address. */
  site.open = (t, body, { css = '', hash = '', ...options } = {}) => {
    const name = `page${pages++}.html`;
    site.add(`${name}.css`, css);
    site.add(name, `<!doctype html><html lang="en">
      <meta charset="utf-8"><title>Test</title>
      <link rel="stylesheet" href="built/gallery.css"><link rel="stylesheet" href="page.css">
      <link rel="stylesheet" href="${name}.css">
      <script defer src="built/gallery.js"></script><main>${body}</main>`);
    return site.visit(t, site.url + name + hash, options);
  };
  return site;
}
