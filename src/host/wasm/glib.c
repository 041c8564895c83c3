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

void __wrap_g_array_sort(GArray *array, GCompareFunc compare) {
    g_array_sort_with_data(array, compare_by, compare);
}
