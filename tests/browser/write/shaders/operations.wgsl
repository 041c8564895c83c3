// What GLSL lacks or spells differently, an operation to each row of pixels.
fn shade(n: vec3i) -> vec3f {
  return vec3f(n & vec3i(63)) / 63.0;
}

fn pick(row: i32, x: f32) -> vec3f {
  let v = vec3f(x, 1.0 - x, 0.3 + 0.5 * x);
  let n = vec3i(v * 4000.0) - vec3i(2000, 0, 3000);
  let u = vec3u(n);
  switch row {
    case 0: { return shade(countOneBits(n)); }
    case 1: { return shade(vec3i(reverseBits(u) >> vec3u(26u))); }
    case 2: { return shade(firstTrailingBit(n & vec3i(-64))); }
    case 3: { return shade(firstLeadingBit(n)); }
    case 4: { return shade(vec3i(firstLeadingBit(u))); }
    case 5: { return (v - 0.5) % 0.3 + 0.5; }
    case 6: { return fma(v, v, vec3f(-0.1)); }
    case 7: { return shade(select(n, n.zxy, v > v.yzx)); }
    case 8: { return vec3f(((v < vec3f(0.6)) & (v > v.yzx)) | (n == n.xxx)); }
    default: { return vec3f(0.5); }
  }
}

fn pickMore(row: i32, x: f32) -> vec3f {
  let v = vec3f(x, 1.0 - x, 0.3 + 0.5 * x);
  let n = vec3i(v * 40.0);
  switch row {
    case 0: { return shade(vec3i(dot(n, n.yzx))); }
    case 1: { return shade(vec3i(abs(vec3u(n)))); }
    case 2: { return select(v, v.zxy, !vec3<bool>((x < 0.5), (x > 0.2), true)); }
    case 3: {
      var grid: array<array<f32, 12>, 3>;
      grid[n.x % 3][n.y % 12] = x;
      let rows = array(array(x, 0.2), array(0.4, 0.9));
      return vec3f(grid[1][n.z % 12], grid[n.x % 3][n.y % 12], rows[n.x & 1][n.y & 1]);
    }
    case 4: {
      var sum = 0.0;
      var i = 0;
      loop {
        if i % 3 == 1 { continue; }
        sum += 0.04;
        continuing {
          let twice = i * 2;
          i += 1 + twice - twice;
          break if i > n.x;
        }
      }
      return vec3f(sum);
    }
    case 5: { return vec3f(unpack2x16float(pack2x16float(v.xy)), round(x * 3.0) / 3.0); }
    default: { return shade(bitcast<vec3i>(v + 1.0) >> vec3u(18u)); }
  }
}

@fragment
fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let row = i32(at.y) / 4;
  if row < 10 { return vec4f(pick(row, at.x / 128.0), 1.0); }
  return vec4f(pickMore(row - 10, at.x / 128.0), 1.0);
}
