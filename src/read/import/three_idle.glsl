// Stands for a chunk that does nothing under the defaults of three.js: no tone mapping, dithering,
// fog or clipping.
