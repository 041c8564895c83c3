// What visitors see when a GPU is missing, refuses the shader or goes away.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, change, colorAt, testBoth, until, useSite } from './site.js';

const site = useSite(['paper', 'stripes', 'glass']);
const PAPER = [0xf6, 0xf3, 0xec];

const rewriting = (type, method, args) => `{
  const original = ${type}.prototype.${method};
  ${type}.prototype.${method} = function (a, b) { return original.call(this, ${args}); };
}`;
const throwing = (type, method) =>
  `${type}.prototype.${method} = () => { throw Error('broken'); };`;

const WEBGPU_FAULTS = {
  'is missing': 'delete Navigator.prototype.gpu',
  'has no adapter': 'GPU.prototype.requestAdapter = async () => null',
  'has no device': 'GPUAdapter.prototype.requestDevice = () => Promise.reject(Error("broken"))',
  'cannot configure': throwing('GPUCanvasContext', 'configure'),
  'refuses the shader': rewriting('GPUDevice', 'createShaderModule', '{ code: `${a.code} ?` }'),
  'throws in a frame': throwing('GPUCanvasContext', 'getCurrentTexture'),
  'finds a frame invalid': 'GPURenderPassEncoder.prototype.setBindGroup = () => {}',
  'is lost at once': rewriting('GPUCanvasContext', 'configure', '(a.device.destroy(), a)'),
};

for (const [fault, init] of Object.entries(WEBGPU_FAULTS)) {
  test(`falls to WebGL when WebGPU ${fault}`, async (t) => {
    const page = await site.show(t, 'paper', 'paper=#00f', { init });
    await until(page, 'e.dataset.backend === "webgl"');
    assert.deepEqual(await colorAt(page), [0, 0, 255]);
    assert.equal(await page.locator('canvas').count(), 1);
    assert.match(await page.evaluate('spy.events.join("|")'), /^webgpu: [^|]*$/);
  });
}

test('keeps the poster, and says so, when both refuse the shader', async (t) => {
  const init = WEBGPU_FAULTS['refuses the shader']
    + rewriting('WebGL2RenderingContext', 'shaderSource', 'a, `${b} ?`');
  const css = '#e { width: 300px; height: 200px; }';
  const body = '<scrim-paper id=e notice="No GPU"></scrim-paper>';
  const page = await site.open(t, body, { init, css });
  await until(page, 'e.dataset.state === "failed"');
  assertNear(await colorAt(page), PAPER, 2);
  const [webgpu, webgl] = await page.evaluate('spy.events');
  assert.match(webgpu, /^webgpu: \d+: /);
  assert.match(webgl, /^webgl: ERROR: /);
  assert.equal(await page.evaluate('getComputedStyle(e, "::after").content'), '"No GPU"');
  await until(page, 'spy.alive() === 0');
});

test('uses only the back end that is asked for, and follows a change', async (t) => {
  const init = WEBGPU_FAULTS['has no adapter'];
  const page = await site.open(t, '<scrim-paper id=e backend=webgpu></scrim-paper>', { init });
  await until(page, 'e.dataset.state === "failed"');
  await change(page, 'e.setAttribute("backend", "webgl")');
  await until(page, 'e.dataset.backend === "webgl" && e.dataset.state === "running"');
});

testBoth('shows the poster when the GPU is lost, and recovers', async (t, backend) => {
  const page = await site.show(t, 'paper', `backend=${backend} paper=#00f`);
  const lose = backend === 'webgl'
    ? 'spy.contexts.at(-1).getExtension("WEBGL_lose_context").loseContext()'
    : 'spy.devices.at(-1).destroy()';
  assert.deepEqual(await colorAt(page), [0, 0, 255]);
  const next = await page.evaluate(`new Promise((resolve) => {
    new MutationObserver(() => resolve([e.dataset.state, !!e.shadowRoot.querySelector('canvas')]))
      .observe(e, { attributes: true });
    ${lose};
  })`);
  assert.deepEqual(next, ['poster', false]);
  await until(page, `e.dataset.backend === "${backend}"`);
  assert.deepEqual(await colorAt(page), [0, 0, 255]);
});

test('keeps trying while a lost GPU is still away', async (t) => {
  const page = await site.show(t, 'paper', 'backend=webgl');
  await page.evaluate(`
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = () => {
      HTMLCanvasElement.prototype.getContext = getContext;
      return null;
    };
    spy.contexts[0].getExtension('WEBGL_lose_context').loseContext()`);
  await until(page, 'spy.events.length && e.dataset.state === "running"');
});

testBoth('animates 24 elements of two effects together', async (t, backend) => {
  const common = `backend=${backend} controls=none`;
  const body = `<scrim-stripes ${common}></scrim-stripes>`.repeat(22)
    + `<scrim-paper id=e ${common} paper=#00f></scrim-paper><scrim-glass ${common}></scrim-glass>`;
  const css = `body > * { float: left; width: 8px; height: 8px; }
    #e { width: 16px; height: 6px; }`;
  const page = await site.open(t, body, { css, viewport: { width: 64, height: 48 } });
  await until(page, 'document.querySelectorAll("[data-backend]").length === 24');

  for (const time of [0.05, 0.2]) {
    await change(page, `for (const e of document.body.children) e.setAttribute('time', ${time})`);
    assertNear(await colorAt(page, 40, 17), [0, 0, 127.5 + 127.5 * Math.sin(time * 20)], 1);
  }
  assert.deepEqual(await colorAt(page, 60, 21), [0, 0, 255]);
  assert.equal(await page.evaluate('spy.run(1)'), 22);
  assert.ok(await page.evaluate('spy.alive()') <= (backend === 'webgl' ? 5 : 24));
  await change(page, 'document.body.replaceChildren()');
  await until(page, 'spy.alive() === 0');
});

test('keeps the focus on its button while the GPU is lost', async (t) => {
  const page = await site.show(t, 'stripes', 'backend=webgl');
  await page.keyboard.press('Tab');
  await page.evaluate('spy.contexts[0].getExtension("WEBGL_lose_context").loseContext()');
  await until(page, 'spy.contexts.length === 2 && e.dataset.backend');
  assert.equal(await page.evaluate('e.shadowRoot.activeElement?.localName'), 'button');
});

test('a browser that is too old keeps the still, in the page\'s colours', async (t) => {
  const init = 'delete Document.prototype.adoptedStyleSheets';
  const css = '#e { --scrim-paper: #00f; }';
  const page = await site.open(t, '<scrim-paper id=e></scrim-paper>', { init, css });
  assert.deepEqual(await colorAt(page), [0, 0, 255]);
  assert.equal(await page.evaluate('e.matches(":defined")'), false);
});
