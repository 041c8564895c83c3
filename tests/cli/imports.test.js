// Shaders in the forms in which people find them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { colorOf, mainImage, pixelsOf, png, shadertoy } from '../support/exports.js';
import { folder, render, scrim, tryScrim } from '../support/scrim.js';

const [RED, BLUE] = [[255, 0, 0, 255], [0, 0, 255, 255]];
const here = (channel) => `texelFetch(iChannel${channel}, ivec2(p), 0)`;
const exported = (tabs, info) => ({ 'a.json': JSON.stringify(shadertoy(tabs, info)) });
const translate = (files) =>
  tryScrim(['translate', Object.keys(files)[0], '--to', 'glsl'], { cwd: folder(files) });

// A reads B before B is drawn, though the image meets B first.
const BUFFERS = {
  'Image': [mainImage(`o = vec4(${here(0)}.a, ${here(1)}.a, ${here(2)}.a, 0) / 255.;`), 'B', 'A',
    'C'],
  'Buffer B': [mainImage(`o = vec4(count(), 0, 0, ${here(0)}.x);`), 'A'],
  'Buffer A': [mainImage(`o = vec4(count(), 0, 0, ${here(0)}.x);`), 'B'],
  'Buffer C': [mainImage('if (iFrame > 1) discard; o = vec4(9);')],
  'Common': ['int count() { return iFrame + 1; }'],
};

test('an export draws its buffers from A to D, in each form of its JSON', async () => {
  const site = shadertoy(BUFFERS);
  const api = JSON.stringify({ Shader: site }, null, 1)
    .replaceAll('"4dXGR8"', 257).replaceAll(/"type"(?=: "buffer",\s*"id")/g, '"ctype"');
  for (const text of [JSON.stringify(site), JSON.stringify([site]), `\ufeff${api}`]) {
    assert.deepEqual(await colorOf({ 'a.json': text }, { step: 12 }), [13, 12, 9, 255]);
  }
});

test('scrim new writes tabs that draw the same, and replaces nothing', async () => {
  const cwd = folder(exported(BUFFERS));
  await scrim(['new', 'art/tide', '--from', 'a.json'], { cwd });
  assert.deepEqual(fs.readdirSync(`${cwd}/art`).sort(), [
    'tide-buffer-a.frag', 'tide-buffer-b.frag', 'tide-buffer-c.frag', 'tide-common.glsl',
    'tide.frag',
  ]);
  const { data } = await render(`${cwd}/art/tide.frag`, 1, 1, ['--time', '0.2']);
  assert.deepEqual([...data], [13, 12, 9, 255]);
  assert.match(fs.readFileSync(`${cwd}/art/tide.frag`, 'utf8'), /^\/\/ "Tide" by someone/);
  assert.match((await tryScrim(['new', 'art/tide', '--from', 'a.json'], { cwd })).stderr,
    /already there/);
});

test('an error names the tab and its line', async () => {
  const broken = (tab, code) => translate(exported({ ...BUFFERS, [tab]: [code] }));
  assert.match((await broken('Buffer B', `\r\n\r\n${mainImage('o = q;')}`)).stderr,
    /^a.json \(Buffer B\):3: 'q'/m);
  assert.match((await broken('Common', '\nint count() { return z; }')).stderr,
    /^a.json \(Common\):2: 'z'/m);
  assert.match((await translate({ 'a.json': '{\n"a": }' })).stderr,
    /^a.json:2: this is not valid JSON/);
  assert.match((await translate({ 'a.json': '{"Error": "Shader not found"}' })).stderr,
    /Shader not found/);
});

test('an input that makes no sense is refused', async () => {
  const reading = (input) => translate(exported({ Image: [mainImage(''), input] }));
  assert.match((await reading({ type: 'Buffer ' })).stderr, /\(Image\): .* iChannel0 has a type/);
  assert.match((await reading({ type: 'mic', channel: '1' })).stderr, /from 0 to 3/);
});

test('the notice credits the author, and a non-commercial licence is told', async () => {
  const plain = await translate(exported({ Image: [mainImage('o = vec4(1);')] }));
  assert.match(plain.stdout, /"Tide" by someone, https:.*\/view\/abc123\n.*CC BY-NC-SA 3.0/);
  assert.match(plain.stderr, /Shadertoy's default.*non-commercial/);
  const code = `// The MIT License\n${mainImage('o = vec4(1);')}`;
  const free = await translate(exported({ Image: [code] }));
  assert.match(free.stdout, /The MIT License/);
  assert.doesNotMatch(free.stdout + free.stderr, /BY-NC/);
});

test('what Shadertoy lets pass: a call from above, and another player\'s includes', async () => {
  const code = `#ifdef SHADEROO
    #include Include_A.glsl
    #endif
    void mainVR(out vec4 o, vec2 p, vec3 from, vec3 ray) { mainImage(o, p); }
    ${mainImage('o.r = 1.;')}`;
  assert.deepEqual(await colorOf(exported({ Image: [code] })), RED);
});

test('a title stays inside its comment', async () => {
  const name = 'a\rb\u2028c\nd\u001b[0m */ \\';
  const { stdout, stderr } = await translate(
    exported({ Image: [mainImage('o = vec4(1);')] }, { name, username: name }));
  assert.match(stdout, /\/\/ "a b c d \[0m/);
  assert.ok(!stderr.includes('\u001b'));
});

test('a stock image is found beside the export, or its --set is told; it flips and wraps',
  async () => {
    const stock = (sampler) => exported({
      Image: [mainImage('o = texture(iChannel0, vec2(0, 1.25));'),
        { type: 'texture', filepath: '/media/a/wood.png', sampler }],
    });
    const wood = { 'wood.png': png(1, RED, BLUE) };
    assert.deepEqual(await colorOf({ ...stock({}), ...wood }), RED);
    assert.deepEqual(await colorOf({ ...stock({ wrap: 'repeat' }), ...wood }), BLUE);
    assert.match((await translate(stock({}))).stderr, /wood.png.* --set iChannel0=FILE/);
    const args = ['--set', `iChannel0=${folder(wood)}/wood.png`];
    assert.deepEqual(await colorOf(stock({ vflip: 'false' }), { args }), BLUE);
  });

test('noise is scrim\'s, and the keyboard and audio are idle', async () => {
  const files = exported({
    Image: [
      mainImage(`float slip = texelFetch(iChannel0, ivec2(37, 17), 0).g - ${here(0)}.r;
        o = vec4(abs(slip), ${here(1)}.r, texture(iChannel2, vec2(0, .75)).r, 1);`),
      { type: 'texture', filepath: '/presets/tex16.png', sampler: { vflip: 'false' } },
      { type: 'keyboard' }, { type: 'musicstream' },
    ],
  });
  assert.deepEqual(await colorOf(files), [0, 0, 128, 255]);
  const { stderr } = await translate(files);
  assert.match(stderr, /keyboard, which reads as idle[^]*audio, which reads as idle/);
  assert.doesNotMatch(stderr, /--set/);
});

test('a cube map that is drawn gives back its rays, across its edges too', async () => {
  const ray = 'normalize(vec3(int(p.x) / 3, int(p.x) % 3, int(p.y)) - vec3(1, 1, 1.001))';
  const pixels = await pixelsOf(exported({
    'Image': [mainImage(`o.rgb = 100. * abs(texture(iChannel0, ${ray}).rgb - ${ray});`),
      { type: 'cubemap', id: '4dX3Rr' }],
    'Cube A': ['void mainCubemap(out vec4 o, vec2 p, vec3 from, vec3 ray) {'
      + ' if (iFrame > 0) discard; o = ray.xyzz; }'],
  }), { size: [9, 3] });
  assert.ok(pixels.every((color) => Math.max(...color.slice(0, 3)) < 40), `${pixels}`);
});

test('a cube map comes from six files, as OpenGL lays them', async () => {
  const faces = ['px', 'nx', 'py', 'ny', 'pz', 'nz'].map((name, face) =>
    [`sky_${name}.png`, png(2, ...[0, 1, 2, 3].map((corner) => [face, corner, 0]))]);
  const rays = `vec3[](vec3(2, 1, 1), vec3(-2, 1, 1), vec3(1, 2, 1), vec3(1, -2, 1),
    vec3(-1, -1, 2), vec3(-1, -1, -2))`;
  const pixels = await pixelsOf({
    'a.frag': `#iChannel0 "file://sky_{}.png"\n#iChannel0::Type "CubeMap"
      ${mainImage(`o = texture(iChannel0, ${rays}[int(p.x)]);`)}`,
    ...Object.fromEntries(faces),
  }, { size: [6, 1] });
  assert.deepEqual(pixels.map((color) => color.slice(0, 2)),
    [[0, 0], [1, 1], [2, 3], [3, 1], [4, 2], [5, 3]]);
});

test('the lines of the VS Code extension give channels and parameters', async () => {
  const files = {
    'a.glsl': `#iChannel0 "self"
      // #iChannel1 "file://absent.png"
      #iChannel5 "file://images/two.png" // the second row
      #iChannel5::WrapMode "Clamp"
      #iUniform float gain = 3.0 in { 0.0, 5.0 } step 0.2 // a slider
      #iUniform color3 tint = color3(0.2)
      ${mainImage(`o.rg = vec2(${here(0)}.r + gain / 255., tint.g);
        o.b = texture(iChannel5, vec2(0, -.25)).b;`)}`,
    'images/two.png': png(1, RED, BLUE),
  };
  assert.deepEqual(await colorOf(files, { step: 2 }), [9, 51, 255, 255]);
  const missing = { 'a.glsl': `\n#iChannel0 "file://b.glsl"\n${mainImage(`o = ${here(0)};`)}` };
  assert.match((await translate(missing)).stderr, /^a.glsl:2: cannot read b.glsl/);
});

const isf = (header, body) => `/*${JSON.stringify({ ISFVSN: '2', ...header }, null, 1)}*/\n${body}`;

test('ISF inputs become parameters, and its alpha is straight', async () => {
  const files = {
    'a.fs': isf({
      INPUTS: [
        { NAME: 'time', TYPE: 'float', DEFAULT: 0.2, MIN: 0, MAX: 1 },
        { NAME: 'mode', TYPE: 'long', DEFAULT: 2, VALUES: [1, 2] },
        { NAME: 'lit', TYPE: 'bool', DEFAULT: 1.0 },
        { NAME: 'centre', TYPE: 'point2D', DEFAULT: [0, 0.5] },
        { NAME: 'tint', TYPE: 'color', DEFAULT: [1, 0, 0, 0.2] },
      ],
    },
    'void main() { gl_FragColor = vec4(time, centre.y * float(mode), lit ? TIME : 0., tint.a); }'),
  };
  assert.deepEqual(await colorOf(files, { step: 60 }), [50, 255, 255, 51]);
  assert.deepEqual(await colorOf(files, { args: ['--set', 'tint=#000', '--set', 'time_input=1'] }),
    [255, 255, 0, 255]);
});

test('ISF passes have their sizes, and persistent buffers their past', async () => {
  const files = {
    'a.fs': isf({
      INPUTS: [{ NAME: 'share', TYPE: 'float', DEFAULT: 0.25 }],
      PASSES: [{ TARGET: 'past', PERSISTENT: true, FLOAT: true,
        WIDTH: 'max(floor($WIDTH * $share), 2.0) + 1' }, {}],
    }, `void main() {
      vec4 old = IMG_THIS_PIXEL(past);
      gl_FragColor = PASSINDEX == 0 ? vec4(old.r + 2., RENDERSIZE, 0) : vec4(old.rgb / 255., 1);
    }`),
  };
  assert.deepEqual(await colorOf(files, { size: [18, 3], step: 4 }), [10, 5, 3, 255]);
});

test('an ISF filter reads the picture or a file, through its vertex shader', async () => {
  const files = {
    'a.fs': isf({ INPUTS: [{ NAME: 'inputImage', TYPE: 'image' }] }, `const float pi = 3.;
      varying vec2 turned;
      void main() { gl_FragColor = IMG_PIXEL(inputImage, turned * RENDERSIZE); }`),
    'a.vs': `const float pi = 1.;
      varying vec2 turned;
      void main() { isf_vertShaderInit(); turned = pi - isf_FragNormCoord; }`,
  };
  const photo = `${folder({ 'a.png': png(1, RED, BLUE) })}/a.png`;
  const filtered = (key) => pixelsOf(files, { size: [1, 2], args: ['--set', `${key}=${photo}`] });
  assert.deepEqual(await filtered('inputImage'), [BLUE, RED]);
  assert.deepEqual((await filtered('picture')).map(([red]) => red > 128), [false, true]);
  const broken = await translate({ 'a.fs': isf({}, '\nvoid main() { gl_FragColor = q; }') });
  assert.match(broken.stderr, /^a.fs:5: 'q'/);
});

test('twigl\'s modes draw alike', async () => {
  const body = 'vec4(FC.x / r.x, t, m.y * .4, 0)';
  const long = body.replace('FC', 'gl_FragCoord');
  for (const text of [
    `for(float i;i++<2.;)o+=${body}/2.;`,
    `void main(){gl_FragColor=${long};}`,
    `uniform vec2 r;uniform vec2 m;uniform float t;void main(){gl_FragColor=${long};}`,
  ]) {
    assert.deepEqual(await colorOf({ 'a.glsl': text }, { step: 60 }), [128, 255, 51, 255]);
  }
  const trail = { 'a.glsl': 'o=texture(b,FC.xy/r)+vec4(hsv(0.,1.,.2),0);o.g=f/255.;' };
  assert.deepEqual(await colorOf(trail, { step: 2 }), [153, 2, 0, 255]);
  assert.match((await translate({ 'a.glsl': '\no=q;' })).stderr, /^a.glsl:2: 'q'/);
});

test('three.js includes give its constants and its colour space', async () => {
  assert.deepEqual(await colorOf({
    'a.frag': `#include <common>
      varying vec2 vUv;
      uniform float elapsed; // = time
      void main() {
        gl_FragColor = vec4(vUv.x, saturate(PI), elapsed, 1);
        #include <tonemapping_fragment>
        #include <colorspace_fragment>
      }`,
  }, { step: 0 }), [188, 255, 0, 255]);
});

test('-I adds a folder for includes, after the file\'s own', async () => {
  const library = folder({ 'lib/a.glsl': '#include "b.glsl"', 'lib/b.glsl': '#define R .2',
    'own.glsl': '' });
  assert.deepEqual(await colorOf({
    'a.frag': `#include "lib/a.glsl"
      #include <own.glsl>
      void main() { gl_FragColor = vec4(R, G, 0, 1); }`,
    'own.glsl': '#define G 1.',
  }, { args: ['-I', 'absent', '-I', library] }), [51, 255, 0, 255]);
});

test('glslViewer\'s inputs and buffers work, and a default keeps a parameter', async () => {
  assert.deepEqual(await colorOf({
    'a.frag': `uniform sampler2D u_doubleBuffer0, u_unused;
      uniform sampler2D u_buffer0;
      uniform vec4 u_date;
      uniform float u_delta;
      uniform int u_frame; // = 7
      void main() {
      #if defined(BUFFER_0)
        gl_FragColor = vec4(u_delta * 60.);
      #elif defined(DOUBLE_BUFFER_0)
        gl_FragColor = texture2D(u_doubleBuffer0, vec2(0)) + texture2D(u_buffer0, vec2(0));
      #else
        float sum = texture2D(u_doubleBuffer0, vec2(0)).r;
        gl_FragColor = vec4(sum, u_date.x - 1990., u_frame, 255) / 255.;
      #endif
      }`,
  }, { step: 3 }), [4, 10, 7, 255]);
});
