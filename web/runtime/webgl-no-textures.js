// Stands in for webgl-textures.js in an effect that has no textures.
export const loadWebglTextures = () => {};
