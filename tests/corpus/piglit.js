// Turns one of piglit's conformance tests into a shader with a pixel for each of its draws.

const COMMANDS
  = /^(uniform \w+ \w+ |draw (rect|arrays)|(relative )?probe (all |rect )?rgb|clear|ortho)/;
const FROM_OUTSIDE = /^\s*(\w+\s+)?(varying|in)\s.*[;{]|\bgl_(?!FragColor|FragData\[0)|sampler/m;

function sections(text) {
  const parts = text.split(/^\[([a-z ]+)\].*$/m).slice(1);
  const named = (name) => parts.filter((_, i) => i % 2 && parts[i - 1] === name);
  return [named('require').join(''), named('fragment shader'), named('test')];
}

const OTHER_STAGE_MATTERS = /\[(geometry|.* spirv)|\[vertex shader\][^[]*uniform[^;]*=/;

function literal(type, number) {
  if (!/^-?\d+$/.test(number) || /^[ib]/.test(type)) return number;
  return type[0] === 'u' ? `${number}u` : `${number}.`;
}

/** The uniforms at each draw, and the colour of each probe. Undefined if it does anything else. */
function play(script) {
  const [draws, colors] = [[], []];
  const uniforms = {};
  for (const line of script.replace(/[#;].*/g, '').split('\n').map((each) => each.trim())) {
    if (!line) continue;
    if (!COMMANDS.test(line) || /^uniform.* -?(0x|inf)/.test(line)) return undefined;
    const [command, type, name, ...numbers] = line.split(/[\s,]+/);
    if (command === 'uniform') uniforms[name] = numbers.map((number) => literal(type, number));
    if (command === 'draw') draws.push({ ...uniforms });
    if (line.includes('probe')) {
      const where = /probe all/.test(line) ? 0 : /probe rect/.test(line) ? 4 : 2;
      const color = line.match(/-?[\d.]+/g).slice(where, where + 3);
      colors.push([...color, 1].map((lane) => lane * 255));
    }
  }
  return { draws, colors };
}

/** Most tests leave alpha to chance, so it is set to 1. */
function opaque(shader) {
  const [, output = 'gl_FragColor'] = /(gl_FragData\[0\])/.exec(shader)
    ?? /^\s*(?:layout.*)?out\s+(?:\w+p\s+)?vec4\s+(\w+)\s*;/m.exec(shader) ?? [];
  return `${shader.replace(/\bmain\b/g, 'tested')}\nvoid main() { tested(); ${output}.a = 1.; }\n`;
}

/** `{ source, scene, truth }`, or undefined if the test needs more than one fragment shader. */
export function readShaderTest(text) {
  const [requires, [shader, second], [script]] = sections(text);
  if (!script || second || /GL_/.test(requires) || FROM_OUTSIDE.test(shader)) return undefined;
  if (OTHER_STAGE_MATTERS.test(text)) return undefined;
  const { draws = [], colors } = play(script) ?? {};
  if (draws.length === 0 || draws.length !== colors.length) return undefined;

  const missing = new Set(Object.keys(draws.at(-1)));
  const uniform = /uniform\s+(?:\w+p\s+)?(\w+)\s+(\w+)\s*;/g;
  const source = opaque(shader).replace(uniform, (all, type, name) => {
    if (!missing.delete(name)) return all;
    const values = draws.map((uniforms) => `${type}(${uniforms[name] ?? 0})`);
    return `${type} ${name} = ${type}[](${values})[int(gl_FragCoord.x)];`;
  });
  if (missing.size > 0) return undefined;
  const scene = { width: draws.length, height: 1, time: 0 };
  const version = /GLSL (?:ES )?>= (\d)\.(\d\d)/.exec(requires)?.slice(1).join('') ?? 110;
  return {
    source: source.includes('#version') ? source : `#version ${version}\n${source}`,
    scene,
    truth: { ...scene, data: Uint8ClampedArray.from(colors.flat()) },
  };
}
