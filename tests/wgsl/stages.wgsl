// A vertex stage, uniforms, overrides and textures, together with matrices and built-in functions.
struct Uniforms { resolution: vec2f, time: f32, _gap: f32 }
struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) wide: vec2f,
    @location(2) @interpolate(flat) id: u32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;
override gain: f32 = 2;
override twice = gain * 2;

@vertex fn corners(@builtin(vertex_index) i: u32) -> Varyings {
    let points = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3));
    let p = points[i];
    return Varyings(vec4(p, 0, 1), p * 0.5 + 0.5, p * u.resolution, 7);
}

fn look(t: texture_2d<f32>, s: sampler, uv: vec2f) -> vec4f {
    let size = textureDimensions(t);
    let texel = textureLoad(t, size / 2, textureNumLevels(t) - 1);
    return textureSample(t, s, uv, vec2(1, -1)) + textureGather(1, t, s, uv) * texel +
        textureSampleLevel(t, s, uv, 1.5) + textureSampleGrad(t, s, uv, dpdx(uv), dpdy(uv));
}

fn near(a: vec2f, b: vec2f) -> bool { return distance(a, b) < 1e-2; }

@fragment fn main(in: Varyings) -> @location(0) vec4f {
    _ = look(image, smooth_sampler, in.uv);
    let across = in.clip.xy / u.resolution;
    var ok = near(in.uv, vec2(across.x, 1 - across.y)) && in.id == 7 && twice == 4;
    ok &= near(in.wide / u.resolution, in.uv * 2 - 1);

    let turn = mat2x2(0, gain, -gain, 0);
    ok &= near(transpose(turn) * (turn * in.uv), in.uv * determinant(turn));
    let parts = modf(gain + 0.25);
    ok &= near(vec2(parts.whole, parts.fract), ldexp(vec2(1, 0.125), vec2(1)));
    ok &= extractBits(pack4x8unorm(vec4(0, saturate(gain), 0, 0)), 8, 8) == 255;
    return mix(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), f32(ok));
}
