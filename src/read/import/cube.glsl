// Draws the six faces of a cube map side by side, as src/read/cube.h lays them out.
out vec4 scrim_face_color;

void main() {
    vec2 scrim_cell = floor(gl_FragCoord.xy / iResolution.xy);
    vec2 scrim_pixel = gl_FragCoord.xy - scrim_cell * iResolution.xy;
    vec2 scrim_at = 2.0 * scrim_pixel / iResolution.xy - 1.0;
    int scrim_face = int(scrim_cell.x + 3.0 * scrim_cell.y);
    float scrim_way = scrim_face % 2 == 0 ? 1.0 : -1.0;
    vec3 scrim_ray = scrim_face < 2   ? vec3(scrim_way, -scrim_at.y, -scrim_way * scrim_at.x)
                     : scrim_face < 4 ? vec3(scrim_at.x, scrim_way, scrim_way * scrim_at.y)
                                      : vec3(scrim_way * scrim_at.x, -scrim_at.y, scrim_way);
    mainCubemap(scrim_face_color, scrim_pixel, vec3(0), normalize(scrim_ray));
}
