// `scrim gallery`: what photos say of themselves, their order, and those that move.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { ORANGE, all, images, png, read, sources, titles } from '../support/gallery.js';
import { withExif, withIptc, withSegment, withXmp } from '../support/photos.js';
import { folder, run, scrim, succeed, tryScrim, withoutPrograms } from '../support/scrim.js';

const vips = async (cwd, ...args) => (await succeed('vips', args, { cwd })).bytes;
const jpeg = await vips(folder({ 'a.png': png() }), 'copy', 'a.png', '.jpg[strip]');
const items = (texts) => texts.map((text) => `<rdf:li>${text}</rdf:li>`).join('');
const list = (name, ...texts) => `<${name}><rdf:Alt>${items(texts)}</rdf:Alt></${name}>`;

async function build(photos, ...options) {
  const built = folder();
  await scrim(['gallery', photos, '-o', built, ...options]);
  return built;
}

test('titles and alt text come from the captions, then the metadata, then the name', async () => {
  const described = withXmp(withExif(jpeg, { ImageDescription: 'Stale' }), [
    list('xmpMM:Pantry', `<rdf:Description>${list('dc:title', 'A layer')}</rdf:Description>`),
    list('dc:title', 'Tram &amp; &lt;b&gt;', 'Eléctrico'), list('dc:description', 'On a\nhill'),
  ].join(''));
  const built = await build(folder({
    'a.jpg': described,
    'b.jpg': withXmp(jpeg,
      list('Iptc4xmpCore:AltTextAccessibility', 'A cat') + list('dc:description', 'Tom')),
    'c.jpg': withIptc(jpeg, [[2, 5, Buffer.from('Café', 'latin1')], [2, 120, Buffer.from('Cups')]]),
    'd.jpg': withIptc(jpeg, [[1, 90, Buffer.from('\x1b%G')], [2, 105, Buffer.from('東京')]]),
    'e.jpg': withExif(jpeg, { ImageDescription: 'From EXIF' }),
    'f.jpg': withExif(jpeg, { ImageDescription: 'OLYMPUS DIGITAL CAMERA   ' }),
    'g.jpg': described,
    'h.png': png(),
    'h.xmp': `\ufeff<rdf:RDF><rdf:Description photoshop:Headline="Beside it"/></rdf:RDF>`,
    'captions.csv': 'g,Mine',
  }));
  assert.deepEqual(titles(built),
    ['Tram &amp; &lt;b&gt;', 'Tom', 'Café', '東京', 'From EXIF', 'F', 'Mine', 'Beside it']);
  assert.deepEqual(all(read(built, 'index.html'), / alt="(.*?)"/g),
    ['On a hill', 'A cat', 'Cups', '', '', '', 'On a hill', '']);
});

test('images keep the creator and copyright, and nothing else', async () => {
  const rights = list('dc:rights', '© Ana &amp; Co') + list('exif:GPSLatitude', '38,42N');
  const photos = folder({
    'a.jpg': withXmp(withExif(jpeg, { Artist: 'Ana Reis', Make: 'Private' }), rights),
  });
  await vips(photos, 'bandjoin_const', 'a.jpg', 'b.webp[lossless]', '250');
  const built = await build(photos);
  assert.deepEqual(sources(built).map(path.extname), ['.jpg', '.webp']);
  for (const file of sources(built)) {
    const { stdout } = await succeed('vipsheader', ['-f', 'xmp-data', file]);
    assert.match(Buffer.from(stdout, 'base64').toString(), /creator.*Ana Reis[^]*© Ana &amp; Co/);
    assert.doesNotMatch(fs.readFileSync(file, 'latin1'), /Private|GPS/);
  }
});

test('the order is by name, date or captions, and may be reversed', async () => {
  const photos = folder({
    'a.jpg': withExif(jpeg, { DateTimeOriginal: '2024:05:01 18:00:00' }),
    'b.jpg': withXmp(jpeg, '<photoshop:DateCreated>2021-05-01T09:30+01:00</photoshop:DateCreated>'),
    'c.jpg': withExif(jpeg, { DateTimeOriginal: '0000:00:00 00:00:00' }),
    'd.jpg': withExif(jpeg, { DateTimeOriginal: '2019:12:31 23:59:59' }),
    'captions.csv': 'file,title\nc,\na,',
  });
  fs.utimesSync(path.join(photos, 'c.jpg'), 0, new Date('2022-06-01'));
  const orders = ['', '--reverse', '--order date', '--order date --reverse', '--order captions'];
  assert.deepEqual(await Promise.all(orders.map(async (options) =>
    titles(await build(photos, ...options.split(' ').filter(Boolean))).join(''))),
  ['ABCD', 'DCBA', 'DBCA', 'ACBD', 'CABD']);
});

test('a grey JPEG with an RGB profile, an Ultra HDR JPEG and a panorama are built', async () => {
  const photos = folder({
    'hdr.jpg': fs.readFileSync(new URL('ultra-hdr.jpg', import.meta.url)),
    'wide.png': png(ORANGE, ORANGE, 5000, 300),
  });
  await vips(photos, 'black', 'rgb.jpg[profile=p3]', '32', '32', '--bands', '3');
  const { stdout } = await succeed('vipsheader', ['-f', 'icc-profile-data', 'rgb.jpg'],
    { cwd: photos });
  fs.writeFileSync(path.join(photos, 'grey.jpg'), withSegment(
    await vips(photos, 'black', '.jpg[strip]', '32', '32'),
    0xe2, 'ICC_PROFILE\0\x01\x01', Buffer.from(stdout, 'base64')));
  const built = await build(photos);
  assert.deepEqual(titles(built), ['Grey', 'Hdr', 'Rgb', 'Wide']);
  assert.match(read(built, 'index.html'), /width="5000" height="300" data-panorama/);
});

test('animations stay animated, and videos become silent cards of a whole with sound', async () => {
  const photos = folder({
    'live.jpg': jpeg, 'live.mov': '', 'cut.mp4': 'ffconcat version 1.0\nfile c.mov',
  });
  const film = (...options) => succeed('ffmpeg',
    ['-f', 'lavfi', '-i', 'testsrc=d=0.4:s=51x36:r=10', ...options], { cwd: photos });
  await film('a.gif');
  await vips(photos, 'copy', 'a.gif[n=-1]', 'b.webp');
  await film('-f', 'lavfi', '-i', 'sine=d=0.4', '-metadata', 'location=+38.7-009.1/', '-metadata',
    'title=Waves', '-c:v', 'mjpeg', 'c.mov');

  const built = folder();
  const { status, stderr } = await tryScrim(['gallery', photos, '-o', built]);
  assert.equal(status, 1);
  assert.match(stderr, /live\.mov: .*Live Photo[^]*cut\.mp4: cannot read this video/);
  assert.deepEqual(titles(built), ['A', 'B', 'Waves', 'Live']);
  const [gif, webp, whole] = sources(built);
  for (const file of [gif, webp]) {
    assert.match((await succeed('vipsheader', ['-f', 'delay', file])).stdout, /^(100 ){4}$/m);
  }
  const [clip] = all(read(built, 'index.html'), /<video muted[^>]* src="(.*?)"/g);
  const describe = async (file) => (await run('ffmpeg', ['-hide_banner', '-i', file])).stderr;
  assert.match(await describe(whole), /h264.*yuv420p.* 50x36[^]*Audio: aac/);
  assert.doesNotMatch(await describe(whole), /location|Waves/);
  assert.doesNotMatch(await describe(path.join(built, clip)), /Audio/);
  assert.deepEqual(fs.readdirSync(path.join(built, 'gallery-images'))
    .filter((name) => /^\.|png/.test(name)), ['.scrim-ledger']);

  const bare = folder();
  const without = await scrim(['gallery', photos, '-o', bare], { env: withoutPrograms() });
  assert.match(without.stderr, /c\.mov: .*left out: videos need the ffmpeg program/);
  assert.equal(images(bare).length, 3);
});
