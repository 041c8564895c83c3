// Runs frame graphs on the page's executors, without an element around them.
import path from 'node:path';
import { build } from 'esbuild';
import { launch, serve } from './browser.js';
import { folder, root } from './scrim.js';

/**
 * `draw(backend, graph, frames)` resolves to a premultiplied picture for each frame. A frame has
 * `values`, and may have `pictures` as { width, height, data } with rows from the top. One
 * that `isUnseen` is drawn but gives no picture.
 */
export async function openExecutors(driver) {
  const site = folder({ 'index.html': '<!doctype html><script src="page.js"></script>' });
  await build({
    entryPoints: [path.join(root, 'tests/support/executors/page.js')],
    bundle: true,
    loader: { '.wgsl': 'text' },
    outdir: site,
  });
  const browser = await launch(driver);
  const page = await browser.newPage();
  await page.goto((await serve(site)).url);

  async function draw(backend, graph, frames, options) {
    const pictures = await page.evaluate((given) => globalThis.drawFrames(...given),
      [backend, graph, frames, options]);
    return pictures.map((picture) => ({ ...picture, data: Buffer.from(picture.data, 'base64') }));
  }
  return { page, draw, close: () => browser.close() };
}
