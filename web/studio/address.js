// Keeps the studio's state in the address, so that it outlasts a reload and can be shared.

// Browsers refuse a page that changes its address more than a few times a second.
const PAUSE_MS = 350;

const state = new URLSearchParams(location.hash.slice(1));
let isPausing = false;

function write() {
  if (isPausing || location.hash.slice(1) === `${state}`) return;
  history.replaceState(null, '', state.size ? `#${state}` : location.pathname);
  isPausing = true;
  setTimeout(() => {
    isPausing = false;
    write();
  }, PAUSE_MS);
}

/** @param {string} key */
export const recall = (key) => state.get(key) ?? undefined;

/** @param {string} key */
export const recallAll = (key) => state.getAll(key);

/**
 * Values that are undefined are left out.
 * @param {string} key
 * @param {(string | undefined)[]} values
 */
export function remember(key, ...values) {
  state.delete(key);
  for (const value of values) if (value !== undefined) state.append(key, value);
  state.sort();
  write();
}

// A link pasted over this one differs only after the #, which loads nothing.
addEventListener('hashchange', () => location.reload());
