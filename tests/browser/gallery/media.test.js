// Cards that move, a rail that moves by itself, and photos that are far too large.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { screenshot } from '../../support/browser.js';
import { succeed } from '../../support/scrim.js';
import { withExif } from '../../support/photos.js';
import {
  MOVING, NAMES, X, Y, card, cardAt, gallery, look, press, rest, until, untilCount, useSite,
} from './fixture.js';

const site = useSite();

/** Green, then blue. */
const makeFilm = (name, ...options) => succeed('ffmpeg', ['-y', '-f', 'lavfi', '-i',
  'color=lime:48x36:5:1,drawbox=c=blue:t=fill:enable=gte(t\\,0.5)', ...options, name,
], { cwd: site.folder });

async function untilMoves(page) {
  for (const name of ['blue', 'green']) {
    await until(async () => cardAt(await screenshot(page), X, Y - 30) === name);
  }
}

test('a video plays muted and only in view, pauses, and has sound in the lightbox', async (t) => {
  await makeFilm('film.webm', '-colorspace', 'smpte170m');
  const film = `<li><a href="film.webm"><video src="film.webm" poster="red.png"
    width="48" height="36" loop preload="none"></video></a>`;
  const page = await site.open(t, gallery('', [film, ...NAMES.map((name) => card(name))]), MOVING);
  const state = (selector) =>
    page.locator(selector).evaluate(({ paused, muted }) => ({ paused, muted }));
  await untilMoves(page);
  assert.deepEqual(await state('li video'), { paused: false, muted: true });

  await press(page, 'Pause');
  await rest(page);
  assert.ok((await state('li video')).paused);
  await press(page, 'Pause');
  await page.mouse.click(X, Y);
  assert.deepEqual(await state('dialog video'), { paused: false, muted: false });
  await press(page, 'Close');
  await until(async () => !(await state('li video')).paused);
  await page.getByRole('link', { name: 'blue' }).focus();
  assert.ok((await state('li video')).paused);
});

test('an animation is still under reduced motion, until it is asked to play', async (t) => {
  await makeFilm('film.gif');
  const page = await site.open(t, gallery('', [card('film', 'film.gif')]));
  assert.equal(cardAt(await look(page), X, Y - 30), 'green');
  await page.getByRole('button', { name: 'Pause', pressed: true }).click();
  await untilMoves(page);
});

test('autoplay moves on, starts again at the end, and pauses', async (t) => {
  const cards = [card('red'), card('blue')];
  const page = await site.open(t, gallery('autoplay="600" loop="false"', cards),
    { ...MOVING, prepare: (opened) => opened.clock.install() });
  for (const count of ['2 / 2', '1 / 2']) {
    await page.clock.fastForward(600_000);
    await untilCount(page, count);
  }
  await press(page, 'Pause');
  await page.clock.fastForward(600_000);
  await untilCount(page, '1 / 2');
});

test('a huge photo is shrunk as it is decoded, and stays upright', async (t) => {
  const { bytes } = await succeed('ffmpeg', ['-f', 'lavfi', '-i',
    'color=red:3200x2400,drawbox=x=1600:c=blue:t=fill', '-frames:v', '1', '-f', 'mjpeg', '-']);
  site.add('huge.jpg', withExif(bytes, { Orientation: 6 }));
  const page = await site.open(t, gallery('', ['<li><img src="huge.jpg" alt="">']), {
    prepare: (opened) => opened.addInitScript(() => {
      const { prototype } = OffscreenCanvasRenderingContext2D;
      const { drawImage } = prototype;
      prototype.drawImage = function (frame, ...place) {
        window.widest = Math.max(window.widest ?? 0, frame.codedWidth ?? frame.width);
        drawImage.call(this, frame, ...place);
      };
    }),
  });
  const picture = await look(page);
  assert.deepEqual([Y - 30, Y + 30].map((y) => cardAt(picture, X - 20, y)), ['red', 'blue']);
  assert.ok(await page.evaluate(() => window.widest) <= 800);
});
