// The shaders beside this file. `scrim gallery` swaps this module for one that holds their text.

export const CARD_VERTEX = 'card.vert';
export const CARD_FRAGMENT = 'card.frag';
export const FLOOR_VERTEX = 'floor.vert';
export const FLOOR_FRAGMENT = 'floor.frag';
