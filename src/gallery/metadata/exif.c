// EXIF is a TIFF file of its own: directories of tagged values, found by offsets.
#include <string.h>

#include "gallery/metadata/metadata.h"

enum {
    TAG_DESCRIPTION = 0x010e,
    TAG_ARTIST = 0x013b,
    TAG_COPYRIGHT = 0x8298,
    TAG_EXIF_DIRECTORY = 0x8769,
    TAG_TAKEN = 0x9003,
};

constexpr size_t ENTRY_BYTES = 12;

// In the file's byte order, and 0 beyond its end.
static size_t number_at(Bytes tiff, size_t offset, size_t bytes) {
    size_t number = 0;
    for (size_t i = 0; i < bytes && offset < tiff.size && bytes <= tiff.size - offset; i++)
        number = number << 8 | (uint8_t)tiff.data[offset + (*tiff.data == 'M' ? i : bytes - 1 - i)];
    return number;
}

// The offset of the tag's entry, or the file's end.
static size_t find_entry(Bytes tiff, size_t directory, size_t tag) {
    for (size_t i = 0, count = directory ? number_at(tiff, directory, 2) : 0; i < count; i++) {
        size_t entry = directory + 2 + i * ENTRY_BYTES;
        if (number_at(tiff, entry, 2) == tag)
            return entry;
    }
    return tiff.size;
}

// A text of up to four bytes lies in its entry.
static void read_text(Metadata *metadata, Field field, Bytes tiff, size_t entry) {
    size_t size = number_at(tiff, entry + 4, 4);
    size_t offset = size > 4 ? number_at(tiff, entry + 8, 4) : entry + 8;
    if (offset < tiff.size && size <= tiff.size - offset)
        metadata_offer(metadata, field, tiff.data + offset, size);
}

void exif_read(Metadata *metadata, Bytes exif) {
    static const char JPEG_PREFIX[] = "Exif\0";
    size_t skipped = exif.size > sizeof JPEG_PREFIX && g_str_equal(exif.data, JPEG_PREFIX)
                         ? sizeof JPEG_PREFIX
                         : 0;
    if (!exif.size)
        return;
    Bytes tiff = {exif.data + skipped, exif.size - skipped};
    size_t first = number_at(tiff, 4, 4);
    size_t inner = number_at(tiff, find_entry(tiff, first, TAG_EXIF_DIRECTORY) + 8, 4);
    read_text(metadata, FIELD_DESCRIPTION, tiff, find_entry(tiff, first, TAG_DESCRIPTION));
    read_text(metadata, FIELD_CREATOR, tiff, find_entry(tiff, first, TAG_ARTIST));
    read_text(metadata, FIELD_COPYRIGHT, tiff, find_entry(tiff, first, TAG_COPYRIGHT));
    read_text(metadata, FIELD_TAKEN, tiff, find_entry(tiff, inner, TAG_TAKEN));
}
