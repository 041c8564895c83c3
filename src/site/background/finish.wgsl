// The last stage of every page's shader.

// Eases luminance under `limit`, keeping the hue. A negative limit does the same to shade.
fn legible(color: vec3f, limit: f32) -> vec3f {
    let mirror = step(limit, 0.0);
    let light = abs(mirror - pow((color + 0.055) / 1.055, vec3f(2.4)));
    let luminance = dot(light, vec3f(0.2126, 0.7152, 0.0722));
    // The ceiling slopes, so that an effect which lies wholly above it keeps its shapes.
    let excess = luminance / abs(limit) / mix(0.6, 1.0, luminance);
    let eased = light * pow(1.0 + pow(excess, 8.0), -0.125);
    return pow(abs(mirror - eased), vec3f(1.0 / 2.4)) * 1.055 - 0.055;
}

// Under half a step, so a colour that eight bits can hold comes out exact.
fn dither(pixel: vec2f) -> f32 {
    return (fract(dot(pixel, vec2f(0.7549, 0.5698))) - 0.5) * 0.0035;
}

fn finish(color: vec4f, pixel: vec2f, limit: f32) -> vec4f {
    var shown = color.rgb;
    if limit != 0.0 {
        shown = legible(saturate(shown), limit);
    }
    return vec4f(shown + dither(pixel), 1.0);
}

fn finish_translucent(color: vec4f, pixel: vec2f, limit: f32) -> vec4f {
    var shown = color;
    if limit != 0.0 {
        let alpha = clamp(color.a, 0.0001, 1.0);
        shown = vec4f(legible(saturate(color.rgb / alpha), limit) * alpha, alpha);
    }
    return shown + dither(pixel);
}
