// GLib calls some functions through pointers of another type, which WebAssembly refuses. These are
// linked in place of the callers that scrim reaches.
#include <glib.h>

void __wrap_g_list_free_full(GList *list, GDestroyNotify release) {
    for (GList *link = list; link; link = link->next)
        release(link->data);
    g_list_free(list);
}

void __wrap_g_slist_free_full(GSList *list, GDestroyNotify release) {
    for (GSList *link = list; link; link = link->next)
        release(link->data);
    g_slist_free(list);
}

static int compare_by(const void *first, const void *second, void *compare) {
    return ((GCompareFunc)compare)(first, second);
}

// This one is for another reason: glibc's keeps equal items in their order, and musl's does not.
void __wrap_qsort(void *items, size_t count, size_t size, GCompareFunc compare) {
    g_qsort_with_data(items, (int)count, size, compare_by, compare);
}
