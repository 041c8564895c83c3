// Draws the floor, then every card in view on the one shared surface.
import { linkProgram } from '../shared/program.js';
import { clamp } from './rail.js';
import SCENE_FRAGMENT from './scene.frag';
import SCENE_VERTEX from './scene.vert';
import { HELD_REACH } from './textures.js';
/** @import { Layout } from './layout.js' */
/** @import { KeepTextures } from './textures.js' */

/**
 * Resolves to a function that draws a frame, and says whether every card had its photo.
 * @param {AbortSignal} signal
 * @param {WebGL2RenderingContext} gl
 * @param {KeepTextures} keepTextures
 * @param {() => void} requestFrame
 */
export async function createRenderer(signal, gl, keepTextures, requestFrame) {
  const STRIP_VERTICES = 98;
  const ARRIVAL_MS = 250;
  const program = await linkProgram(signal, gl, SCENE_VERTEX, SCENE_FRAGMENT);
  /** @type {Record<string, WebGLUniformLocation | null>} */
  const locations = {};
  gl.useProgram(program);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

  /** @param {Record<string, number | number[]>} uniforms Those left out keep their values. */
  function draw(uniforms) {
    for (const name in uniforms) {
      const values = [uniforms[name]].flat();
      const setter = /** @type {'uniform1fv'} */ (`uniform${values.length}fv`);
      gl[setter](locations[name] ??= gl.getUniformLocation(program, name), values);
    }
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, STRIP_VERTICES);
  }

  /**
   * @param {Layout} layout
   * @param {number} position
   * @param {number} focused The index of the card that wears the focus ring.
   * @param {number[]} pixels The canvas's width and height, and its pixel ratio.
   * @param {number} fonts
   */
  return (layout, position, focused, [across, down, pixelRatio], fonts) => {
    const { rail, surface, width, height, edge, isVertical, sign, ink, grid, corner } = layout;
    const indices = rail.around(position, edge * HELD_REACH);
    const textures = keepTextures(indices.map(rail.card), layout, pixelRatio, fonts);

    const drop = layout.tallest * 0.54; // from the horizon to the floor
    const travelled = position * sign / drop % 1;
    const travel = isVertical ? [0, travelled] : [travelled, 0];
    if (gl.canvas.width !== across) gl.canvas.width = across;
    if (gl.canvas.height !== down) gl.canvas.height = down;
    gl.viewport(0, 0, across, down);
    gl.clear(gl.COLOR_BUFFER_BIT);
    const view = [width, height];
    draw({ ...surface, view, size: [0, 0], vertical: +isVertical, ink, grid, drop, travel });

    let isWhole = true;
    for (const index of indices) {
      const card = rail.card(index);
      const { texture = null, since = Infinity } = textures.get(card.image) ?? {};
      const arrival = clamp((performance.now() - since) / ARRIVAL_MS, 0, 1);
      if (since === Infinity) isWhole = false;
      else if (arrival < 1) requestFrame();

      gl.bindTexture(gl.TEXTURE_2D, texture);
      draw({
        arrival,
        center: (rail.center(index) - position) * sign,
        size: [card.width, card.height],
        corner: Math.min(corner, card.width / 2, card.height / 2),
        focus: +(index === focused),
        mirror: 0,
      });
      if (!isVertical) draw({ focus: 0, mirror: drop });
    }
    return isWhole;
  };
}
