// Libraries that are loaded on first use, since loading them takes longer than most commands do.
#pragma once

#include <dlfcn.h>

#ifdef __APPLE__
#define LIBRARY_FILE(name, version) "lib" name "." version ".dylib"
#else
#define LIBRARY_FILE(name, version) "lib" name ".so." version
#endif

// The function of that name in an open library, with the type that its header gives it.
#define LIBRARY_FUNCTION(library, name) ((typeof(&(name)))dlsym(library, #name))
