// A serpent swims under a skin of scales, which also lift around the pointer.

struct Uniforms {
    size: vec2f,
    pointer: vec2f,
    time: f32,
    pointer_presence: f32,
    pixel_ratio: f32,
    paper: vec3f,  // = #f6f3ec dark #14130f
    ink: vec3f,    // = #3f9f7f dark #12785c
    accent: vec3f, // = #dcae4a dark #8f6410
    scale: f32,    // = 36 [8, 120]
    speed: f32,    // = 1 [0, 4]
    grain: f32,    // = 0.01 [0, 0.1]
}

// preset koi: paper = #fbf6f0 dark #120e0c; ink = #f0683c dark #b83410;
//     accent = #f8c060 dark #8c6410
// preset peacock: paper = #eef4f8 dark #080e16; ink = #4890e8 dark #1858c0;
//     accent = #48d0b8 dark #087868; scale = 24

@group(0) @binding(0) var<uniform> u: Uniforms;

// Lengths are counted in scales. Discs of radius 1/2 would only just leave no gaps.
const RADIUS = 0.53;
const ROW_HEIGHT = 0.5;

const TAU = 6.2831853;

// The two waves of the spine: how many fit across the field, and how many girths each sways.
const WAVES = vec2f(2.0, 3.3);
const SWAY = vec2f(1.9, 0.4);

struct Shingle {
    center: vec2f,
    rim: f32,     // the distance to its own edge
    shelter: f32, // the distance to the nearest scale that lies over it
}

// Higher rows lie over lower ones, so the first disc from the top that holds `p` is the one seen.
fn shingle_at(p: vec2f) -> Shingle {
    var found = Shingle(p, 0.0, 1.0);
    let top = floor(p.y / ROW_HEIGHT) - 1.0;
    for (var i = 0; i < 3; i++) {
        let row = top + f32(i);
        let stagger = fract(row / 2.0);
        found.center = vec2f(floor(p.x - stagger + 0.5) + stagger, row * ROW_HEIGHT);
        let gap = distance(p, found.center) - RADIUS;
        if gap < 0.0 {
            // Neighbours in a row meet half-way.
            found.rim = min(-gap, 0.5 - abs(p.x - found.center.x));
            break;
        }
        found.shelter = min(found.shelter, gap);
    }
    return found;
}

// A sine with a period of 1. GPUs lose the sine of a large angle, so whole turns are dropped first.
fn wave(turns: f32) -> f32 {
    return sin(TAU * fract(turns));
}

fn bell(offset: f32) -> f32 {
    return exp(-offset * offset);
}

// How far the serpent lifts the scale at `p`. It climbs across the field, and a new head enters as
// the last tail leaves.
fn serpent(p: vec2f, field: vec2f, t: f32) -> f32 {
    let heading = normalize(field * field * vec2f(1.0, -0.7));
    let span = length(field);
    let girth = max(0.052 * sqrt(field.x * field.y), 0.9);
    let offset = p - field / 2.0;
    let along = dot(offset, heading) / span;
    let across = dot(offset, vec2f(-heading.y, heading.x));

    // The spine is two travelling waves. Its slope finds the nearest point on it.
    let turns = WAVES * along + vec2f(0.05, 0.08) * t + vec2f(0.0, 0.3);
    let spine = girth * dot(SWAY, vec2f(wave(turns.x), wave(turns.y)));
    let cosines = vec2f(wave(turns.x + 0.25), wave(turns.y + 0.25));
    let slope = girth / span * TAU * dot(SWAY * WAVES, cosines);
    let lean = inverseSqrt(1.0 + slope * slope);
    let side = (across - spine) * lean;
    let nearest = along + clamp(side, -2.0 * girth, 2.0 * girth) * slope * lean / span;

    // 0 at the snout and 1 at the tip of the tail.
    let body = 1.2 * fract(0.27 + 0.03 * t - nearest / 1.2);
    let snout = smoothstep(-0.015, 0.07, body);
    let hood = 0.7 * bell((body - 0.125) / 0.055);
    let taper = 1.0 - smoothstep(0.25, 1.1, body);
    let width = girth * snout * (taper + hood);
    let flank = abs(side) / (width + 0.4);
    // Chevrons run down its back.
    let marking = smoothstep(0.2, 0.9, wave(13.0 * body - 0.45 * flank + 0.3));
    let mass = (1.0 - smoothstep(0.5, 1.25, flank)) * smoothstep(0.0, 0.6, width);
    return mass * (1.0 - 0.33 * marking);
}

// The larger of a soft disc under the pointer and a ring that breathes around it.
fn touch(p: vec2f, cursor: vec2f, t: f32) -> f32 {
    let away = distance(p, cursor);
    let ring = 0.55 * bell((away - 4.0 - 0.7 * wave(0.25 * t)) / 0.55);
    return u.pointer_presence * max(bell(away / 1.8), ring);
}

// From 0 to 1, by integer arithmetic, which gives the same bits on every GPU.
fn random(cell: vec2f) -> f32 {
    let whole = vec2u(vec2i(floor(cell)));
    var bits = whole.x * 0x27d4eb2fu + whole.y * 0x165667b1u;
    bits = (bits ^ (bits >> 16u)) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15u)) * 0x85ebca6bu;
    return f32(bits >> 8u) / 16777216.0;
}

// OKLab is a linear map of these cube roots of the eye's cone responses, so mixing them is mixing
// in OKLab.
fn to_cones(srgb: vec3f) -> vec3f {
    let curved = pow(max((srgb + 0.055) / 1.055, vec3f(0.0)), vec3f(2.4));
    let light = select(curved, srgb / 12.92, srgb < vec3f(0.04045));
    let cones = light * mat3x3f(0.4122215, 0.5363325, 0.0514460,
                                0.2119035, 0.6806995, 0.1073970,
                                0.0883025, 0.2817188, 0.6299787);
    return pow(max(cones, vec3f(0.0)), vec3f(1.0 / 3.0));
}

fn from_cones(roots: vec3f) -> vec3f {
    let light = saturate(roots * roots * roots * mat3x3f(4.0767417, -3.3077116, 0.2309699,
                                                         -1.2684380, 2.6097574, -0.3413194,
                                                         -0.0041961, -0.7034186, 1.7076147));
    let curved = 1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055;
    return select(curved, light * 12.92, light < vec3f(0.0031308));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let t = u.time * u.speed;
    let pixels = max(u.scale * u.pixel_ratio, 1.0);
    let p = position.xy / pixels;
    let shingle = shingle_at(p);

    // Lift is taken at the centre, so that a whole scale rises as one.
    let lift = max(serpent(shingle.center, u.size / pixels, t),
                   touch(shingle.center, u.pointer / pixels, t));
    let luck = random(shingle.center * 2.0);

    let local = p - shingle.center;
    let tip = smoothstep(-0.45, RADIUS, local.y);
    let ridge = bell(local.x / 0.03) * smoothstep(0.03, 0.25, shingle.rim);
    let facet = smoothstep(-0.02, 0.02, local.x);
    let tone = tip * (0.04 + 0.06 * luck) + lift * (0.3 + 0.5 * tip + 0.1 * facet);

    let paper = to_cones(u.paper);
    let ink = to_cones(u.ink);
    // Scales that are only half lifted, on the flanks and the chevrons, take the accent.
    let gilding = smoothstep(-0.75, -0.35, 0.2 * luck - 0.9 * lift) * smoothstep(0.0, 0.2, lift);
    let hue = mix(ink, to_cones(u.accent), gilding);
    let face = mix(paper, hue, tone + ridge * (0.07 - 0.4 * lift));

    // Both sides of an edge fade to the outline's colour, so no jagged step shows.
    let edge = min(shingle.rim, shingle.shelter) * pixels;
    let outline = 1.0 - smoothstep(0.0, 1.0, edge - 0.35 * u.pixel_ratio + 0.2);
    let color = from_cones(mix(face, mix(paper, ink, 0.2), outline));
    return vec4f(saturate(color + u.grain * (random(position.xy) - 0.5)), 1.0);
}
