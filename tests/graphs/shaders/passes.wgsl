// The passes of the graphs in graphs.c. Each `expect_` draws in one pass what its graph should.
struct Uniforms {
    resolution: vec2f,
    time: f32,
    pointer: vec2f,
    gain: f32, // = 0.5
}
@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var first: texture_2d<f32>; // = linear clamp
@group(0) @binding(2) var firstSampler: sampler;
@group(0) @binding(3) var second: texture_2d<f32>; // = mipmap clamp
@group(0) @binding(4) var secondSampler: sampler;

// Unlike in every direction, with a derivative, the pointer and work to hoist.
fn slope(at: vec2f) -> vec4f {
    let uv = at / uniforms.resolution;
    let steady = 0.25 + 0.05 * sin(exp(cos(tanh(pow(uniforms.gain, 1.3)) * 9.0)) + atan(uniforms.gain));
    let spot = step(distance(at, uniforms.pointer), 6.0);
    return vec4f(uv.x, uv.y * uv.y, steady + dpdy(at.y) * 0.2 + spot * 0.5, 1.0);
}

fn smooth_slope(at: vec2f) -> vec4f {
    return vec4f(at / uniforms.resolution * 0.25, dpdy(at.y) * 0.5, 1.0);
}

fn copy(at: vec2f) -> vec4f {
    return textureLoad(first, vec2i(at), 0);
}

// Far outside what bytes hold.
fn wide(at: vec2f) -> vec4f {
    return vec4f(at * -4.0, 1000.0 * uniforms.gain, -3.0);
}

fn narrow(at: vec2f) -> vec4f {
    let texel = textureSample(first, firstSampler, at / vec2f(textureDimensions(first)));
    return texel / vec4f(-400.0, -400.0, 1000.0, -3.0);
}

fn expect_narrow(at: vec2f) -> vec4f {
    return vec4f(at / 100.0, uniforms.gain, 1.0);
}

fn checks(at: vec2f) -> vec4f {
    return vec4f(vec3f(f32((i32(at.x) + i32(at.y)) & 1) * uniforms.gain * 2.0), 1.0);
}

fn blur(at: vec2f) -> vec4f {
    return textureSampleLevel(second, secondSampler, at / uniforms.resolution, 3.0);
}

fn expect_blur(at: vec2f) -> vec4f {
    return vec4f(vec3f(uniforms.gain), 1.0);
}

fn holes(at: vec2f) -> vec4f {
    if at.x < 40.0 * uniforms.gain {
        discard;
    }
    return vec4f(0.5, 0.25, 0.0, 0.5);
}

fn expect_choice(at: vec2f) -> vec4f {
    return select(checks(at), slope(at), uniforms.gain < 0.3);
}

// Tiles of 4 cells of 3 pixels. Odd rows of them are left out.
fn mark(at: vec2f) -> vec4f {
    return select(vec4f(1.0, 0.0, 3.0, 2.0) / 255.0, vec4f(0.0), (i32(at.y) & 1) == 1);
}

fn expect_tiles(at: vec2f) -> vec4f {
    let cell = vec2i(at) / 3;
    let is_marked = cell.x % 4 >= 1 && cell.x % 4 < 3 && cell.y % 8 < 2;
    return select(checks(at), slope(at), is_marked);
}

// The first counts steps from the second's last, and the second doubles the first's.
fn count(at: vec2f) -> vec4f {
    let before = textureLoad(first, vec2i(at), 0);
    return vec4f(before.x + 1.0, textureLoad(second, vec2i(at), 0).x, uniforms.time, 1.0);
}

fn double(at: vec2f) -> vec4f {
    return textureLoad(first, vec2i(at), 0) * 2.0;
}

fn show_count(at: vec2f) -> vec4f {
    return textureLoad(first, vec2i(at), 0) / vec4f(50.0, 100.0, 0.25, 1.0);
}

// `count` takes three turns in each step.
fn expect_count(at: vec2f) -> vec4f {
    let last = round(uniforms.time * 60.0);
    return vec4f((last + 1.0) * 3.0 / 50.0, last * 6.0 / 100.0, last / 15.0, 1.0);
}
