// On other people's pages, the rail shows and does what the same markup does with no script.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { screenshot } from '../../support/browser.js';
import { difference, pixel } from '../../support/picture.js';
import {
  HEIGHT, NAMES, WIDTH, X, Y, card, cardAt, flatPng, gallery, hash, heightAt, look, press, rest,
  span, until, untilCount, untilShown, useSite,
} from './fixture.js';

const site = useSite();
const toggle = (page, name) => page.evaluate((word) => document.body.classList.toggle(word), name);
const boxes = (page, selector) => page.$$eval(selector, (all) =>
  all.map((element) => element.getBoundingClientRect().toJSON()));

describe('the place', () => {
  test('outlasts a reload, Back, and being hidden', async (t) => {
    const page = await site.open(t, gallery(), { css: '.away main { display: none }' });
    await press(page, 'Next');
    await page.reload();
    await untilCount(page, '2 / 6');
    await press(page, 'Next');
    await page.goto(`${site.url}red.png`);
    await page.goBack();
    await untilCount(page, '3 / 6');
    await toggle(page, 'away');
    await page.waitForSelector('scrim-gallery:not([data-backend])', { state: 'attached' });
    await toggle(page, 'away');
    await page.waitForSelector('[data-backend]');
    await untilShown(page, 'blue');
  });

  test('is taken from the row when the script comes late', async (t) => {
    const page = await site.open(t, gallery(), {
      draws: false,
      prepare: (opened) => opened.route('**/gallery.js', (route) => route.abort(), { times: 1 }),
    });
    await page.$eval('[href="#yellow"]', (link) => link.scrollIntoView({ inline: 'center' }));
    await page.evaluate(() => import('./built/gallery.js'));
    await page.waitForSelector('[data-backend]');
    await untilCount(page, '4 / 6');
  });
});

describe('input', () => {
  test('reaches a fresh full-page gallery, and Enter opens the ringed card', async (t) => {
    const page = await site.open(t, gallery());
    await page.keyboard.press('ArrowRight');
    await untilCount(page, '2 / 6');
    await page.mouse.move(X, Y);
    await page.mouse.wheel(0, 100);
    await untilCount(page, '3 / 6');
    await page.keyboard.press('Enter');
    assert.equal(await hash(page), '#blue');
  });

  test('finds the card in a rotated parent, for a click and for the menu', async (t) => {
    const page = await site.open(t, gallery('size="90"'), { css: 'main { rotate: 180deg }' });
    const [left, right] = span(await look(page), 'green');
    await page.evaluate(() => addEventListener('contextmenu', (event) => {
      const [image, link] = event.composedPath();
      window.offered = [image.src, link.href].map((url) => url.match(/[#/][^#/]*$/)[0]);
      event.preventDefault();
    }));
    await page.mouse.click((left + right) / 2, Y, { button: 'right' });
    assert.deepEqual(await page.evaluate(() => window.offered), ['/green.png', '#green']);
    await page.mouse.click((left + right) / 2, Y);
    assert.equal(await hash(page), '#green');
  });

  test('treats buttons as it does links', async (t) => {
    const cards = NAMES.map((name) =>
      `<li><button value="${name}"><img src="${name}.png" alt="${name}"></button>`);
    const page = await site.open(t, gallery('', cards));
    await page.$$eval('li button', (buttons) => buttons.forEach((button) =>
      button.onclick = () => location.hash = button.value));
    await page.getByRole('button', { name: 'red' }).press('ArrowRight');
    await page.keyboard.press('Space');
    assert.equal(await hash(page), '#green');
    assert.equal(await page.getByRole('dialog').count(), 0);
  });
});

describe('layout', () => {
  test('crops no photo on a phone, in a row or a column, unless `aspect` asks', async (t) => {
    const shapes = [[60, 40], [40, 60], [200, 20], [20, 80]];
    const cards = shapes.map(([width, height]) => {
      site.add(`${width}.png`, flatPng('red', width, height));
      return `<li><img src="${width}.png" width="${width}" height="${height}" alt="">`;
    });
    const kinds = ['', 'direction="vertical"', 'aspect="1"'];
    const page = await site.open(t, kinds.map((kind) => gallery(kind, cards)).join(''),
      { viewport: { width: 360, height: 640 }, css: 'scrim-gallery { height: 640px }' });
    (await boxes(page, 'li img')).forEach(({ width, height }, i) => {
      const [across, down] = i < 8 ? shapes[i % 4] : [1, 1];
      assert.ok(Math.abs(width - height * across / down) < 1, `${i}: ${width}x${height}`);
      assert.ok(Math.max(width, height) > 200 && width < 360 && height < 640);
    });
  });

  test('fits a wide photo of unknown shape on the rail, whole', async (t) => {
    site.add('wide.png', flatPng('red', 90, 20));
    const cards = ['wide', 'green'].map((name) => `<li><img src="${name}.png" alt="">`);
    const page = await site.open(t, gallery('flatness="1" gap="10" radius="0"', cards));
    const picture = await look(page);
    const [left, right] = span(picture, 'red');
    assert.ok(Math.abs(right - left - WIDTH * 0.8) < 4);
    assert.ok(Math.abs(2 * heightAt(picture, X) - WIDTH * 0.8 * 20 / 90) < 3);
    assert.equal(cardAt(picture, right + 14, Y), 'green');
  });

  test('is the same in a shadow root, and under a theme\'s rules', async (t) => {
    const plain = await look(await site.open(t, gallery()));
    const shadowed = await site.open(t, `<div><template shadowrootmode="open">
      <link rel="stylesheet" href="built/gallery.css"><link rel="stylesheet" href="page.css">
      ${gallery()}</template></div>`.replace('gallery.css"', 'gallery.css?own"'), {
      prepare: (opened) => opened.route('**/gallery.css', (route) => route.fulfill({ body: '' })),
    });
    assert.equal(difference(await look(shadowed), plain).off, 0);

    const themed = await site.open(t, `<div id="content">${gallery()}</div>`, { css: `
      #content img { max-width: 100%; width: 100%; height: auto; margin: 2em; border: 4px solid }
      #content :is(ul, li, figure) { margin: 1em 0; padding-left: 2em; list-style: disc }` });
    assert.equal(difference(await look(themed), plain).off, 0);
  });

  test('fills a parent that shrinks to fit, widens no column, and can be rounded', async (t) => {
    const page = await site.open(t, `<p></p><div id="fit">${gallery()}</div>
      <div id="grid"><div>${gallery()}</div></div>`, { css: `p { margin: 0 }
      #fit { width: fit-content } #grid { display: grid; grid-template-columns: 1fr 1fr }
      scrim-gallery { border-radius: 60px }` });
    assert.deepEqual((await boxes(page, 'scrim-gallery')).map(({ width }) => width), [WIDTH, X]);
    assert.deepEqual(pixel(await look(page), 3, HEIGHT - 3), [255, 255, 255, 255]);
  });

  test('prints every photo', async (t) => {
    const page = await site.open(t, gallery(), { viewport: { width: 700, height: 900 } });
    await page.emulateMedia({ media: 'print' });
    await rest(page);
    const picture = await screenshot(page);
    assert.deepEqual((await boxes(page, 'li img')).map(({ x, y }) =>
      cardAt(picture, x + 20, y + 20)), NAMES);
  });

  test('keeps the heading clear of a column', async (t) => {
    const page = await site.visit(t, `${site.url}built/`);
    await page.$eval('scrim-gallery', (element) => element.setAttribute('direction', 'vertical'));
    const [heading, column] = await boxes(page, 'h1, scrim-gallery');
    assert.ok(heading.bottom <= column.top && column.bottom <= HEIGHT);
  });

  test('stays within Android\'s eight contexts, however many galleries there are', async (t) => {
    const page = await site.open(t, gallery('', [card('red')]).repeat(6));
    for (const element of await page.locator('scrim-gallery').all()) {
      await element.evaluate((shown) => shown.scrollIntoView());
      await until(() => element.getAttribute('data-backend'));
    }
    await until(async () => await page.locator('canvas').count() <= 4);
    await page.evaluate(() => scrollTo(0, 0));
    await until(() => page.locator('scrim-gallery').first().getAttribute('data-backend'));
  });
});

describe('cards', () => {
  test('follow a picture\'s source through the theme and the window', async (t) => {
    const page = await site.open(t, `<scrim-gallery theme="light"><picture>
      <source media="(min-width: 490px)" srcset="blue.png">
      <source media="(prefers-color-scheme: dark)" srcset="green.png">
      <img src="red.png" alt=""></picture></scrim-gallery>`, { css: `main { width: ${WIDTH}px }` });
    await page.emulateMedia({ colorScheme: 'dark' });
    await untilShown(page, 'green');
    await page.setViewportSize({ width: 500, height: HEIGHT });
    await untilShown(page, 'blue');
  });

  test('load for a lazy loader that never sees them, with or without a placeholder', async (t) => {
    const cards = NAMES.map((name, i) =>
      `<li><img ${i % 2 ? 'src="red.png"' : ''} data-src="${name}.png" alt="">`);
    const page = await site.open(t, gallery('', cards));
    await press(page, 'Previous');
    await untilShown(page, 'magenta');
  });

  test('leave the rail when a class hides them', async (t) => {
    const css = '.filtered li:nth-child(2) { display: none }';
    const page = await site.open(t, gallery(), { css });
    await toggle(page, 'filtered');
    await untilCount(page, '1 / 5');
    await page.mouse.click(WIDTH - 40, Y);
    assert.equal(await hash(page), '#blue');
  });

  test('are tried again after a failure', async (t) => {
    let isDown = true;
    const page = await site.open(t, gallery(), {
      prepare: (opened) =>
        opened.route('**/red.png', (route) => isDown ? route.abort() : route.continue()),
    });
    isDown = false;
    await untilShown(page, 'red');
  });

  test('wrap their titles whole, end them with an ellipsis, and read an emoji', async (t) => {
    site.add('narrow.png', flatPng('red', 20, 40));
    const titled = (title) => `<li><a href="#a"><figure>
      <img src="narrow.png" width="20" height="40" alt="">
      <figcaption>${title}</figcaption></figure></a>`;
    const cards = [
      'Lisbon, (Alfama) at dusk', 'Donaudampfschifffahrtsgesellschaft Wien',
      'Hi <img src="red.png" alt="☺">',
    ].map(titled);
    const page = await site.open(t, gallery('size="190"', cards), {
      css: 'main { font-family: "DejaVu Sans Mono" }',
      prepare: (opened) => opened.addInitScript(() => {
        window.lines = new Set();
        OffscreenCanvasRenderingContext2D.prototype.fillText = (line) => window.lines.add(line);
      }),
    });
    await untilCount(page, '1 / 3');
    assert.deepEqual(await page.evaluate(() => [...window.lines].sort()),
      ['(Alfama)', 'Donaudam', 'Hi ☺', 'Lisbon,', 'at dusk', 'fahrtsg…', 'pfschiff']);
  });
});
