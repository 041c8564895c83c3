// The shaders beside this file. `scrim gallery` swaps in shaders.js.in, which holds their text.

export const SCENE_VERTEX = 'scene.vert';
export const SCENE_FRAGMENT = 'scene.frag';
