// NAME.js: the parts of the runtime that the effects need, then a descriptor for each. And
// NAME.d.ts.
#pragma once

#include "page/effect.h"

const char *script_write(Arena *arena, EffectList effects, BackgroundOptions options);

// Types for TypeScript and React's JSX.
const char *declarations_write(Arena *arena, EffectList effects);
