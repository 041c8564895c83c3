// Declarations in any order, aliases, shadowing, directives and attributes.
requires pointer_composite_access;
diagnostic(off, derivative_uniformity);

@fragment @diagnostic(off, derivative_uniformity)
fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let one = i32(at.w);
    var ok = area(UNIT) == 6 && TABLE[one] == 20 && counter == 7;
    ok &= SCALE * 2u == 6u && SCALE * 0.5 == 1.5;
    {
        const SCALE = SCALE + 1;
        let ok_too = SCALE == 4;
        ok &= ok_too;
    }
    var boxes: Boxes;
    boxes[one].size.y = 4;
    ok &= boxes[1].size.y == 4 && boxes[0].size.y == 0 && min(3) == -3;
    let größe = vec2<bool>((one<2), one<3 && one>0);
    let a = array<vec2<i32>,2>(vec2(1),vec2(2));
    let b:vec2<i32>= a[one]>>vec2(1);
    ok &= all(größe) && b.x == 1;
    _ = at;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}

@must_use fn area(box: Box) -> Real { return box.size.x * box.size.y; }
fn min(x: i32,) -> i32 { return -x; }

const_assert COUNT == 2;
const UNIT = Box(vec2(2, SCALE), true);
const TABLE = array(10, 20, 30,);
var<private> counter = TABLE[0] - SCALE;
alias Boxes = array<Box, COUNT>;
struct Box { @align(16) size: vec2<Real>, is_open: bool, };
alias Real = f32;
const COUNT = SCALE - 1;
const SCALE = 3; /* comments /* nest */ here */
