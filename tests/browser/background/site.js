// A served folder of built effects, and pages on it for tests to open.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { launch, screenshot, serve } from '../../support/browser.js';
import { pixel } from '../../support/picture.js';
import { folder, scrim } from '../../support/scrim.js';

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

/** The path of a shader of these tests or the tuner's, or else the name of a built-in effect. */
export const source = (name) => ['shaders', '../../unit/tune/shaders']
  .map((shaders) => beside(`${shaders}/${name}.frag`)).find(fs.existsSync) ?? name;

/** Where the uniforms of an effect's last pass lie, on each back end. */
function readLayouts(script) {
  const { passes } = JSON.parse(fs.readFileSync(script, 'utf8').match(/, graph: (.*) \}, \{$/m)[1]);
  return { webgl: passes.at(-1).glsl.uniforms, webgpu: passes.at(-1).wgsl.uniforms };
}

const BASE_CSS = `
  body { margin: 0; }
  body > *, .effect { width: 64px; height: 48px; }
`;

/**
 * Builds the effects and starts a browser for the tests of one file. Every page is served under a
 * strict CSP, and fails its test if anything was violated or thrown.
 */
export function useSite(names, { args } = {}) {
  const root = folder({ 'base.css': BASE_CSS });
  const site = { root };
  let pages = 0;

  before(async () => {
    const csp = 'default-src \'self\'; require-trusted-types-for \'script\'';
    const builds = names.map((name) => scrim(['build', source(name), '-o', path.join(root, name)]));
    await Promise.all(builds);
    site.layouts = Object.fromEntries(names.map((name) =>
      [`scrim-${name}`, readLayouts(path.join(root, name, `${name}.js`))]));
    site.server = await serve(root, { 'content-security-policy': csp });
    site.browser = await launch('swiftshader', args);
  });
  after(() => site.browser?.close());

  /** Opens a page with this body and the effects that it names. Other options are Playwright's. */
  site.open = async (t, body, { css = '', init, realClock, ...options } = {}) => {
    const name = `page${++pages}`;
    const head = names.filter((effect) => body.includes(`<scrim-${effect}`)).map((effect) => `
      <link rel="stylesheet" href="${effect}/${effect}.css">
      <script defer src="${effect}/${effect}.js"></script>`);
    fs.writeFileSync(path.join(root, `${name}.css`), css);
    fs.writeFileSync(path.join(root, `${name}.html`), `<!doctype html><html lang="en">
      <title>Test</title>${head.join('')}
      <link rel="stylesheet" href="base.css"><link rel="stylesheet" href="${name}.css">${body}`);

    const page = await site.browser.newPage({ viewport: { width: 320, height: 240 }, ...options });
    t.after(async () => {
      const hasScript = options.javaScriptEnabled !== false;
      const errors = hasScript ? await page.evaluate('spy.errors') : [];
      await page.close();
      assert.deepEqual(errors, []);
    });
    await page.addInitScript({ path: beside('spy.js') });
    await page.addInitScript(`spy.layouts = ${JSON.stringify(site.layouts)}`);
    if (init) await page.addInitScript(init);
    await page.goto(`${site.server.url}${name}.html${realClock ? '?real-clock' : ''}`);
    return page;
  };

  /** Opens a page with one effect, whose id is `e`, and waits until it has drawn. */
  site.show = async (t, effect, attributes, { content = '', ...options } = {}) => {
    const body = `<scrim-${effect} id="e" ${attributes}>${content}</scrim-${effect}>`;
    const page = await site.open(t, body, options);
    await until(page, 'e.dataset.backend');
    return page;
  };
  return site;
}

/** One test for each back end. */
export function testBoth(title, body) {
  for (const backend of ['webgpu', 'webgl']) {
    test(`${title} (${backend})`, (t) => body(t, backend));
  }
}

/** Waits until an expression holds in the page. */
export async function until(page, expression) {
  const deadline = Date.now() + 60000;
  while (!await page.evaluate(`!!(${expression})`)) {
    assert.ok(Date.now() < deadline, `never true: ${expression}`);
    await page.waitForTimeout(15);
  }
}

/** Runs statements in the page, and waits until every observer has reported. */
export const change = (page, statements) => page.evaluate(`${statements}; spy.settle()`);

/** What shows in the top left of the page, once any fade is over. */
export const look = (page, width = 64, height = 48) =>
  screenshot(page, { clip: { x: 0, y: 0, width, height }, animations: 'disabled' });

export const colorAt = async (page, x = 4, y = 4) => pixel(await look(page), x, y).slice(0, 3);

export function assertNear(actual, expected, tolerance) {
  const wanted = [expected].flat();
  const isNear = [actual].flat().every((value, i) => Math.abs(value - wanted[i]) <= tolerance);
  assert.ok(isNear, `${actual} is not within ${tolerance} of ${expected}`);
}
