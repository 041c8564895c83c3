// The vertex stage of a pass with tiles: two triangles over the marked rectangle of each.

// The corner in clip space, and 1 if the tile is marked at all.
fn tile_corner(marks: texture_2d<f32>, vertex: i32, cells: i32, cell: vec2f, up: f32) -> vec3f {
    let tile = vertex / 6;
    let corner = vertex % 3 + vertex / 3 % 2;
    let columns = i32(textureDimensions(marks).x);
    let place = vec2(tile % columns, tile / columns);
    let box = round(textureLoad(marks, place, 0) * 255.0);
    let within = mix(box.xy, max(box.xy, box.zw), vec2f(vec2(corner & 1, corner >> 1)));
    let point = (vec2f(place * cells) + within) * cell * 2.0 - 1.0;
    return vec3f(point.x, point.y * up, f32(box.z > box.x));
}
