// The playground, as static files on a server that knows nothing of scrim.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { unzipSync } from 'fflate';
import { assertAccessible, open, says, shader, shows } from '../browser/studio/using.js';
import { serve } from '../support/browser.js';
import { encodePng } from '../support/picture.js';
import { folder, root, scrim, succeed } from '../support/scrim.js';

const site = folder();
await succeed('node', ['scripts/bundle-playground.js', 'build/wasm', site], { cwd: root });
const url = `${(await serve(site)).url}playground/`;

const openPlayground = (t, address = '#effect=dots&time=0') =>
  open(t, url + address, { viewport: { width: 1100, height: 400 } });

async function paste(page, text) {
  await page.waitForSelector('#draft [data-backend]');
  await page.getByLabel('Shader source').press('ControlOrMeta+a');
  await page.getByLabel('Shader source').evaluate((editor, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    const options = { clipboardData, bubbles: true, cancelable: true };
    editor.dispatchEvent(new ClipboardEvent('paste', options));
  }, text);
}

test('a pasted shader is edited, shared and downloaded', async (t) => {
  const page = await openPlayground(t);
  await paste(page, shader('level, 0, 0'));
  await shows(page, [255, 0, 0]);
  await page.getByLabel('level', { exact: true }).fill('0.2');

  await page.getByLabel('Shader source').press('ControlOrMeta+End');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('color.g = oops;');
  await says(page, '.cm-line:has(.cm-lintRange-error)', 'oops');
  await page.keyboard.press('Home');
  await page.keyboard.type('float oops = 1.;');
  await shows(page, [51, 255, 0]);
  await says(page, '#contrast', ':1');
  await assertAccessible(page);

  await page.reload();
  await shows(page, [51, 255, 0]);

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  const zip = unzipSync(fs.readFileSync(await (await download).path()));
  const cwd = folder({ 'shader.frag': zip['source/shader.frag'] });
  await scrim(['build', 'shader.frag', '--set', 'level=0.2'], { cwd });
  for (const file of ['shader/shader.js', 'shader/shader.css']) {
    assert.equal(Buffer.from(zip[file]).toString(), fs.readFileSync(path.join(cwd, file), 'utf8'));
  }
  assert.equal(Buffer.from(zip['shader/shader-light.webp']).toString('latin1', 8, 12), 'WEBP');
});

test('a Shadertoy export opens as tabs, and draws its buffer', async (t) => {
  const page = await openPlayground(t);
  const tab = (name, type, color, inputs, outputs) => ({
    name, type, inputs, outputs, code: `void mainImage(out vec4 c, vec2 p) { c = ${color}; }`,
  });
  const sampler = { filter: 'linear', wrap: 'clamp', vflip: 'true' };
  await paste(page, JSON.stringify({ Shader: {
    info: { name: 'Blue', username: 'scrim' },
    renderpass: [
      tab('Image', 'image', 'texture(iChannel0, vec2(.5))',
        [{ id: 257, ctype: 'buffer', channel: 0, sampler }], []),
      tab('Buffer A', 'buffer', 'vec4(0, 0, 1, 1)', [], [{ id: 257, channel: 0 }]),
    ],
  } }));
  await shows(page, [0, 0, 255]);
  assert.equal(await page.locator('#tabs button').count(), 2);
});

test('a photo becomes the picture', async (t) => {
  const page = await openPlayground(t);
  await paste(page, `uniform sampler2D picture;
    void mainImage(out vec4 color, vec2 at) {
      color = texture(picture, at / iResolution.xy).gbra;
    }`);
  await page.waitForSelector('#draft img');
  const buffer = encodePng({ width: 1, height: 1, data: Buffer.from([255, 0, 0, 255]) });
  await page.setInputFiles('#files', { name: 'red.png', mimeType: 'image/png', buffer });
  await shows(page, [0, 0, 255]);
});
