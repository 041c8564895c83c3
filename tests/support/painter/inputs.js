// What a shader is given, by name: the same values that `scrim render` uses.

export const TEXTURE_SIZE = [64, 32];

/** A name without the suffix that a writer adds to make it legal. */
const plain = (name) => name.replace(/_\d*$/, '');

function inputs({ width, height, time }) {
  const named = (names, value) => names.split(' ').map((name) => [name, value]);
  return new Map([
    ...named('iResolution u_resolution uResolution resolution res size', [width, height, 1]),
    ...named('iTime iGlobalTime u_time uTime time t', [time]),
    ...named('u_mouse pointer', [width / 2, height / 2]),
    ...named('mouse uMouse', [0.5, 0.5]),
    ...named('iDate date', [2000, 0, 1, time]),
    ['pixel_ratio', [1]],
    ['iTimeDelta', [1 / 60]],
    ['iFrame', [Math.floor(time * 60)]],
    ['iFrameRate', [60]],
    ['iSampleRate', [44100]],
    ['iChannelTime[0]', Array(4).fill(time)],
    ['iChannelResolution[0]', Array(4).fill([...TEXTURE_SIZE, 1]).flat()],
  ]);
}

/** The default in a parameter's comment: numbers, a truth or a colour. */
function defaultOf(name, text) {
  const pattern = new RegExp(`\\b${name.replace(/\W/g, '\\$&')}\\b[^\\n/]*/[/*] *=([^\\n[]*)`);
  const value = pattern.exec(text)?.[1].split('dark')[0] ?? '';
  const color = /#((?:\w\w){3,4})/.exec(value)?.[1];
  if (color) return `${color}ff`.match(/../g).map((byte) => parseInt(byte, 16) / 255);
  const numbers = value.replace('true', '1').match(/(?<!\w)-?[\d.]+(e[-+]?\d+)?/g)?.map(Number);
  return numbers?.length === 1 ? Array(4).fill(numbers[0]) : numbers ?? [];
}

/** `count` numbers for the uniform of that name in the shader `text`. */
export function uniformValue(name, count, text, scene) {
  const input = inputs(scene).get(plain(name));
  const isInput = input && (input.length === 1) === (count === 1);
  const value = scene.values?.[plain(name)] ?? (isInput ? input : defaultOf(name, text));
  return Array.from({ length: count }, (_, lane) => value[lane] ?? 0);
}

/** A picture that tiles, has no symmetry and follows the name's last letter. Top row first. */
export function texturePicture(name) {
  const [width, height] = TEXTURE_SIZE;
  const phase = plain(name).at(-1).charCodeAt(0);
  const data = new Uint8Array(width * height * 4).map((_, index) => {
    const [channel, texel] = [index % 4, index >> 2];
    const [u, v] = [texel % width / width, Math.floor(texel / width) / height];
    const wave = (turns) => Math.sin(2 * Math.PI * turns + phase + channel);
    return channel === 3 ? 255 : 128 + 70 * wave(u + channel * v) + 50 * wave(v - 2 * u);
  });
  return { width, height, data };
}

export function flipRows({ width, height, data }) {
  const flipped = new Uint8Array(data.length);
  for (let y = 0, row = width * 4; y < height; y++) {
    flipped.set(data.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
  }
  return { width, height, data: flipped };
}

function halve({ width, height, data }) {
  const half = { width: Math.max(width >> 1, 1), height: Math.max(height >> 1, 1) };
  const at = (x, y, channel) => data[(Math.min(y, height - 1) * width + x) * 4 + channel];
  half.data = new Uint8Array(half.width * half.height * 4).map((_, index) => {
    const [x, y] = [(index >> 2) % half.width * 2, Math.floor((index >> 2) / half.width) * 2];
    const corners = [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]];
    return (corners.reduce((sum, corner) => sum + at(...corner, index % 4), 0) + 2) / 4;
  });
  return half;
}

/**
 * The picture and its mipmaps, with rows from the bottom, as GLSL shaders expect, unless the
 * scene has `rowsFromTop`.
 */
export function textureLevels(name, scene) {
  const levels = [scene.rowsFromTop ? texturePicture(name) : flipRows(texturePicture(name))];
  while (levels.at(-1).width > 1) levels.push(halve(levels.at(-1)));
  return levels;
}
