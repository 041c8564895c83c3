// Random samples that can be taken again.
import { createHash } from 'node:crypto';

export const digest = (text) => createHash('sha1').update(text).digest('hex');

/** The names in an order that is random, but fixed by the seed. */
export const shuffled = (names, seed = '') =>
  names.map((name) => [digest(seed + name), name]).sort().map(([, name]) => name);
