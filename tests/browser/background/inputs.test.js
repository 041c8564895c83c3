// What a shader gets from the page: its picture, its shape, the pointer and scrolling.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { serve } from '../../support/browser.js';
import { difference, encodePng, pixel } from '../../support/picture.js';
import { succeed } from '../../support/scrim.js';
import { assertNear, change, colorAt, look, testBoth, until, useSite } from './site.js';

const site = useSite(['photo', 'outline', 'inputs', 'paper']);

function writeImage(name, width, height, colorOf) {
  const data = Buffer.from(Array.from({ length: width * height }, (_, i) =>
    colorOf(i % width, Math.floor(i / width))).flat());
  fs.writeFileSync(path.join(site.root, name), encodePng({ width, height, data }));
}
// The shader leaves the first as it is.
writeImage('even.png', 100, 30, (x, y) => [2 * x, 8 * y, 2 * x, 255]);
writeImage('red.png', 8, 8, () => [255, 0, 0, 255]);
writeImage('blue.png', 8, 8, () => [0, 0, 255, 255]);
writeImage('logo.png', 20, 20, (x, y) => [0, 0, 0, x < 10 && y < 10 ? 255 : 0]);

testBoth('a picture stays where the page put it', async (t, backend) => {
  const content = '<img id=image src=even.png alt=Ramp>';
  const [live, plain] = await Promise.all([backend, 'none'].map((name) =>
    site.open(t, `<scrim-photo id=e backend=${name}>${content}</scrim-photo>`)));
  await until(live, 'e.dataset.backend');
  for (const css of [
    '',
    'object-fit: contain; object-position: left bottom',
    'object-fit: none; object-position: right 5px top 3px',
    'object-fit: fill; width: 30px; height: 20px; padding: 4px; margin-left: 6px',
  ]) {
    for (const page of [live, plain]) await change(page, `image.style.cssText = '${css}'`);
    await live.evaluate('spy.run(1)');
    const { psnr } = difference(await look(live), await look(plain));
    assert.ok(psnr > 38, `${psnr} dB with ${css}`);
  }
  assert.equal(await live.getByRole('img', { name: 'Ramp' }).count(), 1);
  assert.equal(await live.evaluate('performance.getEntriesByName(image.src).length'), 1);
});

test('a picture follows a new source, and shows again when the GPU is lost', async (t) => {
  const content = '<picture><img id=image src=even.png alt=""></picture>';
  const page = await site.show(t, 'photo', 'backend=webgl', { content });
  await page.evaluate('image.src = "red.png"; new Promise((resolve) => image.onload = resolve)');
  assert.deepEqual(await colorAt(page), [0, 0, 255]);
  await change(page, 'e.backend = "none"');
  assert.deepEqual(await colorAt(page), [255, 0, 0]);
});

test('a picture loads lazily, and follows the source that suits the window', async (t) => {
  const content = `<picture><source media="(width > 400px)" srcset="blue.png 1x">
    <img id=image src=red.png loading=lazy alt=""></picture>`;
  const page = await site.open(t, `<scrim-photo id=e>${content}</scrim-photo>`,
    { css: '#e { margin-top: 20000px; } #e.near { margin-top: 0; }' });
  assert.equal(await page.evaluate('image.currentSrc'), '');
  await change(page, 'e.className = "near"');
  await until(page, 'e.dataset.backend');
  assert.deepEqual(await colorAt(page), [0, 0, 255]);
  await page.evaluate('void (window.loading = new Promise((resolve) => image.onload = resolve))');
  await page.setViewportSize({ width: 500, height: 240 });
  await page.evaluate('loading.then(() => spy.settle())');
  assert.deepEqual(await colorAt(page), [255, 0, 0]);
});

test('a picture is upright and in sRGB, as the page shows it', async (t) => {
  await succeed('vips', ['icc_transform', 'even.png', 'wide.jpg[Q=100]', 'p3'], { cwd: site.root });
  // An EXIF segment whose one tag says to turn the image a quarter.
  const exif = Buffer.from('ffe10022457869660000' + '4d4d002a00000008'
    + '0001' + '011200030000000100060000' + '00000000', 'hex');
  const jpeg = fs.readFileSync(path.join(site.root, 'wide.jpg'));
  fs.writeFileSync(path.join(site.root, 'turned.jpg'),
    Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]));

  const [live, plain] = await Promise.all(['webgl', 'none'].map((name) => site.open(t,
    `<scrim-photo id=e backend=${name}><img id=image src=turned.jpg alt=""></scrim-photo>`)));
  await until(live, 'e.dataset.backend');
  assert.equal(await live.evaluate('image.naturalWidth'), 30);
  const { psnr } = difference(await look(live), await look(plain));
  assert.ok(psnr > 38, `${psnr} dB`);
});

test('a picture may be a canvas', async (t) => {
  const page = await site.show(t, 'photo', '', { content: '<canvas id=sketch></canvas>' });
  await change(page, `const pen = sketch.getContext('2d');
    pen.fillStyle = 'red';
    pen.fillRect(0, 0, 300, 150)`);
  await page.evaluate('spy.run(2)');
  assert.deepEqual(await colorAt(page), [0, 0, 255]);
});

test('a picture is the first paint of a hero, in either theme', async (t) => {
  for (const theme of ['light', 'dark']) {
    const body = `<scrim-photo layout=hero theme=${theme}><img src=red.png alt=""></scrim-photo>`;
    const css = 'scrim-photo::before, scrim-photo::after { background: blue; }';
    const page = await site.open(t, body, { css, javaScriptEnabled: false });
    assert.deepEqual(await colorAt(page), [255, 0, 0]);
  }
});

test('a picture that CORS forbids stays plain, and the event says why', async (t) => {
  const other = await serve(site.root);
  const page = await site.browser.newPage();
  t.after(() => page.close());
  fs.writeFileSync(path.join(site.root, 'foreign.html'), `<!doctype html><body style="margin: 0">
    <link rel=stylesheet href=photo/photo.css><script defer src=photo/photo.js></script>
    <script>addEventListener('scrim-error', (e) => window.said = e.detail.cause.message)</script>
    <scrim-photo id=e><img src="${site.server.url}red.png" alt=""></scrim-photo>`);
  await page.goto(`${other.url}foreign.html`);
  await until(page, 'e.dataset.state === "failed"');
  assert.match(await page.evaluate('said'), /red\.png: .*crossorigin/);
  assert.deepEqual(await colorAt(page), [255, 0, 0]);
});

test('a video is drawn for its new frames, and pauses with the effect', async (t) => {
  const content = '<video id=video muted></video>';
  const page = await site.open(t, `<scrim-photo id=e>${content}</scrim-photo>`,
    { realClock: true });
  await page.evaluate(() => {
    const context = document.createElement('canvas').getContext('2d');
    window.film = (color) => {
      context.fillStyle = color;
      context.fillRect(0, 0, 300, 150);
    };
    window.video.srcObject = context.canvas.captureStream();
    window.film('#f00');
    window.video.play();
  });
  await until(page, 'e.dataset.backend');
  assertNear(await colorAt(page), [0, 0, 255], 8);
  const draws = await page.evaluate('spy.settle().then(() => spy.draws)');
  assert.equal(await page.evaluate('spy.settle().then(() => spy.draws)'), draws);
  await page.evaluate('film("#00f")');
  await until(page, `spy.draws > ${draws}`);
  assertNear(await colorAt(page), [255, 0, 0], 8);

  await page.getByRole('button', { name: 'pause' }).click();
  await until(page, 'video.paused');
  await page.getByRole('button', { name: 'play' }).click();
  await until(page, '!video.paused');
});

testBoth('a shape is the distance to an image\'s alpha', async (t, backend) => {
  const content = '<img data-shape src=logo.png alt="">';
  const css = 'img { position: absolute; left: 10px; top: 4px; }';
  const picture = await look(await site.show(t, 'outline', `backend=${backend}`, { content, css }));
  assert.deepEqual(pixel(picture, 15, 8), [255, 0, 0, 255]);
  assertNear(pixel(picture, 30, 8), [0, 4 * 10.5, 0, 255], 1);
  assertNear(pixel(picture, 15, 44), [0, 4 * 30.5, 0, 255], 1);
  // The edge is known at the middle of each texel's side, so half a texel from the corner.
  assertNear(pixel(picture, 49, 43), [0, 4 * Math.hypot(29.5, 30), 0, 255], 1);
});

test('a shape lies on its text, as that wraps and is edited', async (t) => {
  const content = '<h1 id=text data-shape>Big <i>word</i></h1>';
  const css = `#e { width: 150px; height: 160px; }
    h1 { margin: 0; color: red; font: 900 50px/1.1 Late, sans-serif; text-transform: uppercase; }
    #e::part(backdrop) { background: black; }`;
  const [live, plain] = await Promise.all(['webgl', 'none'].map((name) =>
    site.open(t, `<scrim-outline id=e backend=${name}>${content}</scrim-outline>`, { css })));
  await until(live, 'e.dataset.backend');
  for (const edit of ['', 'text.firstChild.data = "An x "', 'text.style.letterSpacing = "-3px"',
    `const face = new FontFace('Late', 'local("DejaVu Serif Bold")', { weight: 900 });
    document.fonts.add(face)`]) {
    for (const page of [live, plain]) await change(page, edit);
    const [drawn, typeset] = await Promise.all([live, plain].map(async (page) =>
      (await look(page, 150, 160)).data.filter((_, i) => i % 4 === 0)));
    const inked = typeset.filter((red) => red > 127).length;
    const off = drawn.filter((red, i) => Math.abs(red - typeset[i]) > 160).length;
    assert.ok(inked > 1000 && off < inked / 20, `${off} of ${inked} pixels after ${edit}`);
  }
  assert.equal(await live.evaluate('getComputedStyle(text).webkitTextFillColor'),
    'rgba(0, 0, 0, 0)');
});

test('a shape may be inline SVG', async (t) => {
  const page = await site.browser.newPage();
  t.after(() => page.close());
  fs.writeFileSync(path.join(site.root, 'svg.html'), `<!doctype html><body style="margin: 0">
    <link rel=stylesheet href=outline/outline.css><script defer src=outline/outline.js></script>
    <style>circle + circle { fill: none }</style>
    <scrim-outline id=e><svg data-shape viewBox="0 0 2 2" width=40>
      <circle cx=1 cy=1 r=.5 /><circle cx=1 cy=1 r=1 /></svg></scrim-outline>`);
  await page.goto(`${(await serve(site.root)).url}svg.html`);
  await until(page, 'e.dataset.backend');
  assert.deepEqual(await colorAt(page, 20, 20), [255, 0, 0]);
  assertNear(await colorAt(page, 36, 20), [0, 4 * 6.5, 0], 3);
});

test('a transition of a registered property drives its parameter', async (t) => {
  const css = `@property --scrim-gain { syntax: "<number>"; inherits: true; initial-value: 1; }
    #e { transition: --scrim-gain 1000s steps(2, jump-start); }`;
  const page = await site.show(t, 'paper', '', { css });
  await change(page, 'e.style.setProperty("--scrim-gain", 0)');
  await page.evaluate('spy.run(2)');
  assertNear(await page.evaluate('spy.value("gain")'), 0.5, 0.01);
});

test('iMouse moves only while pressed, and w marks the frame of the press', async (t) => {
  const page = await site.show(t, 'inputs', '');
  const mouse = () => page.evaluate('spy.run(1), spy.value("iMouse", 4).map((lane) => lane + 0)');
  await page.mouse.move(10, 8);
  assert.deepEqual(await mouse(), [0, 0, 0, 0]);
  await page.mouse.down();
  assert.deepEqual(await mouse(), [10, 40, 10, 40]);
  await page.mouse.move(20, 18);
  assert.deepEqual(await mouse(), [20, 30, 10, -40]);
  await page.mouse.up();
  await page.mouse.move(30, 28);
  assert.deepEqual(await mouse(), [20, 30, -10, -40]);
});

test('pointer_velocity is in pixels a second, and dies away', async (t) => {
  const page = await site.show(t, 'inputs', '');
  for (let i = 0; i < 20; i++) {
    await page.mouse.move(5 + 2 * i, 5 + i);
    await page.evaluate('spy.run(1)');
  }
  assertNear(await page.evaluate('spy.value("pointer_velocity", 2)'), [120, -60], 2);
  await page.evaluate('spy.run(90)');
  assert.deepEqual(await page.evaluate('[spy.value("pointer_velocity"), spy.waiting.size]'),
    [0, 0]);
});

test('scroll_progress follows the element, or the page, and draws only then', async (t) => {
  const css = 'body { height: 1240px; } #e { position: absolute; top: 200px; height: 60px; }';
  const page = await site.show(t, 'inputs', '', { css });
  const progressAt = async (y) => {
    await change(page, `spy.draws = 0, scrollTo(0, ${y})`);
    assert.equal(await page.evaluate('spy.run(5), spy.draws'), 1);
    return page.evaluate('spy.value("scroll_progress")');
  };
  assertNear(await progressAt(110), 0.5, 1e-6);
  assertNear(await progressAt(230), 0.9, 1e-6);
  await change(page, 'e.style.position = "fixed"');
  assertNear(await progressAt(750), 0.75, 1e-6);
});
