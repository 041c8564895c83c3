// Stands in for webgpu-textures.js in an effect that has no textures.
export const loadWebgpuTextures = () => [];
