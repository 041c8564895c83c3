// Smooth, and dear enough to be worth saving.
float glow(vec2 uv, float time) {
    float sum = 0.0;
    for (float i = 1.0; i <= 48.0; i++)
        sum += sin(uv.x * 3.0 + i * 0.05 + time) * cos(uv.y * 2.0 - i * 0.03);
    return 0.5 + sum / 120.0;
}

float grain(vec2 pixel) {
    uvec2 whole = uvec2(pixel);
    uint bits = whole.x * 0x9e3779b1u + whole.y * 0x85ebca6bu;
    return float((bits ^ bits >> 15) * 0x27d4eb2fu >> 24) / 255.0;
}
