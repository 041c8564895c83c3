// IPTC's older format, IIM: a run of numbered datasets, which a JPEG wraps in Photoshop's
// resources.
#include <string.h>

#include "gallery/metadata/metadata.h"

constexpr char DATASET_MARK = 0x1c;
constexpr size_t DATASET_HEAD = 5;

// A record's number, and then the dataset's.
constexpr int CHARACTER_SET = 1 << 8 | 90;
static const int DATASETS[FIELDS] = {
    [FIELD_TITLE] = 2 << 8 | 5,         [FIELD_HEADLINE] = 2 << 8 | 105,
    [FIELD_DESCRIPTION] = 2 << 8 | 120, [FIELD_CREATOR] = 2 << 8 | 80,
    [FIELD_COPYRIGHT] = 2 << 8 | 116,
};

static int two_bytes(const char *bytes) {
    return (uint8_t)bytes[0] << 8 | (uint8_t)bytes[1];
}

// After the resource's number come its name, which is empty, and its size.
static size_t find_datasets(Bytes iptc) {
    static const char RESOURCE[] = "8BIM\4\4";
    constexpr size_t RESOURCE_HEAD = 12;
    for (size_t at = 0; at + RESOURCE_HEAD < iptc.size && *iptc.data != DATASET_MARK; at++) {
        if (memcmp(iptc.data + at, RESOURCE, strlen(RESOURCE)) == 0)
            return at + RESOURCE_HEAD;
    }
    return 0;
}

void iptc_read(Metadata *metadata, Bytes iptc) {
    const char *encoding = "WINDOWS-1252"; // unless the file declares UTF-8
    size_t at = find_datasets(iptc);
    while (at + DATASET_HEAD <= iptc.size && iptc.data[at] == DATASET_MARK) {
        int dataset = two_bytes(iptc.data + at + 1);
        size_t size = two_bytes(iptc.data + at + 3);
        const char *value = iptc.data + at + DATASET_HEAD;
        if ((at += DATASET_HEAD + size) > iptc.size)
            return;
        if (dataset == CHARACTER_SET && g_str_has_prefix(value, "\33%G"))
            encoding = "UTF-8";
        for (Field field = 0; field < FIELDS; field++) {
            g_autofree char *text =
                dataset && dataset == DATASETS[field]
                    ? g_convert(value, (gssize)size, "UTF-8", encoding, nullptr, nullptr, nullptr)
                    : nullptr;
            if (text)
                metadata_offer(metadata, field, text, strlen(text));
        }
    }
}
