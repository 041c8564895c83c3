// What ISF gives a shader. Each image NAME comes with its size, as the macro _NAME_imgSize.
uniform vec2 RENDERSIZE;  // = resolution
uniform float TIME;       // = time
uniform float TIMEDELTA;  // = iTimeDelta
uniform vec4 DATE;        // = iDate
uniform int FRAMEINDEX;   // = iFrame
uniform vec2 isf_picture; // = picture_size

vec2 isf_FragNormCoord = gl_FragCoord.xy / RENDERSIZE;
#define vv_FragNormCoord isf_FragNormCoord
#define isf_vertShaderInit()
#define vv_vertShaderInit()

vec4 IMG_NORM_PIXEL(sampler2D image, vec2 at) {
    return textureLod(image, at, 0.0);
}

#define IMG_SIZE(image) _##image##_imgSize
#define IMG_PIXEL(image, at) IMG_NORM_PIXEL(image, (at) / _##image##_imgSize)
#define IMG_THIS_NORM_PIXEL(image) IMG_NORM_PIXEL(image, isf_FragNormCoord)
#define IMG_THIS_PIXEL(image) IMG_THIS_NORM_PIXEL(image)
