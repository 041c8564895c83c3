// When an element draws, and when it does nothing at all.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, change, colorAt, testBoth, until, useSite } from './site.js';

const site = useSite(['stripes', 'paper', 'strobe']);
const state = (page) => page.evaluate('e.dataset.state');

async function assertIdle(page) {
  assert.deepEqual(await page.evaluate('[spy.waiting.size, spy.run(5)]'), [0, 0]);
}

async function assertMoving(page) {
  await until(page, 'spy.waiting.size');
  assert.equal(await page.evaluate('spy.run(5)'), 5);
  assert.equal(await state(page), 'running');
}

testBoth('rests while off screen, in a hidden tab, paused or at no speed', async (t, backend) => {
  const page = await site.show(t, 'stripes', `backend=${backend}`);
  const setHidden = (value) => `
    Object.defineProperty(document, 'hidden', { value: ${value}, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'))`;
  for (const [stop, start] of [
    ['e.style.marginTop = "2000px"', 'e.style.marginTop = ""'],
    [setHidden(true), setHidden(false)],
    ['e.setAttribute("paused", "")', 'e.removeAttribute("paused")'],
    ['e.setAttribute("speed", 0)', 'e.removeAttribute("speed")'],
    ['e.hidden = true', 'e.hidden = false'],
  ]) {
    await assertMoving(page);
    await change(page, stop);
    const time = await page.evaluate('e.currentTime');
    await assertIdle(page);
    await change(page, start);
    assert.equal(await page.evaluate('spy.run(1), e.currentTime'), time, 'resumes in place');
  }
});

testBoth('draws a shader without time once', async (t, backend) => {
  const page = await site.show(t, 'paper', `backend=${backend}`);
  await change(page, 'document.body.className = "unrelated"');
  await assertIdle(page);
  assert.equal(await page.evaluate('spy.draws'), 1);
  assert.equal(await page.getByRole('button').count(), 0);
});

testBoth('frees the GPU when removed, and goes on when moved', async (t, backend) => {
  const page = await site.show(t, 'stripes', `backend=${backend} time=5`);
  await change(page, 'window.kept = e; e.remove()');
  await until(page, 'spy.alive() === 0');
  await assertIdle(page);

  await change(page, 'document.body.append(kept); document.body.prepend(kept)');
  await assertMoving(page);
  assertNear(await page.evaluate('e.currentTime'), 5 + 4 / 60, 1e-6);
  assert.equal(await page.locator('canvas').count(), 1);
  await until(page, 'spy.alive() === 1');
});

testBoth('gives reduced motion one still frame, and follows a change', async (t, backend) => {
  const page = await site.show(t, 'stripes', `backend=${backend}`, { reducedMotion: 'reduce' });
  await assertIdle(page);
  assert.deepEqual(await page.evaluate('[spy.draws, e.dataset.state]'), [1, 'paused']);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await assertMoving(page);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await until(page, 'e.dataset.state === "paused"');
  await assertIdle(page);
  await page.getByRole('button', { name: 'play' }).dispatchEvent('click');
  await assertMoving(page);
});

testBoth('has a pause button for the keyboard, which pages style or hide', async (t, backend) => {
  const css = '#e::part(button) { color: rgb(1, 2, 3); }';
  const page = await site.show(t, 'stripes', `backend=${backend} play-label=Weiter`, { css });
  const button = page.getByRole('button', { name: 'pause' });
  assert.equal(await button.evaluate((node) => getComputedStyle(node).color), 'rgb(1, 2, 3)');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await assertIdle(page);
  assert.equal(await state(page), 'paused');
  assert.equal(await page.getByRole('button', { name: 'Weiter' }).count(), 1);
  await page.keyboard.press('Space');
  await assertMoving(page);
  await change(page, 'e.setAttribute("controls", "none")');
  assert.equal(await page.getByRole('button').count(), 0);
});

testBoth('keeps one speed at any refresh rate, and seeks', async (t, backend) => {
  const page = await site.show(t, 'stripes', `backend=${backend}`);
  for (const [rate, speed] of [[30, 1], [60, 1], [240, 1], [60, -2.5]]) {
    await change(page, `spy.run(1); e.setAttribute('speed', ${speed}); e.setAttribute('time', 7)`);
    assert.equal(await page.evaluate('spy.value("time")'), 7);
    const time = await page.evaluate(`spy.run(${rate / 5}, ${1000 / rate}), spy.value("time")`);
    assertNear(time, 7 + speed / 5, 1e-5);
  }
});

testBoth('moves smoothly forwards at every age', async (t, backend) => {
  const page = await site.show(t, 'stripes', `backend=${backend}`);
  for (const age of [7200, 10800, 14400, 30 * 86400, 30 * 86400 + 1234]) {
    await change(page, `spy.run(1); e.setAttribute('time', ${age - 2 / 60})`);
    const times = await page.evaluate('[1, 2, 3, 4].map(() => (spy.run(1), spy.value("time")))');
    for (let i = 1; i < times.length; i++) {
      assertNear(times[i] - times[i - 1], 1 / 60, 0.001);
    }
  }
});

test('an effect that flashes starts paused', async (t) => {
  const page = await site.show(t, 'strobe', '');
  await assertIdle(page);
  assert.equal(await state(page), 'paused');
  await change(page, 'e.removeAttribute("paused")');
  await until(page, 'e.dataset.state === "running"');
});

testBoth('dissolves into an earlier hour when its clock grows too large', async (t, backend) => {
  const page = await site.show(t, 'stripes', `backend=${backend} time=8191.99`);
  assertNear(await page.evaluate('spy.run(3), spy.value("time")'), 8192 - 3600, 0.1);
  assertNear(await page.evaluate('e.currentTime'), 8192, 0.1);
  const copy = await page.evaluate(`
    e.shadowRoot.querySelectorAll('canvas')[1].getContext('2d').getImageData(1, 0, 1, 1).data[0]`);
  assert.equal(copy, 255);
  await until(page, 'e.shadowRoot.querySelectorAll("canvas").length === 1');
});

test('a page\'s own button plays under reduced motion', async (t) => {
  const page = await site.show(t, 'stripes', '', { reducedMotion: 'reduce' });
  await change(page, 'e.toggleAttribute("paused")');
  await assertMoving(page);
});

test('a morph that strips its attributes changes nothing', async (t) => {
  const page = await site.show(t, 'stripes', '');
  await page.getByRole('button', { name: 'pause' }).dispatchEvent('click');
  const before = await page.evaluate('e.getAttributeNames().sort()');
  await change(page, 'for (const name of e.getAttributeNames().slice(1)) e.removeAttribute(name)');
  assert.deepEqual(await page.evaluate('e.getAttributeNames().sort()'), before);
  assert.equal(await page.getByRole('button', { name: 'play' }).count(), 1);
});

testBoth('goes on in an iframe', async (t, backend) => {
  const page = await site.show(t, 'paper', `backend=${backend} paper=#00f`);
  await page.evaluate(`window.kept = e;
    document.body.appendChild(document.createElement('iframe')).contentDocument.body.append(kept);
    kept.style.height = '20px'`);
  await until(page, 'kept.dataset.backend');
  assert.deepEqual(await colorAt(page, 20, 20), [0, 0, 255]);
});

test('all effects on a page share one frame request', async (t) => {
  const page = await site.open(t, '<scrim-stripes></scrim-stripes><scrim-strobe></scrim-strobe>');
  await until(page, 'document.querySelectorAll("[data-backend]").length === 2');
  await change(page, 'document.querySelector("scrim-strobe").paused = false');
  assert.deepEqual(await page.evaluate('[spy.run(3), spy.waiting.size, spy.devices.length]'),
    [6, 1, 1]);
});
