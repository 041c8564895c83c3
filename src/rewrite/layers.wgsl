// Reads the layers that earlier passes drew. Sample (i, j) of a coarse layer is pixel (i, j) *
// spacing of the picture, and cell (i, j) lies between it and sample (i + 1, j + 1).

// The picture's pixel that a pixel of the coarse layer stands for.
fn sampled_pixel(position: vec2f, spacing: vec2f) -> vec2f {
    return floor(position) * spacing + 0.5;
}

// Where a pixel of the picture falls in the coarse layer, for a bilinear sampler.
fn layer_point(position: vec2f, spacing: vec2f, size: vec2f) -> vec2f {
    return (position + 0.5 * (spacing - 1.0)) / (spacing * size);
}

// The point of a layer, in its own pixels, that a sampler reads around.
fn looked_up_pixel(uv: vec2f, size: vec2f, repeats: bool, mirrors: bool, snaps: bool) -> vec2f {
    let mirrored = 1.0 - abs(1.0 - 2.0 * fract(0.5 * uv));
    let point = select(select(uv, mirrored, mirrors), fract(uv), repeats) * size;
    return min(max(select(point, floor(point) + 0.5, snaps), vec2f(0.5)), size - 0.5);
}

// Not every GPU can filter floats, and those that can round the shares.
fn stretch_floats(layer: texture_2d<f32>, position: vec2f, spacing: vec2f) -> vec4f {
    let along = max(position - 0.5, vec2f(0.0)) / spacing;
    let cell = vec2i(along);
    let share = fract(along);
    let near = mix(textureLoad(layer, cell, 0), textureLoad(layer, cell + vec2i(1, 0), 0), share.x);
    let far = mix(textureLoad(layer, cell + vec2i(0, 1), 0), textureLoad(layer, cell + 1, 0), share.x);
    return mix(near, far, share.y);
}

// Stretching cuts across every curve of the picture, always on its inner side. Moving each sample
// outwards by about a twelfth of its bend takes away five sixths of the squared error.
fn sharpen(middle: vec4f, across: vec4f, down: vec4f, cell: vec2f) -> vec4f {
    let weight = 0.095 - 0.095 / (cell * cell);
    return middle + weight.x * (2.0 * middle - across) + weight.y * (2.0 * middle - down);
}

// Weighs the side of a cell between b and c, from four samples in a line. Layers of values at rest
// hold zero. In others, a bend at one end only counts as far as the side itself rises, since the
// edge that made it is otherwise in the next cell.
fn side_weight(a: vec4f, b: vec4f, c: vec4f, d: vec4f, has_rest: bool) -> vec4f {
    if has_rest {
        return max(max(abs(a), abs(b)), max(abs(c), abs(d)));
    }
    let near = abs(a - 2.0 * b + c);
    let far = abs(b - 2.0 * c + d);
    return min(max(near, far), min(near, far) + abs(c - b));
}

// The four samples in a column around a cell's side.
fn column_at(layer: texture_2d<f32>, corner: vec2i, last: vec2i) -> mat4x4f {
    let x = clamp(corner.x, 0, last.x);
    let y = clamp(corner.y + vec4i(-1, 0, 1, 2), vec4i(0), vec4i(last.y));
    return mat4x4f(textureLoad(layer, vec2i(x, y.x), 0), textureLoad(layer, vec2i(x, y.y), 0),
                   textureLoad(layer, vec2i(x, y.z), 0), textureLoad(layer, vec2i(x, y.w), 0));
}

// The least rectangle around the cells of a tile that need shading: two corners, in cells / 255.
fn mark_tile(layer: texture_2d<f32>, tile: vec2f, cells: i32, tolerance: f32, has_rest: bool) -> vec4f {
    let last = vec2i(textureDimensions(layer)) - 1;
    var low = vec2i(cells);
    var high = vec2i(0);
    for (var y = 0; y < cells; y++) {
        let start = vec2i(tile) * cells + vec2i(0, y);
        var a = column_at(layer, start - vec2i(1, 0), last);
        var b = column_at(layer, start, last);
        var c = column_at(layer, start + vec2i(1, 0), last);
        var left = side_weight(b[0], b[1], b[2], b[3], has_rest);
        for (var x = 0; x < cells; x++) {
            let d = column_at(layer, start + vec2i(x + 2, 0), last);
            let right = side_weight(c[0], c[1], c[2], c[3], has_rest);
            let across = max(side_weight(a[1], b[1], c[1], d[1], has_rest),
                             side_weight(a[2], b[2], c[2], d[2], has_rest));
            if !all(max(max(left, right), across) <= vec4f(tolerance)) {
                low = min(low, vec2i(x, y));
                high = max(high, vec2i(x, y) + 1);
            }
            a = b;
            b = c;
            c = d;
            left = right;
        }
    }
    return vec4f(vec4i(min(low, high), high)) / 255.0;
}
