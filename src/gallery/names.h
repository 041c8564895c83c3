// What a file's name says: its order, its title, and a safe name for the web.
#pragma once

#include "base/arena.h"

// The name without its folders, and also without a photo's extension.
const char *name_base(const char *name);
char *name_stem(Arena *arena, const char *name);

// A video counts as a photo too.
bool name_is_photo(const char *name);
bool name_is_video(const char *name);

// Equal for names that differ only in case, or in how their accents are encoded.
char *name_fold(Arena *arena, const char *name);

// A key for strcmp that puts "2" before "10", and is the same in every locale.
char *name_order(Arena *arena, const char *name);

// "harbour-at-dawn" gives "Harbour at dawn".
char *name_title(Arena *arena, const char *stem);

// What follows a number such as "03 - " that only orders the files, or nullptr.
const char *name_after_number(const char *stem);

// A photo's title, by its name alone: "03-dunes.jpg" gives "Dunes".
char *name_photo_title(Arena *arena, const char *name);

// Its letters and digits in any script, in lower case and with hyphens between words.
char *name_address(Arena *arena, const char *name);

// What its images' names begin with.
const char *name_file(Arena *arena, const char *name);

// At most 40 lower-case letters, digits and hyphens; possibly none.
char *name_slug(Arena *arena, const char *text);
