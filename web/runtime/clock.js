// Keeps time within the reach of a shader's 32-bit floats, and always going the same way.
/** @import { View } from './types.js' */

const HOUR = 3600;
const MOST_SECONDS = 8192; // Past this, a float's steps are a millisecond apart.
const DISSOLVE_MS = 2000;

/**
 * Lays a copy of the last frame over the canvas, and fades it out.
 * @param {View} view
 */
function dissolve({ backdrop, surface, frame }) {
  // A canvas can be read only in the task that drew it.
  if (!surface?.canvas.isConnected || !surface.draw(frame)) return;
  const { width, height } = surface.canvas;
  const copy = Object.assign(document.createElement('canvas'), { width, height });
  copy.getContext('2d')?.drawImage(surface.canvas, 0, 0);
  backdrop.append(copy);
  copy.animate({ opacity: 0 }, DISSOLVE_MS).onfinish = () => copy.remove();
}

/**
 * Returns the function that gives the shader's time. When that grows too large it goes back by
 * whole hours, under a dissolve. An effect with state counts steps, and cannot go back.
 * @param {View} view
 */
export function startClock(view) {
  let dropped = 0;
  return () => {
    const { time, soughtTime, effect } = view;
    const isSeek = time === soughtTime;
    if (isSeek) dropped = 0;
    if (Math.abs(time - dropped) > MOST_SECONDS && !effect.graph.hasState) {
      if (!isSeek) dissolve(view);
      dropped = time - time % HOUR - Math.sign(time) * HOUR;
    }
    return time - dropped;
  };
}
