// The passes of one effect's plan, which src/page/passes/ generates.

interface Shaders {
  vertex: string;
  fragment: string;
}

/** One draw call. The last is the effect's whole shader, and the one before it the fill. */
export interface Stage {
  /** The layer that it draws. Without one, it draws into the canvas. */
  layer?: 'baked' | 'coarse' | 'marks';
  hasFloats?: boolean;
  /** The stage whose layer it reads, as the texture after the effect's own. */
  reads?: number;
  /** Each language is there only when its back end is. */
  glsl: Shaders;
  wgsl: Shaders;
}

export const STAGES: Stage[];
export const IMAGE_COUNT: number;
/** Steps along the side of a tile, or 0 when the plan has no tiles. */
export const TILE_CELLS: number;
