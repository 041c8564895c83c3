// The core leaves the system to its host, and the process to its caller.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root, succeed } from '../support/scrim.js';

const inRoot = (pattern) => fs.globSync(pattern, { cwd: root });

// What only computes. A function that is not here may be fine: read it, and add it.
const PURE = [
  /^(mem|str)[a-z]+$|^(qsort|bsearch|free|abs|_setjmp|longjmp|snprintf|stpcpy|__\w+|_GLOBAL_OFFSET_TABLE_)$/,
  /^(a?(sin|cos|tan)h?|atan2|sincos|exp[2m]?1?|log(2|10|1p)?|pow|sqrt|cbrt|hypot|f(abs|m(a|ax|in|od))|frexp|ldexp|ilogb|nextafter|remainder)f?$/,
  /^(ceil|floor|trunc|l{0,2}round|l{0,2}rint|nearbyint|copysign)f?$/,
  /^g_(ascii|base64|checksum|compute_checksum|markup|match_info|regex|shell|str\w*|unichar|uri|utf8)_?\w*$/,
  /^g_(array|byte_array|bytes|hash_table|ptr_array|queue|direct|double|int|int64|qsort)_\w+$/,
  /^g_(aligned_\w+|free|malloc\w*|realloc\w*|memdup2|snprintf|error_free|clear_error)$/,
  /^g_((rec_)?mutex|cond)_\w+$/,
  /^g_(convert|date_time_(new_from_unix_utc|format|unref))$/,
  /^g_(build_filename|path_get_(basename|dirname))$/,
  /^json_(?!load_file|dump_file|loadf|dumpf|object_seed)\w+$/,
  /^Zydis\w+$/,
];

test('the core calls only its host and pure functions', async () => {
  const objects = inRoot('src/**/*.c').filter((source) => !/^src\/(cli|host)\//.test(source))
    .map((source) => `build/CMakeFiles/core.dir/${source}.o`);
  const { stdout } = await succeed('nm', ['-APg', ...objects], { cwd: root });
  const symbols = stdout.trim().split('\n').map((line) => line.split(' '));
  const defined = new Set(symbols.filter(([, , kind]) => kind !== 'U').map(([, name]) => name));
  const isAllowed = (name) => defined.has(name) || /^host_|^ASSETS$/.test(name)
    || (PURE.some((pattern) => pattern.test(name)) && !/assert|strerror/.test(name));

  assert.ok(defined.has('scrim_build'));
  const strays = symbols.filter(([, name]) => !isAllowed(name));
  assert.deepEqual(strays.map(([file, name]) => `${path.basename(file)} ${name}`), []);
});

test('every asset that the code names is there', () => {
  const named = inRoot('src/**/*.c').flatMap((source) =>
    fs.readFileSync(path.join(root, source), 'utf8').match(/(?<=")(web|src)\/[\w/-]+\.[\w.]+(?=")/g) ?? []);
  assert.ok(named.length > 10);
  assert.deepEqual(named.filter((asset) => !fs.existsSync(path.join(root, asset))), []);
});

test('the program loads libvips and libmicrohttpd only when it needs them', async () => {
  const { stdout } = await succeed('ldd', ['build/scrim'], { cwd: root });
  assert.doesNotMatch(stdout, /libvips|libmicrohttpd|libgio|libgomp/);
});
