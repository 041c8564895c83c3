// Metadata that is cut short or corrupt is passed over.
#include "gallery/metadata/metadata.h"
#include "support/unit.h"

#define BYTES(text) {text, sizeof text - 1}

static const struct {
    void (*read)(Metadata *, Bytes);
    Bytes whole;
} FORMATS[] = {
    {exif_read, BYTES("II*\0\x08\0\0\0\1\0\x3b\1\2\0\x09\0\0\0\x1a\0\0\0\0\0\0\0Ana Reis\0")},
    {iptc_read, BYTES("\x1c\1\x5a\0\3\33%G\x1c\2\x50\0\10Ana Reis")},
    {xmp_read, BYTES("<rdf:RDF><rdf:Description dc:creator='Ana Reis'/></rdf:RDF>")},
};

TEST(damage_is_harmless) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        Bytes whole = FORMATS[i].whole;
        Metadata metadata = {.arena = arena};
        FORMATS[i].read(&metadata, whole);
        assert_string_equal(metadata.fields[FIELD_CREATOR], "Ana Reis");

        for (int trial = 0; trial < 2000; trial++) {
            int size = g_rand_int_range(random, 1, (int)whole.size + 1);
            g_autofree char *damaged = memcpy(g_malloc0(size + 1), whole.data, size);
            damaged[g_rand_int_range(random, 0, size)] = (char)g_rand_int(random);
            metadata = (Metadata){.arena = arena};
            FORMATS[i].read(&metadata, (Bytes){damaged, size});
            const char *creator = metadata.fields[FIELD_CREATOR];
            assert_true(!creator || g_utf8_validate(creator, -1, nullptr));
        }
    }
}

SUITE(test_gallery_metadata, cmocka_unit_test(damage_is_harmless))
