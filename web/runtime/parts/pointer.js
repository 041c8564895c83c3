// The pointer, heard on the window so that it reaches the shader through whatever lies on top.
/** @import { Feature, StartFeature } from '../types.js' */
import { windowOf } from '../../shared/window.js';

const PRESENCE_MS = 120;
const VELOCITY_MS = 60;
const LINGER_MS = 150;

/**
 * Moves a value towards its goal, and onto it once it is near.
 * @param {number} value
 * @param {number} goal
 * @param {number} spans how many time constants have passed
 */
function ease(value, goal, spans) {
  const distance = (value - goal) * Math.exp(-spans);
  return Math.abs(distance) < 0.002 ? goal : goal + distance;
}

/** @type {StartFeature} */
export default function followPointer(signal, view) {
  const { backdrop, frame: { values }, effect: { graph } } = view;
  // Places run from 0 to 1, so that they outlast a resize.
  let place = [0.5, 0.5];
  let drawnPlace = place;
  let dragged = [0, 0];
  let pressed = [0, 0];
  let velocity = [0, 0];
  let presence = 0;
  let isOver = false;
  let isPressed = false;
  let isNewPress = false;
  let busyMs = 0;
  let lastStep = 0;

  /** @param {PointerEvent} event */
  function onPointer({ type, clientX, clientY, buttons, relatedTarget }) {
    const box = backdrop.getBoundingClientRect();
    const across = (clientX - box.left) / box.width;
    const down = (clientY - box.top) / box.height;
    const hasLeft = type === 'pointerout' && !relatedTarget;
    const [wasOver, wasPressed] = [isOver, isPressed];
    isOver = !hasLeft && across >= 0 && across <= 1 && down >= 0 && down <= 1;
    isPressed &&= buttons > 0;
    if (isOver) {
      place = [across, graph.isFromBottom ? 1 - down : down];
      if (!wasOver) drawnPlace = place; // Arriving is not moving.
      if (type === 'pointerdown') [pressed, isPressed, isNewPress] = [place, true, true];
      if (isPressed) dragged = place;
    }
    if (!isOver && !wasOver && !wasPressed) return;
    busyMs = LINGER_MS;
    feature.isBusy = true;
    view.wake();
  }

  for (const type of /** @type {const} */ (['move', 'down', 'up', 'out'])) {
    const options = { signal, capture: true, passive: true };
    windowOf(backdrop).addEventListener(`pointer${type}`, onPointer, options);
  }

  /** @param {number[]} point */
  const inPixels = (point) => point.map((lane, axis) => lane * values.resolution[axis]);

  /** @type {Feature} */
  const feature = {
    advance(elapsed) {
      presence = ease(presence, +isOver, elapsed / PRESENCE_MS);
      if (elapsed) {
        velocity = velocity.map((lane, axis) =>
          ease(lane, (place[axis] - drawnPlace[axis]) * 1000 / elapsed, elapsed / VELOCITY_MS));
        drawnPlace = place;
      }
      // As on Shadertoy: z is positive while pressed, and w only in the frame of the press.
      const [x, y] = inPixels(pressed);
      values.iMouse = [...inPixels(dragged), isPressed || isNewPress ? x : -x, isNewPress ? y : -y];
      values.pointer = inPixels(place);
      values.pointer_velocity = inPixels(velocity);
      values.pointer_presence = [presence];

      busyMs -= elapsed;
      feature.isBusy = busyMs > 0 || isNewPress
        || (graph.inputs.includes('pointer_presence') && presence !== +isOver)
        || (graph.inputs.includes('pointer_velocity') && velocity.some(Boolean));
    },
    review({ time }) {
      // With state, a frame may take no step, and then nothing has seen the press.
      if (!graph.hasState || time !== lastStep) isNewPress = false;
      lastStep = time;
    },
  };
  return feature;
}
