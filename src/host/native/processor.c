// The processor's cores, and code that is made for it at run time.
#include <sched.h>
#include <string.h>
#include <sys/mman.h>

#include "host/threads.h"

int count_cores() {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return (int)g_get_num_processors();
}

struct HostCode {
    void *start;
    size_t size;
};

static void unmap(void *owned) {
    const HostCode *code = owned;
    munmap(code->start, code->size);
}

// The pages are never writable and executable at once.
HostCode *host_load_code(Arena *arena, const void *code, size_t size) {
    void *start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (start == MAP_FAILED)
        return nullptr;
    HostCode *loaded = arena_copy(arena, &(HostCode){start, size}, sizeof *loaded);
    arena_own(arena, loaded, unmap);
    memcpy(start, code, size);
    return mprotect(start, size, PROT_READ | PROT_EXEC) == 0 ? loaded : nullptr;
}

uintptr_t host_code_base(const HostCode *code) {
    return (uintptr_t)code->start;
}
