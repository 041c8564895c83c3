// The clock of an effect with state.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, change, colorAt, testBoth, until, useSite } from './site.js';

const site = useSite(['counter']);
const steps = async (page) => (await colorAt(page))[0];

/** Runs frames until the element asks for no more, and returns the most draws in any. */
const finish = (page) => page.evaluate(`{
  let most = 0;
  while (spy.waiting.size) most = Math.max(most, spy.run(1));
  most;
}`);

testBoth('takes 60 steps a second, and slows its clock on a slow device', async (t, backend) => {
  const page = await site.show(t, 'counter', `backend=${backend} quality=full`);
  await page.evaluate('spy.run(1), spy.run(24, 1000 / 120), spy.run(6, 1000 / 30)');
  assert.equal(await steps(page), 25);
  await page.evaluate('spy.run(2, 1000), spy.run(1)');
  assert.equal(await steps(page), 25 + 2 + 1 + 1);
  assertNear(await page.evaluate('e.currentTime'), 28 / 60, 1e-6);

  for (const [stop, start] of [
    ['e.paused = true', 'e.paused = false'],
    ['e.style.marginTop = "2000px"', 'e.style.marginTop = ""'],
    ['e.style.width = "80px"', ''],
  ]) {
    await change(page, stop);
    await change(page, start);
    assert.equal(await steps(page), 29, stop);
  }
});

testBoth('replays to a time over several frames, either way', async (t, backend) => {
  const page = await site.show(t, 'counter', `backend=${backend} paused time=0`);
  for (const time of [2, 0.5, 1]) {
    await change(page, `e.time = ${time}`);
    assert.ok(await finish(page) <= 65);
    assert.equal(await steps(page), 60 * time + 1);
  }
});

test('shows reduced motion only a developed picture, also after a lost GPU', async (t) => {
  const body = '<scrim-counter id=e backend=webgl></scrim-counter>';
  const page = await site.open(t, body, { reducedMotion: 'reduce' });
  await until(page, 'spy.waiting.size && !e.shadowRoot.querySelector("[part~=bare]")');
  assertNear(await steps(page), 181, 2);
  for (const loss of ['', 'spy.contexts[0].getExtension("WEBGL_lose_context").loseContext()']) {
    await page.evaluate(loss);
    await until(page, 'spy.waiting.size');
    assert.equal(await page.locator('canvas').count(), 0);
    await finish(page);
    assert.equal(await page.evaluate('e.dataset.state'), 'paused');
    assert.equal(await steps(page), 181);
  }
});
