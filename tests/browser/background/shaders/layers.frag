// A column for each way to read a pass or a solid texture.
uniform vec2 size;
uniform sampler2D heat;  // = layers/heat.wgsl mipmap repeat
uniform sampler2D kept;  // = layers/kept.frag nearest
uniform samplerCube sky; // = daylight
uniform sampler3D fog;   // = noise

void main() {
    vec2 uv = gl_FragCoord.xy / size;
    vec3 columns[5] = vec3[](texture(heat, 2.0 * uv).rgb, textureLod(heat, uv, 2.0).rgb,
                             texture(kept, uv).rgb, texture(sky, vec3(1, 4.0 * uv.y - 2.0, uv.x)).rgb,
                             texture(fog, vec3(uv, 0.3) / 8.0).rgb);
    gl_FragColor = vec4(columns[int(5.0 * uv.x)], 1);
}
