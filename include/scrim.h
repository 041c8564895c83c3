// libscrim: fragment shaders and photo folders in, web page files out.
//
// Every call that can fail takes a log, returns false or NULL, and leaves its reason in the log.
// In an options struct zero means the default, and NULL means all the defaults.
#pragma once

#include "scrim/build.h"
#include "scrim/catalogue.h"
#include "scrim/check.h"
#include "scrim/gallery.h"
#include "scrim/log.h"
#include "scrim/render.h"
#include "scrim/serve.h"
#include "scrim/shader.h"
