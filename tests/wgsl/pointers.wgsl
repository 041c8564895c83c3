// Pointers, references and the order of evaluation.
struct Body { place: vec3f, turns: array<mat2x2f, 2> }

var<private> seed = 1u;

fn next(state: ptr<private, u32>) -> u32 {
    *state *= 3;
    return *state;
}

fn swap(a: ptr<function, f32>, b: ptr<function, f32>) {
    let old = *a;
    *a = *b;
    *b = old;
}

fn nudge(body: ptr<function, Body>, by: f32) {
    (*body).place.y += by;
    body.turns[1][0].y = by;
}

fn bump(n: ptr<function, i32>) -> i32 {
    (*n)++;
    return *n;
}

@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    var ok = next(&seed) + next(&seed) * 10 + seed == 102;

    var a = at.w;
    var b = 5.0;
    swap(&a, &b);
    let same: ptr<function, f32> = &a;
    *same /= 2;
    ok &= a == 2.5 && b == 1;

    var bodies = array<Body, 2>();
    var n = 0;
    let chosen = &bodies[bump(&n)];
    n = 0;
    nudge(chosen, 2);
    bodies[1].place[2] = 7;
    ok &= all(bodies[1].place == vec3(0, 2, 7)) && bodies[1].turns[1][0][1] == 2;

    n += bump(&n) + n;
    ok &= n == 2;
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}
