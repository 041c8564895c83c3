// The suite of tests/graphs/ on WebGL 2 and WebGPU. test_executor.c runs it on the CPU.
import assert from 'node:assert/strict';
import path from 'node:path';
import { after, test } from 'node:test';
import { openExecutors } from '../../support/executors.js';
import { difference, pixel } from '../../support/picture.js';
import { root, succeed } from '../../support/scrim.js';

const build = path.join(root, 'build');
await succeed('cmake', ['--build', build, '--target', 'scrim-graphs']);
const suite = JSON.parse((await succeed(path.join(build, 'scrim-graphs'), [])).stdout);
const named = (start) => suite.find(({ name }) => name.startsWith(start));

const { page, draw, close } = await openExecutors();
after(close);

for (const backend of ['webgl', 'webgpu']) {
  for (const { name, graph, frames } of suite) {
    test(`${backend}: ${name}`, async () => {
      (await draw(backend, graph, frames)).forEach((picture, index) => {
        const expected = { ...picture, data: Buffer.from(frames[index].expected, 'base64') };
        const { worst } = difference(picture, expected);
        assert.ok(worst <= 3, `frame ${index} is off by ${worst}`);
      });
    });
  }

  test(`${backend}: a frame takes no more steps than it may`, async () => {
    const { graph, frames } = named('state');
    const late = { ...frames[1], mostSteps: 4 };
    const pictures = await draw(backend, graph, [late, late, late]);
    assert.deepEqual(pictures.map(({ time }) => Math.round(time * 60)), [3, 6, 6]);
  });

  test(`${backend}: a key takes its colour out of the picture`, async () => {
    const { graph, frames } = named('a buffer\'s mipmaps');
    const frame = { ...frames[0], key: [1, 1, 1, 1] };
    const [picture] = await draw(backend, graph, [frame], { isKeyed: true });
    const [red, , , alpha] = pixel(picture, 5, 5);
    assert.ok(red <= 1 && Math.abs(alpha - 128) <= 1, `grey over white became ${red}, ${alpha}`);
  });
}

test('a pass is not drawn again until something that it reads has changed', async () => {
  const { graph, frames } = named('a buffer of floats');
  await page.evaluate(() => {
    const { drawArrays } = WebGL2RenderingContext.prototype;
    globalThis.draws = 0;
    WebGL2RenderingContext.prototype.drawArrays = function (...args) {
      globalThis.draws++;
      drawArrays.apply(this, args);
    };
  });
  await draw('webgl', graph, frames.slice(1, 4));
  assert.equal(await page.evaluate(() => globalThis.draws), 2 + 1 + 2);
});
