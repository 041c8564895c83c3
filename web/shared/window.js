// An element may be moved into an iframe, whose window is not the script's.

/** @param {Element} element */
export const windowOf = (element) =>
  /** @type {Window & typeof globalThis} */ (element.ownerDocument.defaultView ?? window);
