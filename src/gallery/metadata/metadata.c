#include "gallery/metadata/metadata.h"

#include <string.h>

#include "gallery/table.h"

// IPTC's own limit for a description. Two such fields fit a JPEG segment, however they are escaped.
constexpr size_t LONGEST_FIELD = 2000;

#define UNASKED                                                                       \
    "DIGITAL (STILL )?CAMERA|^(SONY|KONICA MINOLTA|MINOLTA) DSC$|^DCIM\\b|^default$|" \
    "^Screenshot$|^Processed with VSCO|^Created with GIMP$|^0000[:-]?00|^[ :]*$"

void metadata_offer(Metadata *metadata, Field field, const char *text, size_t size) {
    if (metadata->fields[field])
        return;
    g_autofree char *valid =
        g_utf8_make_valid(text, (gssize)strnlen(text, MIN(size, LONGEST_FIELD)));
    for (char *c = valid; *c; c++)
        *c = g_ascii_iscntrl(*c) ? ' ' : *c;
    const char *line = table_tidy(metadata->arena, valid);
    if (!g_regex_match_simple(UNASKED, line, 0, 0))
        metadata->fields[field] = line;
}
