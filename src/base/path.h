// Paths as text. They have / between folders, and on Windows may begin with a drive.
#pragma once

#include "base/arena.h"

bool path_is_absolute(const char *path);

// `name` in `folder`, unless it is absolute. The folders "" and "." add nothing.
const char *path_join(Arena *arena, const char *folder, const char *name);

// The way from `folder` to `path`, which both count from the current folder.
const char *path_from(Arena *arena, const char *folder, const char *path);
