// WebGL 1 with extensions, a sampler called `texture`, gl_FragData and premultiplied alpha.
#extension GL_OES_standard_derivatives : enable
#extension GL_EXT_shader_texture_lod : enable
#ifdef GL_ES
precision highp float;
#endif
uniform sampler2D texture;
uniform vec2 u_resolution;
void paint(vec3 color, float alpha) { gl_FragData[0] = vec4(color, 1.) * alpha; }
void main(void) {
    vec2 u = gl_FragCoord.xy / u_resolution;
    vec3 color = texture2D(texture, u).rgb * .5 + texture2DLodEXT(texture, u.yx, 2.).rgb * .3;
    paint(color + fwidth(u.x * u.x) * 12., .3 + .7 * u.y);
}
