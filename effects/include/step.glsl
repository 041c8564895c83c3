// For passes that carry a state from one step to the next.

// The seconds in a step.
const float STEP = 1.0 / 60.0;

// The way to `p` from the nearest point of the path that ends at `tip` after a step at `velocity`,
// so that a quick stroke is a line and not a row of dots.
vec2 from_stroke(vec2 p, vec2 tip, vec2 velocity) {
    vec2 path = velocity * STEP;
    return p - tip + path * clamp(dot(tip - p, path) / (dot(path, path) + 1e-12), 0.0, 1.0);
}
