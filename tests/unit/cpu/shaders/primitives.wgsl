// Every primitive of the tape, hashed together so that one wrong bit shows in the picture.
@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
  let x = p.x * 0.9 - 20 + p.y * 0.01;
  let y = p.y * 1.7 - 20 + p.x * 0.02;
  let i = i32(x * 2e8);
  let j = i32(y);
  let u = u32(x * 3e8);
  let v = u32(y + 20);

  var hash = (u << v) ^ (u >> v) ^ u32(i >> v) ^ (u << 3) ^ (u >> 7) ^ u32(i >> 5);
  hash += u32(min(i, j) + max(i * j, -j)) ^ min(u, v) ^ max(u, v * 99999) ^ u32(i / (j | 1));
  hash += select(1u, 77u, i == j) + select(3u, 9u, i < j) + select(5u, 11u, x <= y);
  hash += select(0u, 13u, floor(x) != ceil(y)) + select(0u, 17u, trunc(x) == round(y));

  let floats = bitcast<vec4u>(vec4f(
    sin(x * 1e4) + tan(y) + atan2(x, y),
    exp2(x) + log2(abs(y) + 0.1) + f32(u),
    dpdx(x * y) + dpdy(x * y) + sqrt(abs(x)) / y,
    min(x, sqrt(y)) + max(sqrt(x), y) + clamp(x, -1, 1)));
  hash ^= floats.x ^ floats.y ^ floats.z ^ floats.w;
  return vec4f(unpack4x8unorm(hash ^ (hash >> 8) ^ (hash >> 24)).xyz, 1);
}
