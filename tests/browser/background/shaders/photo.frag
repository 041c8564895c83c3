// The page's picture, with red and blue exchanged.
uniform vec2 size;
uniform sampler2D picture;

void main() {
    gl_FragColor = texture2D(picture, gl_FragCoord.xy / size).bgra;
}
