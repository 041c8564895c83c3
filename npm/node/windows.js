// The compiler's paths have / between folders, which Windows takes as well as its own \.

/** @param {string} text */
export const withSlashes = (text) =>
  (process.platform === 'win32' ? text.replaceAll('\\', '/') : text);

/**
 * A title is the only word of a command in which a backslash may be more than part of a path.
 * @param {string[]} words
 */
export const wordsWithSlashes = (words) => words.map((word, at) =>
  (word.startsWith('--title=') || words[at - 1] === '--title' ? word : withSlashes(word)));
