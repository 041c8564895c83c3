// Variables that change from turn to turn: swapped, rotated, written in part and written in calls.
struct Walker { at: vec2f, steps: i32, is_done: bool }

fn advance(walker: ptr<function, Walker>, by: f32) {
  (*walker).at.y += by;
  (*walker).steps++;
  if ((*walker).at.y > (*walker).at.x) { (*walker).is_done = true; }
}

@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
  var a = p.x;
  var b = p.y;
  var c = 3.0;
  for (var i = 0; i < i32(p.x) % 7; i++) {
    let first = a;
    a = b;
    if (i != i32(p.y)) { b = c; }
    c = first;
  }

  var walker = Walker(p.xy, 0, false);
  while (!walker.is_done) { advance(&walker, p.y * 0.25 + 1); }

  var turns = 0.0;
  loop {
    var fresh: f32;
    fresh += 1;
    turns += fresh;
    continuing { break if turns * turns > p.x + p.y; }
  }

  // Too long to unroll, though all pixels turn alike.
  var sum = 0u;
  for (var i = 0u; i < 9000u; i++) { sum = sum * 3u + (i ^ u32(p.x)); }
  return vec4f(a * 100 + b, c + f32(walker.steps) * 50, turns, f32(sum >> 12u));
}
