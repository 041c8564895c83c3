// Gives the open photo an address, and the lightbox an entry in history, so that Back closes it.

/** @param {string} [name] */
const addressOf = (name) => location.href.split('#')[0] + (name ? `#${name}` : '');

/** A router's own state is kept. @param {string} [name] */
export const enterAddress = (name) =>
  history.pushState({ ...history.state, scrimLightbox: true }, '', addressOf(name));

/** @param {string} [name] */
export function changeAddress(name) {
  if (addressOf(name) !== location.href) history.replaceState(history.state, '', addressOf(name));
}

/** A visitor who arrived at a photo's address has no entry of ours to go back from. */
export const leaveAddress = () => history.state?.scrimLightbox ? history.back() : changeAddress();

/** The photo that the address names, unless it names a part of the page. */
export function nameInAddress() {
  const name = location.hash.slice(1);
  return history.state?.scrimLightbox || !document.getElementById(name) ? name : '';
}
