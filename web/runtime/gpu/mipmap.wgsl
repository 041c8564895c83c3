// Draws one mipmap level from the level above.
@group(0) @binding(0) var above: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2(index & 1, index & 2)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn halve(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let size = max(textureDimensions(above) / 2, vec2(1));
    return textureSampleLevel(above, bilinear, position.xy / vec2f(size), 0.0);
}
