// What scrim refuses to go past. Each is far above real shaders; docs/limits.md states them.
#pragma once

constexpr int LIMIT_SOURCE_BYTES = 1 << 20;    // a source with its includes
constexpr int LIMIT_EXPANDED_TOKENS = 1 << 20; // the same after macros
constexpr int LIMIT_NESTING = 200; // blocks, expressions, types, includes or calls in each other
constexpr int LIMIT_TYPE_SCALARS = 1 << 16;  // numbers in one array or struct
constexpr int LIMIT_INLINED_NODES = 1 << 20; // operations once every call is inlined
constexpr int LIMIT_INLINED_DEPTH = 1000;    // blocks in each other by then, counting each else-if
constexpr int LIMIT_LOOP_TURNS = 1 << 20;    // turns of all loops, for one pixel
constexpr int LIMIT_PAGE_CYCLES = 1 << 21;   // for an average pixel of a background
constexpr int LIMIT_GLSL_FUNCTIONS = 1 << 12;
constexpr int LIMIT_GLSL_NUMBERS = 1 << 15; // different ones
constexpr int LIMIT_PARAMETERS = 200;
constexpr int LIMIT_PRESETS = 100;
constexpr int LIMIT_TEXTURE_SIDE = 4096;       // larger images are scaled down to it
constexpr int LIMIT_REPLAY_STEPS = 36000;      // that one picture with state takes to reach
constexpr double LIMIT_REPLAY_PIXELS = 0x1p37; // shaded in those steps
constexpr double LIMIT_TARGET_BYTES = 0x1p31;  // in all of a picture's buffers
constexpr int LIMIT_PASSES = 32;               // shaders that one source draws with
constexpr int LIMIT_REPEATS = 100;             // draws of one pass in a step
constexpr int LIMIT_TEXTURES = 12;             // in one pass
constexpr int LIMIT_PICTURE_SIDE = 16384;
constexpr int LIMIT_PICTURE_PIXELS = 1 << 27;
