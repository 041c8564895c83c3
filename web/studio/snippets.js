// The command and the HTML that give what the studio shows.
/** @import { Change, Project, Values } from './types' */

/**
 * A change as `--set` takes it.
 * @param {Change} change
 */
export const setting = ({ parameter, light, dark }) =>
  `${parameter.name}=${light}${light === dark ? '' : ` dark ${dark}`}`;

/** @param {string} word */
const quote = (word) =>
  /^[\w./=,+-]+$/.test(word) ? word : `'${word.replaceAll('\'', '\'\\\'\'')}'`;

/**
 * Settings go into the build, so that its posters and its tuning follow them.
 * @param {Project} project
 * @param {Change[]} changes
 */
export function buildCommand({ source, settings, exact }, changes) {
  const standing = settings.filter((given) =>
    !changes.some(({ parameter }) => given.startsWith(`${parameter.name}=`)));
  return [
    `scrim build ${quote(source.replace(/^-/, './-'))}${exact ? ' --exact' : ''}`,
    ...[...standing, ...changes.map(setting)].map((text) => `--set ${quote(text)}`),
  ].join(' \\\n  ');
}

/** @param {Values} values */
const themed = ({ light, dark }) => light === dark ? light : `light-dark(${light}, ${dark})`;

/**
 * The same settings as properties, which also work on files built without them. CSS can pick a
 * colour by theme but not a number, so such numbers are left to the build.
 * @param {Project} project
 * @param {Change[]} changes
 * @param {{ color?: Values, isLegible: boolean }} text
 */
export function pageHtml({ name }, changes, { color, isLegible }) {
  const properties = changes
    .filter(({ parameter, light, dark }) => light === dark || parameter.type === 'color')
    .map((change) => `--scrim-${change.parameter.name}: ${themed(change)}`);
  if (color) properties.push(`color: ${themed(color)}`);
  const style = properties.length ? ` style="${properties.join('; ')}"` : '';
  return [
    `<link rel="stylesheet" href="${name}/${name}.css">`,
    `<script defer src="${name}/${name}.js"></script>`,
    `<scrim-${name}${isLegible ? ' legible' : ''}${style}>`,
    '  <h1>Say it clearly.</h1>',
    `</scrim-${name}>`,
  ].join('\n');
}
