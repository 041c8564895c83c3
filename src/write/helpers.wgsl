// What WGSL lacks. Each function stands under the name of its operation, and of its type where it
// suits only one. T is the operand's type; B and U are as many booleans and unsigned integers.

// mod
fn modulo(x: T, y: T) -> T {
  // Dividing by way of a reciprocal can leave a multiple of y one step short.
  let rest = x - y * floor(x / y);
  return select(rest, T(0.0), rest == y);
}

// is_nan
fn isNan(x: T) -> B {
  return (bitcast<U>(x) & U(0x7fffffffu)) > U(0x7f800000u);
}

// is_inf
fn isInf(x: T) -> B {
  return (bitcast<U>(x) & U(0x7fffffffu)) == U(0x7f800000u);
}

// from_bits
fn fromBits(bits: u32) -> f32 {
  return bitcast<f32>(bits);
}

// inverse mat2x2f
fn inverse(m: T) -> T {
  return T(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1.0 / determinant(m));
}

// inverse mat3x3f
fn inverse(m: T) -> T {
  let rows = T(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
  return transpose(rows) * (1.0 / dot(m[0], rows[0]));
}

// inverse mat4x4f
fn inverse(m: T) -> T {
  let s = cross(m[0].xyz, m[1].xyz);
  let t = cross(m[2].xyz, m[3].xyz);
  let u = m[0].xyz * m[1].w - m[1].xyz * m[0].w;
  let v = m[2].xyz * m[3].w - m[3].xyz * m[2].w;
  let rows = T(
      vec4f(cross(m[1].xyz, v) + t * m[1].w, -dot(m[1].xyz, t)),
      vec4f(cross(v, m[0].xyz) - t * m[0].w, dot(m[0].xyz, t)),
      vec4f(cross(m[3].xyz, u) + s * m[3].w, -dot(m[3].xyz, s)),
      vec4f(cross(u, m[2].xyz) - s * m[2].w, dot(m[2].xyz, s)));
  return transpose(rows) * (1.0 / (dot(s, v) + dot(t, u)));
}
