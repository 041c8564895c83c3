// XMP: XML in which a property is an attribute or a child of rdf:Description. A text in several
// languages is a list whose first item is the default.
#include <string.h>

#include "gallery/metadata/metadata.h"

// By the prefixes that the standards give, and that editors keep to.
static const struct {
    const char *name;
    Field field;
} PROPERTIES[] = {
    {"dc:title", FIELD_TITLE},
    {"photoshop:Headline", FIELD_HEADLINE},
    {"dc:description", FIELD_DESCRIPTION},
    {"Iptc4xmpCore:AltTextAccessibility", FIELD_ALT},
    {"dc:creator", FIELD_CREATOR},
    {"dc:rights", FIELD_COPYRIGHT},
    {"exif:DateTimeOriginal", FIELD_TAKEN},
    {"photoshop:DateCreated", FIELD_TAKEN},
};

static void offer(Metadata *metadata, const char *name, const char *text, size_t size) {
    for (size_t i = 0; i < G_N_ELEMENTS(PROPERTIES); i++) {
        if (g_str_equal(name, PROPERTIES[i].name))
            metadata_offer(metadata, PROPERTIES[i].field, text, size);
    }
}

// Whether the element describes the photo itself. Deeper ones describe what it was made from.
static bool is_description(const GSList *element) {
    return element && element->next && g_str_equal(element->next->data, "rdf:RDF");
}

static void on_element(GMarkupParseContext *context, const char *, const char **names,
                       const char **values, void *metadata, GError **) {
    for (int i = 0; names[i] && is_description(g_markup_parse_context_get_element_stack(context));
         i++)
        offer(metadata, names[i], values[i], strlen(values[i]));
}

static void on_text(GMarkupParseContext *context, const char *text, gsize size, void *metadata,
                    GError **) {
    const GSList *element = g_markup_parse_context_get_element_stack(context);
    while (element && g_str_has_prefix(element->data, "rdf:"))
        element = element->next;
    if (element && is_description(element->next))
        offer(metadata, element->data, text, size);
}

void xmp_read(Metadata *metadata, Bytes xmp) {
    static const GMarkupParser PARSER = {.start_element = on_element, .text = on_text};
    const char *start = xmp.size ? memchr(xmp.data, '<', xmp.size) : nullptr;
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&PARSER, G_MARKUP_TREAT_CDATA_AS_TEXT, metadata, nullptr);
    if (start)
        g_markup_parse_context_parse(context, start, xmp.data + xmp.size - start, nullptr);
}
