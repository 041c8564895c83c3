// Generated modules. Each thread has its own table of functions, and so its own instance of each.
#include <stdatomic.h>

#include "host/host.h"

// In library.js. Returns where the module's exports start in this thread's table, or 0.
uintptr_t js_link_module(int id, const void *bytes, size_t size);

struct HostCode {
    int id;
    const void *bytes;
    size_t size;
};

HostCode *host_load_code(Arena *arena, const void *code, size_t size) {
    static atomic_int loaded;
    HostCode *module = NEW(arena, HostCode);
    *module = (HostCode){++loaded, arena_copy(arena, code, size), size};
    return host_code_base(module) ? module : nullptr;
}

uintptr_t host_code_base(const HostCode *code) {
    return js_link_module(code->id, code->bytes, code->size);
}
