// Every kind of jump, taken by some pixels and not by others, inside and across loops and calls.
var<private> visits = 0;

fn search(start: i32) -> vec2i {
  for (var i = 0; i < 6; i++) {
    if (i == start % 5) { continue; }
    for (var j = start; j < 40; j += 3) {
      visits++;
      if (i * j > 90) { return vec2i(i, j); }
      if (j % 7 == i) { break; }
    }
  }
  return vec2i(-1, start);
}

fn classify(n: i32) -> i32 {
  var total = 0;
  for (var i = 0; i < n % 6; i++) {
    switch (n + i) % 5 {
      case 0, 3: {
        if (i > 2) { break; }
        total += 10;
      }
      case 1: { continue; }
      case 2: { if (n > 30) { return -total; } }
      default: { total *= 2; }
    }
    total++;
  }
  return total;
}

fn leave_if(condition: bool) {
  if (condition) { discard; }
}

@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
  let n = i32(p.x) + i32(p.y) * 3;
  for (var i = 0; i < n % 4; i++) { leave_if(n + i == 21); }
  return vec4f(vec4i(search(n), classify(n), visits));
}
