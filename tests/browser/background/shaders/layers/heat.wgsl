// Creeps down from the top, and takes its blue from a pass in the other language.
// pass: size 32x16, repeat 2
@group(0) @binding(0) var before: texture_2d<f32>; // = self
@group(0) @binding(1) var kept: texture_2d<f32>;   // = kept.frag

@fragment
fn main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = vec2i(pixel.xy);
    let above = select(textureLoad(before, max(at - vec2i(0, 1), vec2i(0)), 0).r, 1, at.y == 0);
    let red = mix(textureLoad(before, at, 0).r, above, 0.25);
    return vec4f(red, pixel.x / 32, textureLoad(kept, at, 0).r, -5);
}
