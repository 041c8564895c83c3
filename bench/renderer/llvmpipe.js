// The commands that have llvmpipe draw a source.
import fs from 'node:fs';
import path from 'node:path';
import { hosted } from '../../tests/support/compare.js';
import { uniformValue } from '../../tests/support/painter/inputs.js';
import { folder, render, root, scrim, succeed } from '../../tests/support/scrim.js';

export const LLVMPIPE = {
  __EGL_VENDOR_LIBRARY_FILENAMES: '/usr/share/glvnd/egl_vendor.d/50_mesa.json',
  LIBGL_ALWAYS_SOFTWARE: 'true',
  MESA_SHADER_CACHE_DISABLE: 'true',
};
const NOISE_SIDE = 256;

const saved = (name, contents) => path.join(folder({ [name]: contents }), name);

/** scrim's built-in noise as raw RGBA, rows from the bottom, for llvmpipe to read too. */
async function saveNoise() {
  const channels = (swizzle) => render(saved('noise.frag', `
    void mainImage(out vec4 color, vec2 at) {
      color = texelFetch(iChannel0, ivec2(at.x, iResolution.y - at.y), 0).${swizzle};
    }`), NOISE_SIDE, NOISE_SIDE);
  const [color, alpha] = [await channels('rgba'), await channels('aaaa')];
  return saved('noise.rgba', color.data.map((byte, at) => at % 4 < 3 ? byte : alpha.data[at - 1]));
}

await succeed('cmake', ['--build', path.join(root, 'build'), '--target', 'egl-draw', 'egl-passes']);
const noise = await saveNoise();

/** Other people's shaders go as they are, and scrim's effects as scrim writes them. */
export async function shaderCommand(source, scene) {
  const text = fs.existsSync(source)
    ? hosted(fs.readFileSync(source, 'utf8'))
    : (await scrim(['translate', source, '--to', 'glsl', '--exact'])).stdout;
  const settings = [...text.matchAll(/^uniform \w+ (\w+); *\/\/ =/gm)]
    .map(([, name]) => `${name}=${uniformValue(name, 4, text, scene)}`);
  const file = saved('shader.glsl', text);
  return (frames) => [
    path.join(root, 'build/egl-draw'), file, scene.width, scene.height, scene.time, frames,
    ...settings, `iChannelResolution[0]=${NOISE_SIDE},${NOISE_SIDE},1`, `@${noise}`,
  ];
}

/** For a Shadertoy export whose channels are all buffers without mipmaps. */
export function exportCommand(source, scene) {
  const { renderpass } = JSON.parse(fs.readFileSync(source, 'utf8'));
  const ofType = (type) => renderpass.filter((tab) => tab.type === type);
  const buffers = ofType('buffer').sort((a, b) => a.name.at(-1).localeCompare(b.name.at(-1)));
  const channel = (input) => {
    const pass = buffers.findIndex((tab) => tab.outputs[0].id === input?.id);
    return pass < 0 ? '-lc' : 'ABCD'[pass] + input.sampler.filter[0] + input.sampler.wrap[0];
  };
  const passes = [...buffers, ...ofType('image')].flatMap((tab) => {
    const text = hosted(`${ofType('common')[0]?.code ?? ''}\n${tab.code}`, tab.type === 'buffer');
    const inputs = [0, 1, 2, 3].map((i) => tab.inputs.find((input) => input.channel === i));
    return [saved('pass.glsl', text), inputs.map(channel).join('')];
  });
  return (steps) =>
    [path.join(root, 'build/egl-passes'), scene.width, scene.height, steps, ...passes];
}
