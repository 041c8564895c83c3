// Reads what each photo says of itself, on all cores.
#pragma once

#include "gallery/photo.h"

// Gives each photo its size, title, alt text, date and rights, or else its failure. Videos are
// dropped from the list, with a note, where there is no ffmpeg.
void headers_read(Arena *arena, Photos *photos, Log *log);
