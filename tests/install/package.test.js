// The .deb of `make package`, unpacked into a folder of its own.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { folder, root, succeed } from '../support/scrim.js';
import { checkLibrary, checkProgram } from './installed.js';

const build = path.join(root, 'build');
const deb = path.join(build, fs.readdirSync(build).find((name) => name.endsWith('.deb')));
const prefix = path.join(folder(), 'usr');
await succeed('dpkg-deb', ['--extract', deb, path.dirname(prefix)]);
const scrim = path.join(prefix, 'bin/scrim');

test('the package declares its libraries', async () => {
  const { stdout } = await succeed('dpkg-deb', ['--field', deb, 'Depends']);
  for (const library of [/libvips/, /libjansson/, /libmicrohttpd/]) assert.match(stdout, library);
});

test('the program builds an effect', () => checkProgram(prefix));

test('a C program links against the library', () => checkLibrary(prefix));

async function complete(...words) {
  const script = `source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
    _scrim "$1" "\${@: -1}" "\${@: -2:1}"; echo "\${COMPREPLY[@]}"`;
  const file = path.join(prefix, 'share/bash-completion/completions/scrim');
  const { stdout } = await succeed('bash', ['-c', script, 'bash', file, scrim, ...words]);
  return stdout.trim().split(' ');
}

test('bash completes commands, effects, options and their values', async () => {
  assert.deepEqual(await complete('tr'), ['translate']);
  assert.deepEqual(await complete('build', 'clo'), ['clouds']);
  assert.deepEqual(await complete('render', 'clouds', '--th'), ['--theme']);
  assert.deepEqual(await complete('build', 'clouds', '--target', 'web'), ['webgl', 'webgpu']);
});

test('the manual has every command and option', async () => {
  const roff = fs.readFileSync(path.join(prefix, 'share/man/man1/scrim.1'), 'utf8');
  const manual = roff.replaceAll('\\-', '-');
  for (const command of await complete('')) {
    assert.match(manual, RegExp(`^\\.SS scrim ${command}`, 'm'));
    for (const option of await complete(command, '--')) assert.ok(manual.includes(option), option);
  }
});
