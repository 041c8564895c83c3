// The last stage of every page's shader.

// Eases luminance under `limit`, keeping the hue. A negative limit does the same to shade.
fn legible(color: vec3f, limit: f32) -> vec3f {
    let mirror = step(limit, 0.0);
    var light = abs(mirror - pow((saturate(color) + 0.055) / 1.055, vec3f(2.4)));
    let luminance = dot(light, vec3f(0.2126, 0.7152, 0.0722));
    // The ceiling slopes, so that an effect which lies wholly above it keeps its shapes.
    light *= pow(1.0 + pow(luminance / abs(limit) / mix(0.6, 1.0, luminance), 8.0), -0.125);
    return pow(abs(mirror - light), vec3f(0.4167)) * 1.055 - 0.055;
}

// Under half a step, so a colour that eight bits can hold comes out exact.
fn dither(pixel: vec2f) -> f32 {
    return (fract(dot(pixel, vec2f(0.7549, 0.5698))) - 0.5) * 0.0035;
}

fn finish(color: vec4f, pixel: vec2f, limit: f32, is_legible: bool) -> vec4f {
    if is_legible {
        return vec4f(legible(color.rgb, limit) + dither(pixel), 1.0);
    }
    return vec4f(color.rgb + dither(pixel), 1.0);
}

fn finish_translucent(color: vec4f, pixel: vec2f, limit: f32, is_legible: bool) -> vec4f {
    if is_legible {
        let alpha = clamp(color.a, 0.0001, 1.0);
        return vec4f(legible(color.rgb / alpha, limit) * alpha, alpha) + dither(pixel);
    }
    return color + dither(pixel);
}
