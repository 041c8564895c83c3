// Work that belongs to the frame, the row or the column, or that a loop leaves alone, in branches.
struct Inputs { size: vec2f, time: f32 }
@group(0) @binding(0) var<uniform> inputs: Inputs;

fn heavy(x: f32) -> f32 {
  return sin(x) * cos(x * 2) + exp(-abs(x)) + atan(x);
}

@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
  let uv = p.xy / inputs.size;
  var color = vec4f(0);
  if (inputs.time > 1) { color.r = heavy(inputs.time * uv.x * uv.y); }
  if (uv.x > 0.5) { color.g = heavy(uv.y); } else { color.b = heavy(uv.x + uv.y); }
  // The same value again, for groups that skipped it above.
  color.a = heavy(uv.x + uv.y);
  for (var i = 0; i < i32(p.x) % 5; i++) {
    if (uv.y > 0.3) { color.r += heavy(uv.x * uv.y) + heavy(f32(i)); }
    for (var j = 0; j < 3; j++) { color.g += heavy(f32(j) + inputs.time) * uv[j % 2]; }
  }
  return color;
}
