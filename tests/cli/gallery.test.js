// `scrim gallery`: photos as people keep them, rebuilds, and Hugo.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import {
  ORANGE, PURPLE, all, assertNear, decode, images, png, read, sources, titles,
} from '../support/gallery.js';
import { withExif } from '../support/photos.js';
import { pixel } from '../support/picture.js';
import { folder, isNpm, scrim, succeed, tryScrim } from '../support/scrim.js';

test('every format comes out in sRGB, upright and without metadata', async () => {
  const photos = folder({ 'plain.png': png(), 'see-through.png': png(ORANGE, [0, 0, 0, 0]) });
  const vips = (...args) => succeed('vips', args, { cwd: photos });
  await Promise.all([
    ...['avif', isNpm ? 'gif' : 'heic', 'tif', 'webp'].map((type) =>
      vips('copy', 'plain.png', `a-${type}.${type}`)),
    vips('icc_transform', 'plain.png', 'p3.jpg[Q=95]', 'p3', '--input-profile', 'srgb'),
    vips('colourspace', 'plain.png', 'deep.png', 'rgb16'),
  ]);
  const jpeg = (await vips('copy', 'plain.png', '.jpg[strip,Q=95]')).bytes;
  fs.writeFileSync(path.join(photos, 'turned.JPEG'),
    withExif(jpeg, { Orientation: 6, Make: 'Private' }));
  await vips('bandjoin_const', 'turned.JPEG', 'turned-faint.webp[lossless]', '250');

  const built = folder();
  await scrim(['gallery', photos, '-o', built]);
  assert.equal(sources(built).length, 10);
  await Promise.all(sources(built).map(async (file) => {
    const picture = await decode(file);
    const isClear = file.includes('see-through');
    assert.equal(picture.width, file.includes('turned') ? 32 : 64);
    assert.equal(path.extname(file), isClear || file.includes('faint') ? '.webp' : '.jpg');
    assertNear(pixel(picture, 4, 4).slice(0, 3), ORANGE, file);
    const far = pixel(picture, picture.width - 4, picture.height - 4);
    assertNear(isClear ? far.slice(3) : far.slice(0, 3), isClear ? [0] : PURPLE, file);
    assert.doesNotMatch(fs.readFileSync(file, 'latin1'), /Private|Exif\0\0MM|ICC_PROFILE|ICCP/);
  }));
});

test('the script is at most 12,000 bytes gzipped', async () => {
  const built = folder();
  await scrim(['gallery', folder({ 'a.png': png() }), '-o', built]);
  assert.ok(gzipSync(read(built, 'gallery.js'), { level: 9 }).length <= 12_000);
});

test('a large photo gets the sizes that its srcset names', async () => {
  const built = folder();
  await scrim(['gallery', folder({ 'big.png': png(ORANGE, PURPLE, 1200, 800) }), '-o', built]);
  const srcset = all(read(built, 'index.html'), /srcset="(.*)"/g)[0].split(', ');
  const widths = await Promise.all(srcset.map(async (entry) => {
    const [file, width] = entry.split(' ');
    return [width, (await decode(path.join(built, file))).width];
  }));
  assert.deepEqual(widths, [['720w', 720], ['1200w', 1200]]);
});

test('any name is text, the order is natural, and litter is skipped', async () => {
  const photos = folder({
    'b 10.png': png(), 'B 9.PNG': png(), 'c/one.png': png(), 'c/one.jpg': png(PURPLE),
    '<i>&"{{x}}" #?%[1].png': png(), '東京.png': png(), 'raw.dng': '', 'notes.txt': '',
    '._b.png': '', '.DS_Store': '', 'Thumbs.db': '', '@eaDir/b.png': '', '__MACOSX/b.png': '',
  });
  const undecodable = Buffer.from(`${photos}/z\xff.png`, 'latin1');
  fs.writeFileSync(isNpm ? undecodable.toString() : undecodable, png());
  fs.symlinkSync(photos, path.join(photos, 'circle'));
  const built = folder();
  const { stderr } = await scrim(['gallery', photos, '-o', built]);
  assert.deepEqual(titles(built), [
    '&lt;i&gt;&amp;&quot;&#123;&#123;x}}&quot; #?%[1]',
    'B 9', 'B 10', 'One', 'One', 'Z\ufffd', '東京',
  ]);
  assert.equal(new Set(sources(built).filter(fs.existsSync)).size, 7);
  assert.match(stderr, /raw\.dng: .*left out/);
});

test('damaged photos and script links are named, and the rest is built', async () => {
  const noise = (await succeed('vips', ['gaussnoise', '.jpg', '200', '200'])).bytes;
  const tables = noise.indexOf(Buffer.from([0xff, 0xdb]));
  const photos = folder({
    'cut.jpg': noise.subarray(0, noise.length / 2),
    'empty.png': '',
    'drawing.png': '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    'padded.jpg': Buffer.concat([noise.subarray(0, tables), Buffer.alloc(2),
      noise.subarray(tables)]),
    'whole.png': png(),
    'Captions.CSV': 'padded,<b>,/a?b&c,"An ""alt"""\nwhole,Whole,javascript:alert(1)\n',
  });
  const built = folder();
  const { status, stderr } = await tryScrim(['gallery', photos, '-o', built]);
  assert.equal(status, 1);
  assert.deepEqual(all(stderr, /([\w.]+(:\d+)?): (cannot read|a javascript)/g),
    ['Captions.CSV:2', 'cut.jpg', 'drawing.png', 'empty.png']);
  assert.doesNotMatch(stderr, /VIPS/);
  assert.deepEqual(titles(built), ['&lt;b&gt;', 'Whole']);
  assert.match(read(built, 'index.html'), /href="\/a\?b&amp;c"[^]*alt="An &quot;alt&quot;"/);
  assert.doesNotMatch(read(built, 'index.html'), /javascript/);
});

test('a rebuild redoes what changed, and deletes only its own files', async () => {
  const photos = folder({
    'same.png': png(), 'edited.png': png(), 'removed.png': png(), 'old.png': png(),
    'out/gallery-images/mine-0123456789-64.jpg': 'mine', 'out/logo.png': png(),
  });
  const built = path.join(photos, 'out');
  assert.match((await scrim(['gallery', photos, '-o', built])).stderr,
    /mine-0123456789-64\.jpg: .*left out, with 1 more: inside the output folder/);
  const inode = () => fs.statSync(sources(built).at(-1)).ino;
  const first = inode();

  fs.writeFileSync(path.join(photos, 'edited.png'), png(PURPLE, ORANGE));
  fs.rmSync(path.join(photos, 'removed.png'));
  fs.renameSync(path.join(photos, 'old.png'), path.join(photos, 'new.png'));
  assert.match((await scrim(['gallery', photos, '-o', built])).stderr, /3 photos \(1 unchanged\)/);
  assert.equal(inode(), first);
  assert.deepEqual(images(built).map((name) => name.split('-')[0]),
    ['edited', 'edited', 'mine', 'old', 'same']);
  assertNear(pixel(await decode(sources(built)[0]), 4, 4), PURPLE, 'the edit');

  fs.rmSync(sources(built)[0]);
  assert.match((await scrim(['gallery', photos, '-o', built])).stderr, /2 unchanged/);

  fs.rmSync(path.join(built, 'logo.png'));
  await scrim(['gallery', photos, '-o', photos]);
  assert.deepEqual(images(photos).map((name) => name.split('-')[0]), ['edited', 'new', 'same']);
  assert.deepEqual(fs.readFileSync(path.join(photos, 'same.png')), png());
});

test('the user\'s own files stay, and bad input writes nothing', async () => {
  const photos = folder({ 'a.png': png(), 'bad.csv': 'a,"Open' });
  const site = folder({ 'index.html': 'mine' });
  const built = await scrim(['gallery', photos, '-o', site, '--url', '/my work']);
  assert.match(built.stderr, /index\.html: .*kept as it is[^]*\. Paste embed\.html/);
  assert.equal(read(site, 'index.html'), 'mine');
  assert.match(read(site, 'embed.html'), /src="\/my%20work\/gallery\.js"/);

  const taken = folder({ 'gallery.css': 'mine' });
  await Promise.all([
    [[photos], 1, /gallery\.css: scrim did not make this file/],
    [[photos, '--captions', path.join(photos, 'bad.csv')], 1, /bad\.csv:1: this quote is never/],
    [[folder()], 1, /no photos here/],
    [[path.join(photos, 'nowhere')], 1, /nowhere: cannot read the folder/],
    [[photos, '--set', 'direction=up'], 1, /direction takes horizontal or vertical, not 'up'/],
    [[photos, '--set', 'onclick=x'], 1, /no setting 'onclick'; it has direction, /],
    [[photos, '--order', 'captions'], 1, /needs captions\.csv/],
    [[photos, '--order', 'size'], 2, /--order/],
    [[photos, '--hugo', site], 2, /--hugo does not go with/],
  ].map(async ([args, wanted, message]) => {
    const { status, stderr } = await tryScrim(['gallery', ...args, '-o', taken]);
    assert.match(stderr, message);
    assert.equal(status, wanted);
  }));
  assert.deepEqual(fs.readdirSync(taken), ['gallery.css']);
  assert.equal(read(taken, 'gallery.css'), 'mine');
});

test('a Hugo site shows several galleries on a page, under a base path', async () => {
  const site = folder({
    'hugo.toml': 'baseURL = "https://example.com/my/site/"\nstaticDir = "files"',
    'layouts/_default/single.html': '{{ .Content }}',
    'content/post.md': `---\ntitle: Post\n---\n{{< scrim-gallery "trip" >}}\n
{{< scrim-gallery name="work" direction="vertical" class="a<b" >}}`,
  });
  const photos = folder({
    'Trip/{{ .Site }}.png': png(),
    'other/b.png': png(),
    'other/c.png': png(ORANGE, ORANGE, 1200, 800),
    'other/captions.txt': 'b | B | https://example.com/?{{',
  });
  await scrim(['gallery', path.join(photos, 'Trip'), '--hugo', site]);
  await scrim(['gallery', path.join(photos, 'other'), '--hugo', site, '--name', 'work',
    '--set', 'direction=horizontal', '--set', 'next-label="}}"']);
  await succeed('hugo', ['--quiet', '--source', site]);

  const page = read(site, 'public/post/index.html');
  assert.equal(all(page, /(<scrim-gallery)/g).length, 2);
  assert.match(page, /<scrim-gallery class="a&lt;b" direction="vertical" next-label="&#34;}}&#34;">/);
  assert.match(page, /&#123;&#123; \.Site }}<\/figcaption>/);
  const urls = all(page, /[" ]\/my\/site\/([^" ]+)/g);
  assert.equal(urls.length, 13);
  for (const url of urls) assert.ok(fs.existsSync(path.join(site, 'public', url)), url);
});
