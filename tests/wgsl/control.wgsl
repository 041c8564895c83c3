// Loops, switches, short circuits, and code that is never reached.
var<private> calls: i32;

fn noted(truth: bool) -> bool {
    calls++;
    return truth;
}

fn classify(n: u32) -> i32 {
    switch n {
        case 0, 1,: { return 10; }
        case 2 { if n == 2 { break; } return 11; }
        case 5, default { return 12; }
    }
    return 13;
    return 14;
}

// The continuing block reads a let, a var and a pointer from the body.
fn carried(start: i32) -> i32 {
    var sums = array(0, 0);
    var i = start;
    loop {
        let twice = i * 2;
        var fresh = 0;
        fresh += twice;
        let slot = &sums[i % 2];
        if i == 2 { continue; }
        fresh += 100;
        continuing {
            for (var j = 0; j < 2; j++) { *slot += fresh + twice; }
            i++;
            break if twice >= 6;
        }
    }
    return sums[0] * 1000 + sums[1];
}

fn search(limit: i32) -> i32 {
    var n = limit;
    loop {
        switch n {
            case 3 { return n; }
            case 5 { n -= 2; continue; }
            default {}
        }
        n--;
    }
}

@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let one = i32(at.w);
    var ok = classify(1) == 10 && classify(2) == 13 && classify(u32(one) + 8) == 12;
    ok &= carried(one) == 16432 && search(7 * one) == 3;
    ok &= (noted(false) && noted(true)) == false && (noted(true) || noted(false)) && calls == 2;
    ok &= !(false && noted(true)) && (noted(false) | noted(true)) && calls == 4;

    var total = 0;
    for (var i = 0; i < 9; i += one) {
        if i == 1 { continue; } else if i == 4 { break; } else { ; }
        let i = i * 10;
        total += i;
    }
    while total < 100 { total <<= 1; }
    for (;;) { total++; break; }
    if !ok || total != 101 { discard; }
    return vec4(0, 1, 0, 1);
}
