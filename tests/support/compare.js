// The three-way comparison: what Chromium draws from a GLSL source as it stands is the truth, and
// scrim's own renderer, its GLSL on WebGL 2 and its WGSL on WebGPU must each draw the same.
//
//   const painter = await openPainter();
//   assert.deepEqual(await compare(painter, 'a.frag'), {});
//   await painter.close();
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { launch, serve } from './browser.js';
import { texturePicture } from './painter/inputs.js';
import { difference, encodePng, isSame } from './picture.js';
import { folder, render, scrim } from './scrim.js';

/** A scene may also have `values`, from parameters' names to arrays of numbers. */
export const SCENE = { width: 128, height: 72, time: 3 };

const PAGE = fileURLToPath(new URL('painter', import.meta.url));
const PRECISION = 'precision highp float; precision highp int;';
const SHADERTOY_UNIFORMS = {
  iResolution: 'vec3',
  iTime: 'float',
  iGlobalTime: 'float',
  iTimeDelta: 'float',
  iFrame: 'int',
  iFrameRate: 'float',
  iMouse: 'vec4',
  iDate: 'vec4',
  iSampleRate: 'float',
  iChannelTime: 'float[4]',
  iChannelResolution: 'vec3[4]',
  iChannel0: 'sampler2D',
  iChannel1: 'sampler2D',
  iChannel2: 'sampler2D',
  iChannel3: 'sampler2D',
};

/** A source with only what its host would add: Shadertoy's frame, or ES's for desktop GLSL. */
export function hosted(source, keepsAlpha = false) {
  const code = source.replace(/\/\/.*|\/\*[^]*?\*\//g, '');
  const forAnotherHost = /#\s*if[^#]*\bvoid\s+main\s*\(/.test(code) && code.includes('mainImage');
  if (/\bvoid\s+main\s*\(/.test(code) && !forAnotherHost) {
    return source.replace(/^#version (?!100|300).*/m, `#version 300 es\n${PRECISION}`);
  }
  const declares = (name) => new RegExp(`^\\s*(uniform\\s+\\w+|#define)\\s+${name}\\b`, 'm');
  const uniforms = Object.entries(SHADERTOY_UNIFORMS)
    .filter(([name]) => !declares(name).test(code))
    .map(([name, type]) => `uniform ${type} ${name};`);
  return `#version 300 es
    #define HW_PERFORMANCE 0
    ${/#define\s+texture2D/.test(source) ? '' : '#define texture2D texture'}
    ${PRECISION} ${uniforms.join(' ')} out vec4 hosted_out;
    #line 1\n${source}\n
    void main() {
      vec4 hosted_color = vec4(0);
      mainImage(hosted_color, gl_FragCoord.xy);
      hosted_out = vec4(hosted_color.rgb, ${keepsAlpha ? 'hosted_color.a' : 1});
    }`;
}

/** Lays a picture over grey, so that its alpha counts. */
function overGrey({ width, height, data }, isStraight) {
  const flat = Buffer.alloc(data.length, 255);
  for (let i = 0; i < data.length; i++) {
    const alpha = data[i | 3];
    const color = isStraight ? data[i] * alpha / 255 : Math.min(data[i], alpha);
    if (i % 4 < 3) flat[i] = Math.round(color + (255 - alpha) / 2);
  }
  return { width, height, data: flat };
}

/**
 * A browser on `driver` (see `launch`). `paint(api, text, scene)` draws a whole shader on `webgl`
 * or `webgpu`. It throws the driver's error, or one with `isTimeout` after `seconds`.
 */
export async function openPainter(driver = 'swiftshader', seconds = 120) {
  const server = await serve(PAGE);
  let browser, page;
  const start = async () => {
    browser = await launch(driver, ['--disable-gpu-watchdog', '--disable-gpu-shader-disk-cache']);
    page = await browser.newPage();
    await page.goto(server.url);
  };
  await start();

  async function paint(api, text, scene = SCENE) {
    let timer;
    const result = await Promise.race([
      page.evaluate((args) => window.paint(...args), [api, text, scene])
        .catch((error) => ({ error: `lost: ${error.message}` })),
      new Promise((resolve) => timer = setTimeout(resolve, seconds * 1000, { isTimeout: true })),
    ]);
    clearTimeout(timer);
    if (result.pixels) return overGrey({ ...scene, data: Buffer.from(result.pixels, 'base64') });
    if (result.isTimeout || /^lost|^WebGL error|^no link|mapAsync/.test(result.error)) {
      await browser.close();
      await start();
    }
    throw Object.assign(new Error(result.error ?? `no picture after ${seconds} s`), result);
  }
  return { paint, close: () => browser.close().then(server.close) };
}

export const drawTruth = (painter, file, scene = SCENE) =>
  painter.paint('webgl', hosted(fs.readFileSync(file, 'utf8')), scene);

const textures = folder();

/** The options that give scrim the scene's values and the painter's textures. */
async function settings(file, scene, args) {
  const all = Object.entries(scene.values ?? {}).map(([name, value]) => `${name}=${value}`);
  if (/sampler2D|iChannel|texture_2d/.test(fs.readFileSync(file, 'utf8'))) {
    const { stdout } = await scrim(['translate', file, '--to', 'ir', ...args]);
    for (const [, name] of stdout.matchAll(/^(\w+)%\d+: texture/gm)) {
      const image = path.join(textures, `${name}.png`);
      if (!fs.existsSync(image)) fs.writeFileSync(image, encodePng(texturePicture(name)));
      all.push(`${name}=${image}`);
    }
  }
  return [...args, ...all.flatMap((setting) => ['--set', setting])];
}

export async function drawOnCpu(file, { width, height, time }, args = []) {
  return overGrey(await render(file, width, height, ['--time', `${time}`, ...args]), true);
}

/**
 * `{ cpu, webgl, webgpu }`: each a picture, or the Error that came instead. With `keepHashes`, a
 * shader whose hash scrim would replace is left as written.
 */
export async function drawThreeWays(painter, file, { scene = SCENE, args = [], keepHashes } = {}) {
  const options = await settings(file, scene, args).catch(() => [...args]);
  const translate = (language) => scrim(['translate', file, '--to', language, ...options]);
  const keep = (error) => error;
  let wgsl = translate('wgsl');
  if (keepHashes && /sine hash/.test((await wgsl.catch(keep)).stderr)) {
    options.push('--exact');
    wgsl = translate('wgsl');
  }
  const paint = (api) => ({ stdout }) => painter.paint(api, stdout, scene);
  return {
    webgpu: await wgsl.then(paint('webgpu')).catch(keep),
    webgl: await translate('glsl').then(paint('webgl')).catch(keep),
    cpu: await drawOnCpu(file, scene, options).catch(keep),
  };
}

/** For each of `pictures` that is not the same as `truth`, why not. */
export function faults(truth, pictures) {
  const why = (picture) => picture instanceof Error
    ? picture.message
    : !isSame(truth, picture) && `${(difference(truth, picture).off * 100).toFixed(1)}% of pixels`;
  const reasons = Object.entries(pictures).map(([way, picture]) => [way, why(picture)]);
  return Object.fromEntries(reasons.filter(([, reason]) => reason));
}

/** The faults of one source, with the options of `drawThreeWays`. */
export async function compare(painter, file, options = {}) {
  const truth = await drawTruth(painter, file, options.scene);
  return faults(truth, await drawThreeWays(painter, file, options));
}
