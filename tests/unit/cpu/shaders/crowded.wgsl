// More values alive at once than there are registers, and packed halves.
@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
  var terms: array<vec2f, 30>;
  for (var i = 0; i < 30; i++) { terms[i] = fract(p.xy * p.yx * (f32(i) + 0.25) / 8); }
  var sum = vec2f(0);
  for (var i = 0; i < 30; i++) {
    sum += select(terms[29 - i], terms[i] * terms[i * 7 % 30], terms[i].yx < terms[(i + 9) % 30]);
  }
  return vec4f(sum, unpack2x16float(pack2x16float(p.xy / 3)));
}
