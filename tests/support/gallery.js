// Small photos for `scrim gallery`, and ways to read what it makes of them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { decodePng, encodePng } from './picture.js';
import { succeed } from './scrim.js';

export const [ORANGE, PURPLE] = [[200, 90, 40, 255], [86, 40, 160, 255]];

/** Its left half is one colour, and its right half another. */
export function png(left = ORANGE, right = PURPLE, width = 64, height = 32) {
  const row = Buffer.concat([left, right].map((half) =>
    Buffer.alloc(width * 2, Buffer.from(half))));
  return encodePng({ width, height, data: Buffer.alloc(width * height * 4, row) });
}

export const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');
export const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
export const titles = (built) => all(read(built, 'index.html'), /<figcaption[^>]*>(.*)</g);
export const sources = (built) =>
  all(read(built, 'index.html'), /<a href="(.*?)"/g).map((link) => path.join(built, link));
export const images = (built) =>
  fs.readdirSync(path.join(built, 'gallery-images')).filter((name) => /\.(jpg|webp)$/.test(name));

export const decode = async (file) =>
  decodePng((await succeed('vips', ['copy', file, '.png'])).bytes);
export const assertNear = (seen, wanted, what) =>
  assert.ok(seen.every((value, i) => Math.abs(value - wanted[i]) <= 4), `${what}: ${seen}`);
