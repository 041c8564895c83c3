// One triangle that covers the target.
@vertex
fn main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2(index & 1, index & 2)) * 4.0 - 1.0, 0.0, 1.0);
}
