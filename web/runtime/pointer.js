// The pointer, heard on the window so that it reaches the shader through whatever lies on top.
/** @import { Feature, View } from './types.js' */
import { POINTER } from './effect.js';

/**
 * @param {AbortSignal} signal
 * @param {View} view
 * @returns {Feature}
 */
export function followPointer(signal, view) {
  const EASE_MS = 120;
  const LINGER_MS = 150;
  const { block, backdrop } = view;
  const { isFromBottom, pointer, presence, mouse } = POINTER;
  // Places run from 0 to 1, so that they outlast a resize.
  let x = 0.5;
  let y = 0.5;
  let pressX = 0;
  let pressY = 0;
  let isUsed = false;
  let isOver = false;
  let isPressed = false;
  let nearness = 0;
  let busyMs = 0;

  /** @param {PointerEvent} event */
  function onPointer({ type, clientX, clientY, buttons, relatedTarget }) {
    const box = backdrop.getBoundingClientRect();
    const across = (clientX - box.left) / box.width;
    const down = (clientY - box.top) / box.height;
    const hasLeft = type === 'pointerout' && !relatedTarget;
    const wasActive = isOver || isPressed;
    isOver = !hasLeft && across >= 0 && across <= 1 && down >= 0 && down <= 1;
    isPressed &&= buttons > 0;
    if (isOver) {
      isUsed = true;
      x = across;
      y = isFromBottom ? 1 - down : down;
      if (type === 'pointerdown') [pressX, pressY, isPressed] = [x, y, true];
    }
    if (!isOver && !wasActive) return;
    busyMs = LINGER_MS;
    if (view.isBusy) return;
    view.isBusy = true;
    view.refresh();
  }

  for (const type of /** @type {const} */ (['move', 'down', 'up', 'out'])) {
    addEventListener(`pointer${type}`, onPointer, { signal, capture: true, passive: true });
  }

  return {
    advance(elapsed) {
      const width = block[0];
      const height = block[1];
      const distance = (+isOver - nearness) * Math.exp(-elapsed / EASE_MS);
      nearness = Math.abs(distance) < 0.002 ? +isOver : +isOver - distance;
      busyMs -= elapsed;
      view.isBusy = busyMs > 0 || (!!presence && nearness !== +isOver);

      if (presence) block[presence] = nearness;
      if (pointer) {
        block[pointer] = x * width;
        block[pointer + 1] = y * height;
      }
      if (mouse && isUsed) {
        const sign = isPressed ? 1 : -1;
        block[mouse] = x * width;
        block[mouse + 1] = y * height;
        block[mouse + 2] = sign * pressX * width;
        block[mouse + 3] = sign * pressY * height;
      }
    },
  };
}
