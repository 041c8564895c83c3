// `scrim gallery` over an earlier build: its own, another folder's, and that of release 0.1.0.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import {
  ORANGE, PURPLE, all, assertNear, decode, images, png, read, titles,
} from '../support/gallery.js';
import { pixel } from '../support/picture.js';
import { folder, root, scrim, tryScrim } from '../support/scrim.js';

const GREEN = [40, 160, 60, 255];
const named = (page) => [...new Set(all(page, /(gallery-images\/[\w-]+\.jpg)/g))];
const slugs = (built) => images(built).map((name) => name.split('-')[0]);

test('settings outlast a rebuild, until they are changed or dropped', async () => {
  const [photos, built] = [folder({ 'a.png': png() }), folder()];
  const build = async (...settings) => {
    await scrim(['gallery', photos, '-o', built, ...settings.flatMap((each) => ['--set', each])]);
    const [page, embed] = ['index.html', 'embed.html'].map((name) =>
      all(read(built, name), /<scrim-gallery(.*)>/g)[0]);
    assert.equal(page, embed);
    return page;
  };
  const first = ' direction="vertical" next-label="&quot;Näch&lt;"';
  assert.equal(await build('direction=vertical', 'next-label="Näch<'), first);
  assert.equal(await build(), first);
  assert.equal(await build('next-label=', 'aspect=4 / 5'), ' direction="vertical" aspect="4 / 5"');
});

test('a pasted embed outlasts renames, swaps and edits, and a removed photo goes', async () => {
  const photos = folder({
    '1.png': png(ORANGE), '2.png': png(PURPLE), 'edited.png': png(ORANGE, ORANGE),
    'removed.png': png(GREEN),
  });
  const built = folder();
  const rebuild = () => scrim(['gallery', photos, '-o', built]);
  await rebuild();
  const pasted = named(read(built, 'embed.html')).map((file) => path.join(built, file));

  const move = (from, to) => fs.renameSync(path.join(photos, from), path.join(photos, to));
  move('2.png', '3.png');
  move('1.png', '2.png');
  fs.rmSync(path.join(photos, 'removed.png'));
  for (const edit of [png(PURPLE, PURPLE), png(GREEN, GREEN, 48)]) {
    fs.writeFileSync(path.join(photos, 'edited.png'), edit);
    await rebuild();
  }
  await rebuild();
  for (const [i, color] of [ORANGE, PURPLE, GREEN].entries()) {
    assertNear(pixel(await decode(pasted[i]), 4, 4), color, pasted[i]);
  }
  const files = fs.readdirSync(path.join(built, 'gallery-images'));
  assert.doesNotMatch(files.join(), /removed/);

  fs.rmSync(path.join(photos, 'edited.png'));
  await rebuild();
  assert.deepEqual(slugs(built), ['1', '2']);
});

test('a folder of the same name takes no other\'s place, unless forced', async () => {
  for (const [first, second] of [['2023/Trip', '2024/Trip'], ['東京 1', '京都 1']]) {
    const cwd = folder({
      [`${first}/a.png`]: png(), [`${second}/b.png`]: png(PURPLE), 'site/hugo.toml': '',
    });
    const targets = [['--hugo', /--name/, 'static'], ['-o', / -o/, 'gallery-images']];
    for (const [target, wayOut, inside] of targets) {
      const build = (source, ...more) =>
        tryScrim(['gallery', source, target, 'site', ...more], { cwd });
      const photos = () => fs.readdirSync(path.join(cwd, 'site', inside), { recursive: true })
        .filter((name) => name.endsWith('.jpg')).map((name) => path.basename(name)[0]);
      await build(first);
      const { status, stderr } = await build(second);
      assert.equal(status, 1);
      assert.match(stderr, /from another source.*--force/);
      assert.match(stderr, wayOut);
      assert.deepEqual(photos(), ['a']);
      assert.equal((await build(second, '--force')).status, 0);
      assert.deepEqual(photos(), ['b']);
    }
  }
});

test('a page or an image that the user has edited stays', async () => {
  const [photos, built] = [folder({ 'a.png': png(), 'b.png': png(PURPLE) }), folder()];
  await scrim(['gallery', photos, '-o', built]);
  fs.appendFileSync(path.join(built, 'index.html'), 'mine');
  fs.appendFileSync(path.join(built, 'gallery-images', images(built)[0]), 'mine');
  fs.rmSync(path.join(photos, 'a.png'));
  const { stderr } = await scrim(['gallery', photos, '-o', built]);
  assert.match(stderr, /index\.html: .*edited[^]*a-\w+-64\.jpg: .*kept, since it has been edited/);
  assert.match(read(built, 'index.html'), /mine$/);
  assert.deepEqual(slugs(built), ['a', 'b']);
});

/** Release 0.1.0 built it from kept.png and gone.png. Its scripts and stylesheet are left out. */
function earlierGallery() {
  const built = folder();
  fs.cpSync(path.join(root, 'tests/cli/gallery-0.1.0'), built, { recursive: true });
  const now = new Date();
  for (const name of fs.readdirSync(built, { recursive: true })) {
    fs.utimesSync(path.join(built, name), now, now);
  }
  const photos = folder({
    'kept.png': png(ORANGE, ORANGE, 2400, 1600),
    'new.png': png(GREEN),
    'captions.csv': 'kept,Kept & well,,Orange',
  });
  return [photos, built];
}

test('a gallery of release 0.1.0 is rebuilt, and its embed still works', async () => {
  const [photos, built] = earlierGallery();
  const pasted = named(read(built, 'embed.html'));
  await scrim(['gallery', photos, '-o', built]);
  assert.deepEqual(titles(built), ['Kept &amp; well', 'New']);
  assert.deepEqual(pasted.map((file) => fs.existsSync(path.join(built, file))),
    [false, true, true, true]);
});

test('a gallery of release 0.1.0 keeps its edits, and is not given to other photos', async () => {
  const [photos, built] = earlierGallery();
  const others = await tryScrim(['gallery', folder({ 'kept.png': png() }), '-o', built]);
  assert.match(others.stderr, /embed\.html: .*--force/);
  assert.equal(images(built).length, 4);

  const edited = read(built, 'index.html').replace('Kept &amp; well', 'My words');
  fs.writeFileSync(path.join(built, 'index.html'), edited);
  await scrim(['gallery', photos, '-o', built]);
  assert.equal(read(built, 'index.html'), edited);
});
