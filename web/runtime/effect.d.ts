// The facts about one effect, which src/page/ generates.
export const TAG: string;
export const BLOCK_FLOATS: number;
export const USES_TIME: boolean;
export const FADE_MS: number;
export const FRAME_MS: number[]; // by the view's variation
export const WIDEST_ASPECT: number;
export const RULES: import('./types.js').Rule[];
export const SHADOW_CSS: string;

// Each of these is there only when a module needs it.
export const VERTEX_GLSL: string;
export const FRAGMENT_GLSL: string;
export const VERTEX_WGSL: string;
export const FRAGMENT_WGSL: string;
export const COVER_WGSL: string;
export const MIPMAP_WGSL: string;
export const PARAMETERS: import('./types.js').Parameter[];
export const TEXTURES: import('./types.js').Texture[];
export const POINTER: { isFromBottom: boolean; pointer?: number; presence?: number; mouse?: number };
export const DATE_OFFSET: number;
