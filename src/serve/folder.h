// Serves the files of a folder, and nothing outside it.
#pragma once

#include "serve/reply.h"

// `path` is decoded and has no leading slash. Hidden files, and links that leave the folder, are
// not found.
Reply folder_reply(const char *folder, const char *path, const Request *request);
