// The command and the HTML that give what the studio shows.
/** @import { Change, Children, Project, Sample, Setting, Values } from './types' */

/**
 * A change as `--set` takes it.
 * @param {Change} change
 */
export const setting = ({ parameter, light, dark }) =>
  `${parameter.name}=${light}${light === dark ? '' : ` dark ${dark}`}`;

/**
 * @param {string} text
 * @returns {Setting}
 */
export function parseSetting(text) {
  const [name, light = '', dark = light] = text.split(/=| dark /);
  return { name, light, dark };
}

/** @param {string} word */
const quote = (word) =>
  /^[\w./=,+-]+$/.test(word) ? word : `'${word.replaceAll('\'', '\'\\\'\'')}'`;

/**
 * Settings go into the build, so that its posters and its tuning follow them.
 * @param {Project} project
 * @param {Change[]} changes
 */
export function buildCommand({ source, settings, includeFolders, exact }, changes) {
  const standing = settings.filter((given) =>
    !changes.some(({ parameter }) => given.startsWith(`${parameter.name}=`)));
  return [
    `scrim build ${quote(source.replace(/^-/, './-'))}${exact ? ' --exact' : ''}`,
    ...includeFolders.map((folder) => `-I ${quote(folder)}`),
    ...[...standing, ...changes.map(setting)].map((text) => `--set ${quote(text)}`),
  ].join(' \\\n  ');
}

/** @param {Values} values */
const themed = ({ light, dark }) => light === dark ? light : `light-dark(${light}, ${dark})`;

/** @param {string} text */
const escapeHtml = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/**
 * The same settings as properties, which also work on files built without them. CSS can pick a
 * colour by theme but not a number, so such numbers are left to the build.
 * @param {Project} project
 * @param {Change[]} changes
 * @param {Sample} sample
 * @param {Children} children
 */
export function pageHtml({ name }, changes, sample, children) {
  const properties = changes
    .filter(({ parameter, light, dark }) => light === dark || parameter.type === 'color')
    .map((change) => `--scrim-${change.parameter.name}: ${themed(change)}`);
  // A page's own text gives the light theme, or else the dark one that suits it.
  const followsPage = sample.theme === 'light' && sample.hasUsualColor;
  if (!followsPage) properties.push(`color: ${sample.color}`);

  const attributes = [
    'layout="hero"',
    !followsPage && `theme="${sample.theme}"`,
    sample.isLegible && 'legible',
    properties.length && `style="${properties.join('; ')}"`,
  ];
  const [headline, ...rest] = sample.lines.map(escapeHtml);
  return [
    `<link rel="stylesheet" href="${name}/${name}.css">`,
    `<script defer src="${name}/${name}.js"></script>`,
    `<scrim-${name} ${attributes.filter(Boolean).join(' ')}>`,
    children.picture && '  <img src="photo.jpg" alt="">',
    children.shape && '  <img src="logo.png" alt="" data-shape>',
    headline && `  <h1${children.drawsWords ? ' data-shape' : ''}>${headline}</h1>`,
    ...rest.map((line) => `  <p>${line}</p>`),
    `</scrim-${name}>`,
  ].filter(Boolean).join('\n');
}
