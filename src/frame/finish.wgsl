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

// The thinnest layer that looks like `color` over the key, for a key whose w is 1.
fn key_out(color: vec4f, key: vec4f) -> vec4f {
    let away = color.rgb - key.rgb * color.a;
    let shares = abs(away) / max(select(key.rgb, 1.0 - key.rgb, away > vec3f(0.0)), vec3f(0.001));
    let clear = max(color.a - max(shares.r, max(shares.g, shares.b)), 0.0) * key.w;
    return color - vec4f(key.rgb, 1.0) * clear;
}

fn finish(shaded: vec4f, pixel: vec2f, limit: f32, key: vec4f, is_legible: bool, is_keyed: bool,
          is_opaque: bool) -> vec4f {
    // The canvas clamps by itself, and a cheap shader would feel the rest.
    if is_opaque && !is_keyed && !is_legible {
        return vec4f(shaded.rgb + dither(pixel), 1.0);
    }
    var color = saturate(shaded);
    if is_keyed {
        color = key_out(color, key);
    }
    if is_legible {
        color = vec4f(legible(color.rgb / max(color.a, 0.0001), limit), 1.0) * color.a;
    }
    // What a premultiplied canvas shows of colour above alpha is undefined.
    return vec4f(min(color.rgb + dither(pixel), vec3f(color.a)), color.a);
}
