// Reading the page's picture.
#include <scrim/color.glsl>
#include <scrim/shape.glsl>

// Whether the element has a picture or a shape. Where it has none, the texture is one texel.
bool is_given(sampler2D child) {
    return textureSize(child, 0).x > 1;
}

// A picture's colour is premultiplied, so the ground shows through it by adding.
vec3 over(vec4 seen, vec3 ground) {
    return seen.rgb + (1.0 - seen.a) * ground;
}

// Folds a place that a distortion has pushed off the picture back into it.
vec2 mirrored(vec2 uv) {
    return 1.0 - abs(1.0 - abs(uv));
}

// The mipmap that averages over `pixels` of a canvas of that size.
float blur_level(sampler2D picture, float pixels, vec2 canvas) {
    return log2(max(pixels * float(textureSize(picture, 0).x) / canvas.x, 1.0));
}

// How much ink a print of a colour takes in each channel: its darkness on light paper, and its
// light on dark.
vec3 density(vec4 seen, vec3 paper) {
    return luma(paper) > 0.5 ? seen.a - seen.rgb : seen.rgb;
}

// Two inks on top of each other, which darken light paper and lighten dark paper.
vec3 overprint(vec3 first, vec3 second, vec3 paper) {
    return luma(paper) > 0.5 ? first * second : first + second - first * second;
}

// The picture at `uv`. Where the element has none, soft bands of the two colours take its place.
vec3 picture_or_bands(sampler2D picture, vec2 uv, float level, vec3 paper, vec3 ink, vec3 accent) {
    if (is_given(picture)) {
        return over(textureLod(picture, mirrored(uv), level), paper);
    }
    float rise = uv.y - 0.5 * uv.x + 0.1 * wave(0.8 * uv.x);
    return mix(mix(paper, ink, bell((rise - 0.15) / 0.35)), accent, bell((rise + 0.25) / 0.22));
}
