// The server's half of the studio for one shader; web/studio/ is the page's half.
#pragma once

#include "scrim/shader.h"
#include "serve/reply.h"

typedef struct Studio Studio;

// `source` is what the user would type for the shader at `path`. The arena frees the studio.
Studio *studio_new(Arena *arena, const char *source, const char *path,
                   const ScrimShaderOptions *options);

// Any thread may call this. `path` counts from the studio's own folder:
//
//   index.html     the page
//   draft.json     the project, the revision, its error if it has one, and the last good build
//   tuned.json     the plan for the query's settings, each as set=NAME=VALUE
//   contrast.json  for those settings, whether it flashes, and its worst contrast for the
//                  query's `text` colour and `theme`
//   anything else  a stand-in or a build's file that those name, or of the catalogue's card
Reply studio_reply(Studio *studio, const char *path, const Request *request);
