#include "gallery/convert.h"

#include "gallery/video.h"
#include "output/record.h"
#include "output/template.h"

const char *picture_digest(Arena *arena, Bytes image) {
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)image.data, image.size);
    return arena_string(arena, digest, DIGEST_LENGTH);
}

static OutputFile *add(Output *output, const Ledger *ledger, const char *file, Bytes bytes) {
    return output_add(output, ledger_path(output->arena, ledger, file), bytes.data, bytes.size);
}

static void add_disk_copy(Output *output, const Ledger *ledger, const char *file, const char *type,
                          Bytes bytes) {
    if (!ledger->is_standalone)
        return;
    g_autofree char *base64 = g_base64_encode((const guchar *)bytes.data, bytes.size);
    output_add_text(output, ledger_path(output->arena, ledger, file),
                    TEMPLATE(output->arena, "web/gallery/page/photo.js.in", {"type", type},
                             {"base64", base64}));
}

static Failure make_images(Arena *arena, const char *path, const Rendition *rendition,
                           Bytes images[MOST_SIZES]) {
    Size sizes[MOST_SIZES];
    int count = rendition_sizes(rendition, sizes);
    return host_convert_photo(arena, path, sizes, count, images);
}

static void add_images(Output *output, const Ledger *ledger, const Photo *photo,
                       Bytes images[MOST_SIZES]) {
    Arena *arena = output->arena;
    const Rendition *rendition = &photo->rendition;
    Size sizes[MOST_SIZES];
    int count = rendition_sizes(rendition, sizes);
    for (int i = 0; i < count; i++) {
        if (photo->rights)
            images[i] = rights_embed(arena, images[i], photo->rights);
        add(output, ledger, rendition_image(arena, rendition, sizes[i]), images[i]);
    }
    add_disk_copy(output, ledger, rendition_file(arena, rendition, ".js"),
                  rendition->kind == KIND_WEBP ? "image/webp" : "image/jpeg",
                  images[rendition_middle(count)]);
}

static void convert_still(const Converter *converter, Photo *photo, Output *output,
                          const char **picture) {
    Bytes images[MOST_SIZES];
    photo->rendition.size = photo->size;
    photo->failure = make_images(output->arena, photo->path, &photo->rendition, images);
    if (photo->failure)
        return;
    photo->rendition.kind = is_webp(images[0]) ? KIND_WEBP : KIND_JPEG;
    converter->name(converter->context, photo, *picture = picture_digest(output->arena, images[0]));
    add_images(output, converter->ledger, photo, images);
}

// ffmpeg writes to drafts, which need their names first. So the digest is of the original.
static bool convert_video(const Converter *converter, Photo *photo, Output *output,
                          const char **picture) {
    enum { WHOLE, CLIP, POSTER, DRAFTS };
    static const char *const ENDINGS[DRAFTS] = {".mp4", "-clip.mp4", ".png"};
    Arena *arena = output->arena;
    const Ledger *ledger = converter->ledger;
    Rendition *rendition = &photo->rendition;
    const char *digest = digest_of_file(arena, photo->path);
    converter->name(converter->context, photo,
                    *picture = digest ? arena_string(arena, digest, DIGEST_LENGTH) : "-");
    Draft *drafts[DRAFTS];
    for (int i = 0; i < DRAFTS; i++) {
        const char *file = rendition_file(arena, rendition, ENDINGS[i]);
        if (!(drafts[i] = draft_open(arena, ledger_place(arena, ledger, file), converter->log)))
            return false;
        if (i != POSTER)
            add(output, ledger, file, (Bytes){})->draft = drafts[i];
    }

    VideoFiles files = {drafts[WHOLE]->temporary, drafts[CLIP]->temporary,
                        drafts[POSTER]->temporary};
    PhotoHeader poster = {};
    Bytes images[MOST_SIZES], clip = {};
    if ((photo->failure = video_convert(arena, photo->path, files)) ||
        (photo->failure = host_inspect_photo(arena, files.poster, &poster)))
        return true;
    rendition->kind = KIND_VIDEO;
    rendition->size = poster.size;
    if ((photo->failure = make_images(arena, files.poster, rendition, images)) ||
        (photo->failure = host_read(arena, files.clip, 0, SIZE_MAX, &clip)))
        return true;
    add_images(output, ledger, photo, images);
    add_disk_copy(output, ledger, rendition_file(arena, rendition, "-clip.js"), "video/mp4", clip);
    return true;
}

bool convert_photo(Arena *arena, const Converter *converter, Photo *photo, const char **picture) {
    Output output = {.arena = arena};
    if (!photo->is_video)
        convert_still(converter, photo, &output, picture);
    else if (!convert_video(converter, photo, &output, picture))
        return false;
    return photo->failure ||
           destination_write(converter->ledger->destination, &output, converter->log);
}
