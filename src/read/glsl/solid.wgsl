// Look-ups in cube maps and volumes, which scrim holds as flat textures: see src/read/cube.h.

fn cube_size(cube: texture_2d<f32>, level: i32) -> vec2i {
    return vec2i(max(i32(textureDimensions(cube).y) >> u32(level + 1), 1));
}

fn cube_reach(ray: vec3f) -> f32 {
    return max(abs(ray.x), max(abs(ray.y), abs(ray.z)));
}

// The mipmap level at which a pixel spans a texel.
fn cube_level(cube: texture_2d<f32>, ray: vec3f, along_x: vec3f, along_y: vec3f) -> f32 {
    let hit = ray / cube_reach(ray);
    let across = (ray + along_x) / cube_reach(ray + along_x) - hit;
    let up = (ray + along_y) / cube_reach(ray + along_y) - hit;
    let texels = max(length(across), length(up)) * f32(cube_size(cube, 0).x) / 2;
    return log2(max(texels, 1e-6));
}

// `place` runs from -1 to 1 across the face, and stops half a texel short of its edges.
fn cube_face(cube: texture_2d<f32>, filtering: sampler, face: f32, place: vec2f, level: f32,
             side: f32) -> vec4f {
    let within = clamp(place, vec2f(1 / side - 1), vec2f(1 - 1 / side)) / 2 + 0.5;
    let row = step(3, face);
    return textureSampleLevel(cube, filtering, (vec2f(face - 3 * row, row) + within) / vec2f(3, 2), level);
}

// Within half a texel of an edge the next face has a share, so that no seam shows.
fn cube_sample(cube: texture_2d<f32>, filtering: sampler, ray: vec3f, wanted_level: f32) -> vec4f {
    let whole_side = f32(cube_size(cube, 0).x);
    let level = clamp(wanted_level, 0, log2(whole_side));
    let side = max(whole_side / exp2(ceil(level)), 1);
    let hit = ray / max(cube_reach(ray), 1e-30);
    let inset = (1 - abs(hit)) * side;
    let share = max(1 - inset, vec3f(0)) / (1 + inset);
    let back = select(vec3f(0), vec3f(1), hit < vec3f(0));
    let way = 1 - 2 * back;

    var sum = vec4f(0);
    if (share.x > 0) {
        sum += share.x * cube_face(cube, filtering, back.x, vec2f(-way.x * hit.z, -hit.y), level, side);
    }
    if (share.y > 0) {
        sum += share.y * cube_face(cube, filtering, 2 + back.y, vec2f(hit.x, way.y * hit.z), level, side);
    }
    if (share.z > 0) {
        sum += share.z * cube_face(cube, filtering, 4 + back.z, vec2f(way.z * hit.x, -hit.y), level, side);
    }
    return sum / max(share.x + share.y + share.z, 1e-30);
}

// A volume of noise is 32 texels a side. Each slice is a patch of the flat noise.
const VOLUME_SIDE = 32;

fn volume_size(level: i32) -> vec3i {
    return vec3i(max(i32(VOLUME_SIDE) >> u32(level), 1));
}

fn volume_slice(noise: texture_2d<f32>, filtering: sampler, texel: vec2f, depth: f32) -> vec4f {
    let place = (texel + vec2f(59, 113) * depth) / vec2f(textureDimensions(noise));
    return textureSampleLevel(noise, filtering, place, 0);
}

fn volume_sample(noise: texture_2d<f32>, filtering: sampler, place: vec3f) -> vec4f {
    let texel = place * VOLUME_SIDE;
    let depth = floor(texel.z - 0.5);
    let near = volume_slice(noise, filtering, texel.xy, depth);
    return mix(near, volume_slice(noise, filtering, texel.xy, depth + 1), texel.z - 0.5 - depth);
}

fn volume_fetch(noise: texture_2d<f32>, filtering: sampler, texel: vec3i) -> vec4f {
    return volume_slice(noise, filtering, vec2f(texel.xy) + 0.5, f32(texel.z));
}
