// Red inside the page's shape, and green by the distance from it.
uniform vec2 size;
uniform sampler2D shape; // = hide

void main() {
    float away = texture2D(shape, gl_FragCoord.xy / size).r;
    gl_FragColor = vec4(clamp(0.5 - away, 0.0, 1.0), away * 4.0 / 255.0, 0.0, 1.0);
}
