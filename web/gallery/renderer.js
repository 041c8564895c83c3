// Draws the floor, then every card in view on the one shared surface.
import { linkProgram } from '../shared/program.js';
import { CARD_FRAGMENT, CARD_VERTEX, FLOOR_FRAGMENT, FLOOR_VERTEX } from './shaders.js';
import { HELD_REACH } from './textures.js';
/** @import { Layout } from './layout.js' */
/** @import { Textures } from './textures.js' */

const STRIP_VERTICES = 98;
const ARRIVAL_MS = 250;

/**
 * Resolves to a function that selects the program and sets some of its uniforms.
 * @param {AbortSignal} signal
 * @param {WebGL2RenderingContext} gl
 * @param {string} vertex
 * @param {string} fragment
 */
async function prepareProgram(signal, gl, vertex, fragment) {
  const program = await linkProgram(signal, gl, vertex, fragment);
  /** @type {Record<string, WebGLUniformLocation | null>} */
  const locations = {};
  return (/** @type {Record<string, number | number[]>} */ uniforms) => {
    gl.useProgram(program);
    for (const name in uniforms) {
      const values = [uniforms[name]].flat();
      const setter = /** @type {'uniform1fv'} */ (`uniform${values.length}fv`);
      gl[setter](locations[name] ??= gl.getUniformLocation(program, name), values);
    }
  };
}

/**
 * Resolves to a function that draws a frame.
 * @param {AbortSignal} signal
 * @param {WebGL2RenderingContext} gl
 * @param {Textures} textures
 */
export async function createRenderer(signal, gl, textures) {
  const useFloor = await prepareProgram(signal, gl, FLOOR_VERTEX, FLOOR_FRAGMENT);
  const useCard = await prepareProgram(signal, gl, CARD_VERTEX, CARD_FRAGMENT);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

  /**
   * @param {Layout} layout
   * @param {number} position
   * @param {number} focused The index of the card that wears the focus ring.
   * @param {number} pixelRatio
   */
  return (layout, position, focused, pixelRatio) => {
    const { rail, surface, sign, tallest, ink, grid } = layout;
    const { radius, arc, flatness, bulge, edge, isVertical } = surface;
    /** @param {number} reach */
    const within = (reach) => rail.between(position - reach, position + reach);
    textures.keep(within(edge * HELD_REACH).map((index) => rail.card(index)), layout, pixelRatio);

    const view = [surface.width, surface.height];
    const drop = isVertical ? surface.height * 0.3 : tallest * 0.54;
    const cell = drop / 2.5;
    const travelled = position * sign / cell % 1;
    gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    useFloor({ view, grid, radius, drop, cell, travel: isVertical ? [0, travelled] : [travelled, 0] });
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);

    useCard({ view, ink, radius, arc, flatness, bulge, vertical: +isVertical });
    const frame = { isWhole: true, isFading: false };
    for (const index of within(Math.max(surface.unproject(edge), -surface.unproject(-edge)))) {
      const { image, width, height } = rail.card(index);
      const { texture = null, since, face } = textures.held.get(image) ?? {};
      const arrival = since ? Math.min((performance.now() - since) / ARRIVAL_MS, 1) : 0;
      frame.isWhole &&= !!since;
      frame.isFading ||= !!since && arrival < 1;

      gl.bindTexture(gl.TEXTURE_2D, texture);
      for (const mirror of isVertical ? [0] : [drop, 0]) {
        useCard({
          mirror,
          arrival,
          center: (rail.center(index) - position) * sign,
          size: [width, height],
          corner: Math.min(face?.corner ?? 0, width / 2, height / 2),
          focus: +(index === focused && !mirror),
        });
        gl.drawArrays(gl.TRIANGLE_STRIP, 0, STRIP_VERTICES);
      }
    }
    return frame;
  };
}
