// Gives an effect that works on the page's picture or words something to work on.
/** @import { Children, Connection, Draft } from './types' */
import { byId, inputById, make } from './dom.js';
import { sample } from './text.js';

/** @type {Children} */
let standIns = { drawsWords: false };
let takesPicture = false;
let described = '';
/** @type {string | undefined} */
let ownPhoto;

/** @returns {Children} */
export const children = () =>
  ({ ...standIns, picture: takesPicture ? ownPhoto ?? standIns.picture : undefined });

/**
 * @param {Connection} connection
 * @param {Draft} draft
 */
export async function findStandIns(connection, { project, children: { picture, shape } }) {
  const description = JSON.stringify([project, picture, shape]);
  if (description === described) return;
  described = description;
  takesPicture = Boolean(picture);
  standIns = {
    picture: picture?.file && await connection.addressOf(picture.file),
    shape: shape?.file && await connection.addressOf(shape.file),
    drawsWords: Boolean(shape && !shape.file),
  };
  byId('photo-row').hidden = !takesPicture;
  byId('sample').classList.toggle('drawn', standIns.drawsWords);
}

/** @param {HTMLElement} element */
export function fillChildren(element) {
  const { picture, shape, drawsWords } = children();
  const [headline = ''] = drawsWords ? sample().lines : [];
  const filling = JSON.stringify([picture, shape, headline]);
  if (element.dataset.filling === filling) return;
  element.dataset.filling = filling;

  const outline = shape
    ? make('img', { alt: '', src: shape })
    : drawsWords && make('b', { ariaHidden: 'true', textContent: headline });
  if (outline) outline.dataset.shape = '';
  const photo = picture && make('img', { alt: '', src: picture });
  element.replaceChildren(...[photo, outline].filter((child) => child instanceof Element));
}

/** @param {File} [file] */
export function usePhoto(file) {
  if (ownPhoto) URL.revokeObjectURL(ownPhoto);
  ownPhoto = file && URL.createObjectURL(file);
  document.dispatchEvent(new Event('settingschange'));
}

inputById('photo').addEventListener('input', () => usePhoto(inputById('photo').files?.[0]));
