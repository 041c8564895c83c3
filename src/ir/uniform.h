// What a shader is given from outside: inputs, parameters and textures.
#pragma once

#include "base/image.h"
#include "ir/type.h"

// Pointer positions count from the program's origin, like its pixels.
typedef enum {
    INPUT_PARAMETER,   // not an input: the page sets it
    INPUT_SIZE,        // vec2, in pixels
    INPUT_TIME,        // seconds
    INPUT_POINTER,     // vec2, in pixels; at the centre until used
    INPUT_PRESENCE,    // eases from 0 to 1 while the pointer is over the element
    INPUT_MOUSE,       // vec4 as on Shadertoy: the pointer, then the last press, negative once
                       // released; zero until used
    INPUT_DARK,        // 0 or 1
    INPUT_PIXEL_RATIO, // pixels in a CSS pixel
    INPUT_DATE,        // vec4: year, month from 0, day, seconds since midnight
    INPUT_VELOCITY,    // vec2: the pointer's, in pixels a second, smoothed
    INPUT_SCROLL,      // 0 as the element enters the window, 1 as it leaves
    INPUT_COUNT
} Input;

typedef struct {
    const char *name; // its usual name, which both readers bind
    int lanes;
} InputInfo;

extern const InputInfo INPUTS[INPUT_COUNT];

// Shadertoy's frame counter and frame time follow from the time at this rate, so that a shader
// moves at one speed on every display.
constexpr int NOMINAL_FRAME_RATE = 60;

// A uniform is always one to four floats; readers convert it to the type that the author declared.
typedef struct {
    Input input;
    // The rest describes a parameter.
    TypeKind declared; // float, int, uint or bool
    bool is_color;     // sRGB with straight alpha
    bool has_default, has_range;
    bool is_set;             // by a setting, in place of its default
    float light[4], dark[4]; // the default in each theme
    float low, high;
} Uniform;

typedef enum { FILTER_MIPMAP, FILTER_LINEAR, FILTER_NEAREST } Filter;
typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } Wrap;

// A picture or a shape comes from the page, and covers the element. Its own image is the one texel
// that says there is none.
typedef enum {
    ROLE_IMAGE,
    ROLE_PICTURE, // premultiplied, and transparent where there is nothing
    ROLE_SHAPE,   // red is the distance to its edge in CSS pixels, negative inside
} Role;

// What the author declared. Readers turn look-ups in the last two into those of a flat texture.
typedef enum { TEXTURE_FLAT, TEXTURE_CUBE, TEXTURE_VOLUME } TextureKind;

typedef struct {
    TextureKind kind;
    Filter filter;
    Wrap wrap;
    bool bottom_up;     // v = 0 is the image's bottom row, as in GLSL shaders
    const char *source; // a path, or the name of a built-in image
    Image image;
    const float *texels; // RGBA in place of image.rgba, for a shape's distances
    Role role;
    bool is_optional; // the effect is whole without it, so it has no stand-in unless given one
    bool hides_child; // the effect draws the shape itself
    Image stand_in;   // of a picture or a shape: the file in `source`, if there is one
} Texture;
