// The studio with no server: the source is in an editor, and scrim runs in workers.
/** @import { Draft } from '../studio/types' */
/** @import { Project } from './project.js' */
import { strToU8, zipSync } from 'fflate';
import { recall, remember } from '../studio/address.js';
import { changes } from '../studio/controls.js';
import { byId, inputById, make } from '../studio/dom.js';
import { setting } from '../studio/snippets.js';
import { usePhoto } from '../studio/stand-ins.js';
import { startStudio } from '../studio/studio.js';
import { createConnection, startCompiler } from './compiler.js';
import { createEditor } from './editor.js';
import { fromEffect, fromText, pack, unpack } from './project.js';

const FIRST_EFFECT = 'aurora';
const PHOTO_EFFECT = 'halftone';

const compiler = startCompiler();
const { connection, save, serve } = createConnection();
const effects = inputById('effects');
/** @type {Record<string, Uint8Array<ArrayBuffer>>} */
const images = {};
/** @type {Project} */
let project;
/** @type {Draft | undefined} */
let draft;

/**
 * Says what is going on, and then how it ended.
 * @param {string} doing
 * @param {() => Promise<string | void>} work
 */
async function attempt(doing, work) {
  const status = byId('status');
  status.textContent = doing;
  status.textContent = await work().catch((error) => error.message) ?? status.dataset.hint;
}

function noteProject() {
  effects.value = project.effect ?? '';
  remember('effect', project.effect);
  remember('code', project.effect ? undefined : pack(project));
}

const editor = createEditor(byId('editor'), {
  onEdit(name, text) {
    project.texts[name] = text;
    project.effect = undefined;
    save({ [name]: text });
    noteProject();
  },
  // One file of several is only being rewritten, unless with a whole export.
  onReplace(text) {
    if (Object.keys(project.texts).length > 1 && !/^\s*[[{]/.test(text)) return false;
    attempt('Reading…', async () => open(await fromText(compiler, text)));
    return true;
  },
});

/** @param {string} [shown] */
function showTabs(shown) {
  if (shown) editor.show(shown);
  for (const tab of byId('tabs').children) {
    if (shown) tab.ariaPressed = String(tab.textContent === shown);
    tab.classList.toggle('faulty', tab.textContent === draft?.error?.file);
  }
  editor.mark(draft?.error);
}

/** @param {Project} opened */
function open(opened) {
  project = opened;
  draft = undefined;
  serve(project.source, { ...project.texts, ...images });
  editor.open(project.texts);
  byId('tabs').replaceChildren(...Object.keys(project.texts).map((name) =>
    make('button', { textContent: name, onclick: () => showTabs(name) })));
  showTabs(project.source);
  noteProject();
}

/** @param {File} file */
async function takePhoto(file) {
  images[file.name] = new Uint8Array(await file.arrayBuffer());
  save({ [file.name]: images[file.name] });
  if (Object.values(project.texts).some((text) => text.includes(file.name))) return;
  usePhoto(file);
  if (draft?.children.picture) return;
  if (!project.effect) return `To read it, declare: uniform sampler2D picture;`;
  open(await fromEffect(compiler, PHOTO_EFFECT));
}

/** @param {File[]} files */
const takeFiles = (files) => attempt('Reading…', async () => {
  const texts = files.filter(({ type }) => !type.startsWith('image/'));
  if (texts.length) {
    const opened = await fromText(compiler, await texts[0].text(), texts[0].name);
    for (const file of texts.slice(1)) opened.texts[file.name] = await file.text();
    open(opened);
  }
  let advice;
  for (const file of files) if (!texts.includes(file)) advice = await takePhoto(file);
  return advice;
});

async function download() {
  const sources = { ...project.texts, ...images };
  await compiler.call('save', sources);
  const settings = changes().flatMap((change) => ['--set', setting(change)]);
  const { files } = await compiler.call('build',
    ['build', `./${project.source}`, '-o', '/out', ...settings]);

  const name = draft?.project.name ?? 'shader';
  const source = Object.fromEntries(Object.entries(sources).map(([path, contents]) =>
    [path, typeof contents === 'string' ? strToU8(contents) : contents]));
  const built = Object.fromEntries(Object.entries(files).filter(([path]) => !path.startsWith('.')));
  const href = URL.createObjectURL(new Blob([zipSync({ [name]: built, source })]));
  make('a', { href, download: `${name}.zip` }).click();
  return `Put ${name}/ beside your page, and paste the HTML from “Use it”.`;
}

async function listEffects() {
  // The list as JSON would compile every effect for its parameters.
  const { printed } = await compiler.call('run', ['list']);
  effects.append(...[...printed.matchAll(/^\w+/gm)].map(([name]) => new Option(name)));
  effects.value = project.effect ?? '';
}

document.addEventListener('draft', (event) => {
  draft = /** @type {CustomEvent<Draft>} */ (event).detail;
  showTabs();
});
effects.addEventListener('change', () => effects.value
  && attempt('Opening…', async () => open(await fromEffect(compiler, effects.value))));
byId('open').addEventListener('click', () => byId('files').click());
byId('files').addEventListener('change', () => takeFiles([...inputById('files').files ?? []]));
byId('download').addEventListener('click', () => attempt('Building and tuning…', download));
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  event.stopPropagation();
  takeFiles([...event.dataTransfer.files]);
}, { capture: true });

byId('status').dataset.hint = byId('status').textContent;
attempt('Starting the compiler…', async () => {
  const code = recall('code');
  let advice;
  try {
    open(code ? unpack(code) : await fromEffect(compiler, recall('effect') ?? FIRST_EFFECT));
  } catch {
    open(await fromEffect(compiler, FIRST_EFFECT));
    advice = 'This link is damaged, so its shader could not be opened.';
  }
  startStudio(connection);
  await listEffects();
  return advice;
});
