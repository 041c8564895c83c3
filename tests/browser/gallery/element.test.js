// <scrim-gallery> in Chromium: its surface, its input, and the content that it enhances.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { screenshot, serve } from '../../support/browser.js';
import { difference, pixel } from '../../support/picture.js';
import { folder, scrim } from '../../support/scrim.js';
import {
  HEIGHT, MOVING, NAMES, WIDTH, X, Y, card, cardAt, flatPng, gallery, hash, heightAt, look, rest,
  set, span, until, untilCount, untilShown, useSite, violations, widthAt, withoutGpu,
} from './fixture.js';

const site = useSite();

describe('the surface', () => {
  test('curves round the viewer, swells a third of the way across, and flattens', async (t) => {
    const page = await site.open(t, gallery('gap="0" radius="0" bulge="0"'));
    const plain = await look(page);
    assert.ok(heightAt(plain, 2) > heightAt(plain, X) * 1.15);
    assert.equal(heightAt(plain, 2), heightAt(plain, WIDTH - 3));

    await set(page, 'bulge', '2');
    await page.getByRole('button', { name: 'Next' }).click();
    const waved = await look(page);
    const swell = (share) => heightAt(waved, WIDTH * share) - heightAt(plain, WIDTH * share);
    assert.ok(swell(1 / 3) > 8 && swell(0.05) < 0 && swell(2 / 3) < -4);

    await page.evaluate(() => document.body.style.setProperty('--scrim-flatness', 1));
    const flat = await look(page);
    assert.equal(new Set([2, 100, X, 400].map((x) => heightAt(flat, x))).size, 1);
  });

  test('follows the theme and its colours', async (t) => {
    const page = await site.open(t, gallery());
    assert.deepEqual(pixel(await look(page), 5, 5), [0xf3, 0xf1, 0xec, 255]);
    await set(page, 'theme', 'dark');
    assert.deepEqual(pixel(await look(page), 5, 5), [0x0c, 0x0c, 0x0e, 255]);
    await set(page, 'grid', 'oklch(0.87 0.29 142)');
    const picture = await look(page);
    const floor = [...Array(150).keys()].map((x) => pixel(picture, x, HEIGHT - 2));
    assert.ok(floor.some(([red, green]) => green > red + 15));
  });

  test('is a straight column that the page\'s scrolling pushes and bends', async (t) => {
    const page = await site.open(t, `${gallery('direction="vertical"')}<p class="tall">`, MOVING);
    const still = await look(page);
    assert.equal(widthAt(still, 20), widthAt(still, Y));

    await page.evaluate(() => scrollTo(0, 60));
    await untilCount(page, '2 / 6');
    await page.evaluate(() => scrollTo(0, 0));
    await untilCount(page, '1 / 6');

    // Frames stop once the drag has begun, to keep its picture.
    await rest(page);
    await page.mouse.move(X, 300);
    await page.mouse.down();
    await rest(page);
    await page.evaluate(() => {
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (callback) => {
        window.requestAnimationFrame = () => 1;
        return request(callback);
      };
    });
    await page.mouse.move(X, 140);
    await page.evaluate(() => window.someFrames());
    const pushed = await screenshot(page);
    assert.ok(widthAt(pushed, HEIGHT - 2) > widthAt(pushed, Y + 30) * 1.1);
  });
});

describe('the pointer', () => {
  test('opens the card that is drawn under it, and nothing between cards', async (t) => {
    const page = await site.open(t, gallery('bend="110" bulge="2" gap="24" size="90"'));
    const picture = await look(page);
    await page.evaluate(() => {
      window.opened = [];
      document.addEventListener('click', (event) => {
        event.preventDefault();
        window.opened.push(`${event.target.hash} ${event.ctrlKey}`);
      });
    });
    const expected = [];
    await page.keyboard.down('Control');
    for (const name of ['magenta', 'red', 'green']) {
      const [left, right] = span(picture, name);
      const top = Y - heightAt(picture, left + 12);
      const points = [[left + 2, Y], [right - 2, Y], [left + 12, top + 3], [left + 12, top - 4]];
      if (name === 'red') points.push([left - 4, Y], [right + 4, Y]);
      for (const [x, y] of points) await page.mouse.click(x, y);
      expected.push(...Array(3).fill(`#${name} true`));
    }
    assert.deepEqual(await page.evaluate(() => window.opened), expected);
  });

  test('keeps hold of the point it took, never clicks, and settles on a card', async (t) => {
    const page = await site.open(t, gallery());
    const [, edge] = span(await look(page), 'red');
    await page.mouse.move(edge, Y);
    await page.mouse.down();
    await page.mouse.move(80, Y, { steps: 3 });
    assert.ok(Math.abs(span(await look(page), 'red')[1] - 80) <= 2);
    await page.mouse.up();
    await untilShown(page, 'green');
    assert.equal(await hash(page), '');
    await page.mouse.click(X, Y);
    assert.equal(await hash(page), '#green');
  });

  test('flings with a finger, which can still scroll the page', async (t) => {
    const page = await site.open(t, `${gallery()}<p class="tall">`, { ...MOVING, hasTouch: true });
    const input = await page.context().newCDPSession(page);
    async function swipe(dx, dy) {
      const start = Date.now() / 1000;
      for (let step = 0; step <= 6; step++) {
        await input.send('Input.dispatchTouchEvent', {
          type: { 0: 'touchStart', 6: 'touchEnd' }[step] ?? 'touchMove',
          touchPoints: step < 6 ? [{ x: 300 + dx * step, y: 250 + dy * step }] : [],
          timestamp: start + step / 100,
        });
      }
    }
    await rest(page);
    await swipe(-20, 0);
    await untilCount(page, /[34] \/ 6/);
    await swipe(0, -30);
    await page.waitForFunction(() => scrollY > 0);
  });

  test('takes sideways wheels and leaves the rest to the page', async (t) => {
    const page = await site.open(t, `${gallery()}<p class="tall">`);
    await page.mouse.move(X, Y);
    await page.mouse.wheel(60, 0);
    await untilCount(page, '2 / 6');
    await page.mouse.wheel(5, 50);
    await page.waitForFunction(() => scrollY === 50);
    await rest(page);
    await untilCount(page, '2 / 6');
  });
});

describe('the keyboard and buttons', () => {
  test('move the focus and the rail together, and show the focus', async (t) => {
    const page = await site.open(t, gallery('loop="false"'));
    const unfocused = await look(page);
    for (let i = 0; i < 3; i++) await page.keyboard.press('Tab');
    assert.ok(difference(await look(page), unfocused).off > 0.005);

    const steps = [
      ['Tab', 1], ['ArrowRight', 2], ['End', 5], ['ArrowRight', 5], ['ArrowLeft', 4], ['Home', 0],
    ];
    for (const [key, place] of steps) {
      await page.keyboard.press(key);
      await untilCount(page, `${place + 1} / 6`);
      assert.equal(await page.evaluate(() => document.activeElement.hash), `#${NAMES[place]}`);
    }
    assert.ok(await page.getByRole('button', { name: 'Previous' }).isDisabled());
    await set(page, 'loop', '');
    await page.getByRole('button', { name: 'Previous' }).click();
    await untilShown(page, 'magenta');
  });

  test('run the other way in a right-to-left page', async (t) => {
    const page = await site.open(t, gallery('dir="rtl"'));
    assert.equal(cardAt(await look(page), 40, Y), 'green');
    await page.getByRole('link', { name: 'red' }).press('ArrowLeft');
    await untilShown(page, 'green');
    await page.mouse.click(40, Y);
    assert.equal(await hash(page), '#blue');
  });
});

describe('the work done', () => {
  test('is none at rest or off screen, and holds few of many textures', async (t) => {
    const cards = Array.from({ length: 300 }, (_, i) => card(NAMES[i % 6]));
    const page = await site.open(t, `${gallery('', cards)}<p class="tall">`, MOVING);
    const draws = () => page.evaluate(() => window.seen.draws);
    await page.getByRole('link').nth(152).focus();
    await untilShown(page, 'blue');
    assert.ok(await page.evaluate(() => window.seen.textures) <= 6);

    await page.evaluate(() => scrollTo(0, 1000));
    await rest(page);
    const before = await draws();
    await page.$eval('button', (previous) => previous.click());
    await set(page, 'bend', '30');
    await rest(page);
    assert.equal(await draws(), before);
    await page.evaluate(() => scrollTo(0, 0));
    await untilShown(page, 'green');
  });

  test('shows the row when the context is lost, recovers, and ends with removal', async (t) => {
    const page = await site.open(t, gallery());
    await page.getByRole('button', { name: 'Next' }).click();
    await page.evaluate(() => window.seen.gl.getExtension('WEBGL_lose_context').loseContext());
    await page.waitForSelector('scrim-gallery:not([data-backend])');
    await page.waitForSelector('[data-backend]');
    await untilShown(page, 'green');

    await page.$eval('scrim-gallery', (element) => document.body.append(element));
    await page.waitForSelector('[data-backend]');
    await page.$eval('scrim-gallery', (element) => element.remove());
    assert.ok(await page.evaluate(() => window.seen.gl.isContextLost()));
  });
});

describe('the content', () => {
  test('may be bare links, figures, pictures or images, and one may be broken', async (t) => {
    const page = await site.open(t, `<h1>Work</h1><scrim-gallery size="120" aspect="1" loop="false">
      <a href="#red"><img src="red.png" alt="Red"></a>
      <figure><a href="#green"><img src="green.png" alt="Green"></a><figcaption></figure>
      <picture><source srcset="blue.png"><img src="red.png" alt="Blue"></picture>
      <img src="missing.png" alt="Missing"></scrim-gallery>`);
    await page.evaluate(() => scrollTo(0, 1000));
    assert.deepEqual(await violations(page), []);
    await page.$eval('h1', (heading) => heading.remove());
    for (const name of ['green', 'blue']) {
      await page.getByRole('button', { name: 'Next' }).click();
      await untilShown(page, name);
    }
  });

  test('is followed as it changes', async (t) => {
    const page = await site.open(t, gallery());
    await page.$eval('img', (image) => image.src = 'cyan.png');
    await untilShown(page, 'cyan');

    const before = await look(page);
    await page.$eval('figcaption', (caption) => caption.firstChild.data = 'A much longer title');
    await until(async () => difference(await look(page), before).off > 0);

    await page.$eval('ul', (list) => list.prepend(list.lastElementChild));
    await untilCount(page, '2 / 6');
    await page.$eval('li', (item) => item.hidden = true);
    await untilCount(page, '1 / 5');

    const list = await page.$('ul');
    await list.evaluate((element) => element.remove());
    await page.waitForSelector('scrim-gallery:not([data-backend])');
    await list.evaluate((element) => document.querySelector('scrim-gallery').append(element));
    await page.waitForSelector('[data-backend]');
  });

  test('is repainted in a web font that arrives late', async (t) => {
    let arrive;
    const arrival = new Promise((resolve) => arrive = resolve);
    const page = await site.open(t, gallery(), {
      prepare: (opened) => opened.route('**/late.ttf', async (route) => {
        await arrival;
        await route.fulfill({ path: '/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf' });
      }),
    });
    await page.evaluate(() => {
      document.fonts.add(new FontFace('Late', 'url(late.ttf)', { display: 'swap' }));
      document.querySelector('ul').style.fontFamily = 'Late, serif';
    });
    await rest(page);
    await page.evaluate(() => {
      const { prototype } = OffscreenCanvasRenderingContext2D;
      prototype.fillText = function () {
        const [narrow, wide] = ['i', 'm'].map((letter) => this.measureText(letter).width);
        if (document.fonts.check(this.font)) window.isMonospace = narrow === wide;
      };
    });
    arrive();
    await until(() => page.evaluate(() => window.isMonospace));
  });
});

describe('the row', () => {
  async function assertIsRow(page) {
    assert.equal(await page.getAttribute('scrim-gallery', 'data-backend'), null);
    assert.equal(cardAt(await screenshot(page), 100, Y), 'red');
    await page.mouse.move(X, Y);
    await page.mouse.wheel(200, 0);
    const green = page.getByRole('link', { name: 'green' });
    const isSnapped = ({ x, width }) => Math.abs(x + width / 2 - X) < 1;
    await until(async () => isSnapped(await green.boundingBox()));
  }

  test('shows without JavaScript', async (t) => {
    await assertIsRow(await site.open(t, gallery(), { javaScriptEnabled: false, draws: false }));
  });

  test('and the rail show in a browser with no light-dark()', async (t) => {
    const sheet = fs.readFileSync(path.join(site.folder, 'built/gallery.css'), 'utf8');
    const body = sheet.replaceAll('light-dark(', 'unknown(');
    const page = await site.open(t, gallery(), {
      prepare: (opened) =>
        opened.route('**/gallery.css', (route) => route.fulfill({ body, contentType: 'text/css' })),
    });
    assert.deepEqual(pixel(await look(page), 5, 5), [255, 255, 255, 255]);
    await untilShown(page, 'red');
  });

  test('shows without a GPU, with working buttons', async (t) => {
    const page = await site.open(t, gallery(), { draws: false, prepare: withoutGpu });
    await assertIsRow(page);
    await page.getByRole('button', { name: 'Next' }).click();
    await untilShown(page, 'blue');
    await page.getByRole('link', { name: 'blue' }).press('ArrowRight');
    await untilShown(page, 'yellow');
  });

  test('shows if CORS forbids an image, and the rail if it allows it', async (t) => {
    const open = await serve(site.folder, { 'access-control-allow-origin': '*' });
    const closed = await serve(site.folder);
    t.after(() => [open, closed].forEach((server) => server.close()));
    const from = ({ url }) => gallery('', NAMES.map((name) => card(name, `${url}${name}.png`)));

    await untilShown(await site.open(t, from(open), { bypassCSP: true }), 'red');
    const page = await site.open(t, from(closed), { bypassCSP: true, draws: false });
    await page.waitForFunction(() => window.seen.draws);
    await page.waitForSelector('canvas', { state: 'detached' });
    await assertIsRow(page);
  });
});

describe('the generated pages', () => {
  test('give the list to screen readers, and break no rule or strict policy', async (t) => {
    const page = await site.visit(t, `${site.url}built/`);
    assert.equal(await page.getByRole('listitem').getByRole('link').count(), NAMES.length);
    assert.deepEqual(await violations(page), []);
  });

  test('can be embedded', async (t) => {
    const embed = fs.readFileSync(path.join(site.folder, 'built/embed.html'), 'utf8');
    await untilShown(await site.open(t, embed), 'blue');
  });

  test('drop the card of a removed photo from an embed that was pasted before', async (t) => {
    const photos = folder({ 'a.png': flatPng('red'), 'b.png': flatPng('green') });
    const build = () => scrim(['gallery', photos, '-o', path.join(site.folder, 'rebuilt')]);
    await build();
    const embed = fs.readFileSync(path.join(site.folder, 'rebuilt/embed.html'), 'utf8');
    fs.rmSync(path.join(photos, 'a.png'));
    fs.renameSync(path.join(photos, 'b.png'), path.join(photos, 'c.png'));
    await build();
    const page = await site.open(t, embed);
    await untilCount(page, '1 / 1');
    await untilShown(page, 'green');
  });

  test('curve when opened from disk, and open a photo', async (t) => {
    const page = await site.visit(t, `${pathToFileURL(site.folder)}/built/index.html`);
    await page.mouse.click(WIDTH - 40, Y);
    await page.getByRole('dialog', { name: 'Cyan' }).waitFor();
    await page.goBack();
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    await untilShown(page, 'cyan');
  });
});
