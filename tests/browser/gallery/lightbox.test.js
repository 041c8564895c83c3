// The gallery's lightbox: opening and closing, its address, and its gestures.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { screenshot } from '../../support/browser.js';
import {
  MOVING, NAMES, PHOTOS, WIDTH, X, Y, card, cardAt, flatPng, gallery, hash, look, press, span,
  until, untilCount, untilShown, useSite, violations, withoutGpu,
} from './fixture.js';

const site = useSite();
const SLIDE = '[part~=slide]:not([inert])';

const untilOpen = (page, name) => page.getByRole('dialog', { name, exact: true }).waitFor();
const untilClosed = (page) => page.getByRole('dialog').waitFor({ state: 'hidden' });
const slideBox = (page) => page.locator(SLIDE).boundingBox();
const assertNear = (seen, wanted) => assert.ok(Math.abs(seen - wanted) < 3, `${seen}: ${wanted}`);

/** Returns a function that moves fingers, each from [x, y] to [x, y], and lifts them at rest. */
async function fingers(page) {
  const input = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;
  const send = (type, touchPoints, seconds) =>
    input.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: timestamp += seconds });
  return async (...paths) => {
    const at = (share) => paths.map(([x, y, toX = x, toY = y], id) =>
      ({ id, x: x + (toX - x) * share, y: y + (toY - y) * share }));
    await send('touchStart', at(0), 0.01);
    for (const share of [0.5, 1]) await send('touchMove', at(share), 0.01);
    await send('touchEnd', [], paths[0].length > 2 ? 0.5 : 0.01);
  };
}

describe('opening', () => {
  test('is in a modal dialog, which Escape closes on the card last seen', async (t) => {
    const page = await site.open(t, gallery('', PHOTOS));
    await page.getByRole('link', { name: 'green' }).press('Enter');
    await untilOpen(page, 'green');
    assert.equal(await page.locator('dialog:modal').count(), 1);
    assert.equal(await hash(page), '#green');
    assert.deepEqual(await page.locator('[part~=slide]').evaluateAll((slides) =>
      slides.map(({ src }) => src.split('/').pop()).sort()), ['blue.png', 'green.png', 'red.png']);
    assert.deepEqual(await violations(page), []);

    await page.keyboard.press('ArrowRight');
    await press(page, 'Next');
    await untilOpen(page, 'yellow');
    assert.equal(cardAt(await screenshot(page), 20, Y), 'yellow');
    await page.keyboard.press('Escape');
    await untilClosed(page);
    await until(async () => await hash(page) === '');
    assert.equal(await page.evaluate(() => document.activeElement.innerText), 'yellow');
    await untilCount(page, '4 / 6');
  });

  test('grows from the card as it is drawn', async (t) => {
    const page = await site.open(t, gallery('size="90"', PHOTOS), MOVING);
    const [left, right] = span(await look(page), 'green');
    await page.evaluate(() => addEventListener('click', () => {
      const { shadowRoot } = document.querySelector('scrim-gallery');
      window.start = shadowRoot.querySelector('[part~=slide]').getBoundingClientRect().toJSON();
    }));
    await page.mouse.click((left + right) / 2, Y);
    const { x, width } = await page.evaluate(() => window.start);
    assert.ok(Math.abs(x - left) < 10 && Math.abs(x + width - right) < 10, `${x} ${width}`);
    await until(async () => (await slideBox(page)).width > WIDTH - 1);
    await press(page, 'Close');
    await untilClosed(page);
  });

  test('follows Back, Forward and an address, in one gallery of two', async (t) => {
    const page = await site.open(t, gallery('', PHOTOS).repeat(2), { hash: '#blue' });
    await untilOpen(page, 'blue');
    await press(page, 'Close');
    await untilClosed(page);
    assert.equal(await hash(page), '');

    await page.mouse.click(X, Y);
    await page.keyboard.press('ArrowLeft');
    await untilOpen(page, 'green');
    await page.goBack();
    await untilClosed(page);
    await page.goForward();
    await untilOpen(page, 'green');
  });

  test('leaves alone what the page takes, turns off or names', async (t) => {
    const page = await site.open(t, `${gallery('', PHOTOS)}<p id="blue">`, { hash: '#blue' });
    await page.evaluate(() => {
      scrollTo(0, 0);
      document.addEventListener('click', (event) => event.preventDefault(), { once: true });
    });
    await page.mouse.click(X, Y);
    assert.equal(await page.getByRole('dialog').count(), 0);
    await page.$eval('scrim-gallery', (element) => element.setAttribute('lightbox', 'false'));
    await look(page);
    await page.mouse.click(X, Y);
    await page.waitForURL(/red\.png$/);
  });

  test('works with no GPU, and for a bare image by the keyboard', async (t) => {
    const bare = NAMES.map((name) => `<li><img src="${name}.png" alt="${name}">`);
    const page = await site.open(t, gallery('', bare), { draws: false, prepare: withoutGpu });
    await page.locator('[part=row]').press('ArrowRight');
    await page.keyboard.press('Enter');
    await untilOpen(page, 'green');
  });

  test('fetches a size for the screen and a larger for a zoom, and says if it fails', async (t) => {
    for (const side of [200, 600, 1800]) site.add(`${side}.png`, flatPng('red', side, side / 2));
    const cards = [`<li><a href="1800.png"><img src="200.png" alt="Sized" width="2" height="1"
      srcset="200.png 200w, 600.png 600w, 1800.png 1800w"></a>`];
    cards.push(card('green', 'green.png', 'missing.png'));
    const page = await site.open(t, gallery('size="60"', cards));
    const untilLoaded = (file) => until(() =>
      page.locator(SLIDE).evaluate((slide, end) => slide.currentSrc.endsWith(end), file));
    await page.mouse.click(X, Y);
    await untilLoaded('/600.png');
    await press(page, 'Zoom');
    await untilLoaded('/1800.png');
    await press(page, 'Next');
    await page.waitForSelector('[part~=failed]');
    assert.equal(cardAt(await screenshot(page), 20, Y), 'green');
  });
});

describe('gestures', () => {
  test('fingers swipe, pinch, pan, double-tap, and throw the picture away', async (t) => {
    const page = await site.open(t, gallery('', PHOTOS), { hasTouch: true, hash: '#red' });
    const touch = await fingers(page);
    await touch([300, Y, 270, Y]);
    await touch([400, Y, 100, Y]);
    await untilOpen(page, 'green');

    await touch([200, Y, 160, Y], [280, Y, 320, Y]);
    const pinched = await slideBox(page);
    assertNear(pinched.width, 2 * WIDTH);
    await touch([300, Y, 250, Y]);
    assertNear((await slideBox(page)).x, pinched.x - 50);

    // Slow taps would each hide the controls instead.
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    const doubleTap = async (x) => [await touch([x, Y]), await touch([x, Y])];
    await doubleTap(X);
    assertNear((await slideBox(page)).width, WIDTH);
    await doubleTap(100);
    assertNear((await slideBox(page)).x, 100 - 100 * 2.5);
    await doubleTap(X);
    await touch([X, Y]);
    await page.clock.runFor(400);
    await page.clock.resume();
    await page.waitForSelector('[part~=bare]');

    await touch([X, 100, X, 300]);
    await untilClosed(page);
    await untilShown(page, 'green');
  });

  test('a mouse zooms where it clicks, pans, and closes from the ground', async (t) => {
    const viewport = { width: 2 * WIDTH, height: 2 * Y };
    const page = await site.open(t, gallery('', PHOTOS), { viewport, hash: '#red' });
    await page.mouse.click(WIDTH, 100);
    const zoomed = await slideBox(page);
    assertNear(zoomed.y, 100 - 100 * 2.5);
    await page.mouse.wheel(0, 30);
    await page.keyboard.press('ArrowDown');
    await until(async () => (await slideBox(page)).y === zoomed.y - 110);
    await page.keyboard.press('z');
    await page.mouse.click(20, Y);
    await untilClosed(page);
  });
});
