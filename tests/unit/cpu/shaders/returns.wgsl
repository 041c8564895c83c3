// A branch on the frame's values alone, whose work leaves old numbers in the shared slots.
struct Inputs { size: vec2f, time: f32 }
@group(0) @binding(0) var<uniform> inputs: Inputs;

@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
  let t = inputs.time;
  let ripple = (sin(t) + cos(t)) * (exp(t) + atan(t)) + (t * t + sqrt(t)) * (1 / t + log(t));
  if (ripple < 0) { return vec4f(sin(p.x * p.y) * cos(p.x + p.y) * tan(p.x - p.y)); }
  return vec4f(max(p.x - p.y, 0), 0, max(sin(p.x * p.y) * cos(p.x + p.y), 0), 0);
}
