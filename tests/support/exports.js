// Shadertoy exports and small pictures for tests of them.
import path from 'node:path';
import { encodePng, pixel } from './picture.js';
import { folder, render } from './scrim.js';

const IDS = { A: '4dXGR8', B: 'XsXGR8', C: '4sXGR8', D: 'XdfGR8' };

export const mainImage = (body) => `void mainImage(out vec4 o, in vec2 p) { ${body} }`;

/** A channel: a buffer's letter, or an input's own fields. */
function input(given, channel) {
  const own = typeof given === 'string' ? { type: 'buffer', id: IDS[given] } : given;
  const sampler = { filter: 'linear', wrap: 'clamp', vflip: 'true', ...own.sampler };
  return { channel, ...own, sampler };
}

/** `tabs` goes from a tab's name to its code and then its channels. */
export function shadertoy(tabs, info = { id: 'abc123', name: 'Tide', username: 'someone' }) {
  const renderpass = Object.entries(tabs).map(([name, [code, ...inputs]]) => ({
    name,
    type: name.split(' ')[0].toLowerCase().replace('cube', 'cubemap'),
    code,
    inputs: inputs.map(input),
    outputs: [{ id: name === 'Cube A' ? '4dX3Rr' : IDS[name.at(-1)] ?? name, channel: 0 }],
  }));
  return { ver: '0.1', info, renderpass };
}

/** A PNG of these colours, in rows from the top. */
export const png = (width, ...colors) => encodePng({
  width,
  height: colors.length / width,
  data: Buffer.from(colors.flatMap((color) => [...color, 255].slice(0, 4))),
});

/** Renders the first of the files, and gives its pixels in rows from the top. */
export async function pixelsOf(files, { size = [1, 1], step = 0, args = [] } = {}) {
  const source = path.join(folder(files), Object.keys(files)[0]);
  const picture = await render(source, ...size, ['--time', `${step / 60}`, ...args]);
  return Array.from({ length: size[0] * size[1] }, (_, i) => pixel(picture, i, 0));
}

export const colorOf = async (files, options) => (await pixelsOf(files, options))[0];
