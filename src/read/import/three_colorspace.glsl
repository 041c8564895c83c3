// From linear light to sRGB, which is the output colour space of three.js by default.
gl_FragColor.rgb = mix(12.92 * gl_FragColor.rgb,
                       1.055 * pow(max(gl_FragColor.rgb, 0.0), vec3(1.0 / 2.4)) - 0.055,
                       greaterThan(gl_FragColor.rgb, vec3(0.0031308)));
