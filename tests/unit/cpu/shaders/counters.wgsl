// Rolled loops whose counters are the same for every group, and what must not follow them.
fn search(limit: f32) -> vec2f {
  for (var i = 0; i < 50; i++) {
    if (f32(i * i) > limit) { return vec2f(f32(i), sin(f32(i))); }
  }
  return vec2f(-1);
}

@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
  var table = array(3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8);
  var sum = 0.0;
  var scale = 1.0;
  var by_row = p.y;
  var skipped = 0;
  var older = 0;
  var newer = 1;
  var i = 0;
  for (; i < 40; i++) {
    scale *= 0.9;
    by_row += 0.5;
    let next = older + newer;
    older = newer;
    newer = next % 97;
    if (f32(i) > p.x / 3 + p.y) { break; }
    if (i % 3 == i32(p.x) % 3) { continue; }
    skipped++;
    if (i > 2) { sum += cos(scale) * f32(table[i % 12]) + by_row; }
    for (var j = 0; j < i; j++) {
      if (f32(j) > p.x) { break; }
      sum += f32(i * j + older) / 64;
    }
  }
  let found = search(p.x * p.y);
  return vec4f(sum, f32(i * 100 + skipped), scale + by_row + f32(older), found.x + found.y);
}
