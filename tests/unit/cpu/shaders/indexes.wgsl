// Unknown indexes into small and large variables, constant tables and matrices, in range and out.
struct Item { weight: f32, side: vec2f }

const PRIMES = array(2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37);
var<private> history: array<i32, 150>;

fn mark(items: ptr<function, array<Item, 40>>, at: i32) {
  (*items)[at].side[at % 2] += f32(at);
}

@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
  let x = i32(p.x);
  let y = i32(p.y);
  var grid: array<array<vec3f, 3>, 4>;
  grid[x % 4][y % 3][(x + y) % 3] = p.x;
  grid[y][1].z += 2;
  var turn = mat3x3f(1, 2, 3, 4, 5, 6, 7, 8, 9);
  turn[x - 2][y % 3] = p.y;

  var total = 0.0;
  for (var i = 0; i <= y % 3; i++) {
    var items: array<Item, 40>;
    if (x % 2 == 0) { items[x + i].weight = 5; }
    mark(&items, x + y);
    let copy = items;
    total += copy[x].weight + items[x + y].side.y;
    history[x * i * 4] += PRIMES[y + i];
  }
  return vec4f(dot(grid[x % 4][y % 3], vec3f(1, 2, 3)), turn[y % 3][x % 3], total,
               f32(history[x * 4] + history[0] + PRIMES[x - 3]));
}
