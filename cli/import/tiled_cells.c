/* The cells of a tile layer: CSV, Base64 or elements, whole or in the chunks of an infinite map. */
#include "import/text.h"
#include "import/tiled.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

/* A rectangle of cells, and the node that has their gids. */
typedef struct chunk {
    const node *data;
    int64_t x, y;
    uint32_t columns, rows;
} chunk;

static _Noreturn void fail_on_count(const chunk *part, const char *comparison) {
    node_fail(part->data, "this has %s cells than the %u by %u that it should have", comparison,
              (unsigned)part->columns, (unsigned)part->rows);
}

static void add_gid(const chunk *part, index_array *gids, double gid) {
    if (gid < 0 || gid > UINT32_MAX || gid != floor(gid)) {
        node_fail(part->data, "cell %u is %.15g, which is no tile's number", (unsigned)gids->count + 1, gid);
    }
    if (gids->count == part->columns * part->rows) {
        fail_on_count(part, "more");
    }
    JOB_PUSH(part->data->file->job, gids, (uint32_t)gid);
}

static void read_csv(const chunk *part, index_array *gids) {
    for (const char *rest = skip_space(part->data->text); *rest;) {
        double gid = 0;
        if (!take_number(&rest, &gid)) {
            node_fail(part->data, "cell %u is not a number: \"%.20s\"", (unsigned)gids->count + 1, rest);
        }
        add_gid(part, gids, gid);
    }
}

static byte_array decode_base64(const node *data) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    import_job *job = data->file->job;
    byte_array bytes = {0};
    uint32_t bits = 0;
    int bit_count = 0;
    const char *at = skip_space(data->text);
    for (; *at && strchr(digits, *at); at = skip_space(at + 1)) {
        bits = bits << 6 | (uint32_t)(strchr(digits, *at) - digits);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            JOB_PUSH(job, &bytes, (char)(bits >> bit_count & 0xFF));
        }
    }
    if (at[strspn(at, "=" WHITE_SPACE)]) {
        node_fail(data, "this is not Base64, from \"%.20s\" on", at);
    }
    return bytes;
}

/* Each of these fills at most the `count` bytes of `out`, so a small file cannot swell past its cells. */
static void inflate_zlib(const chunk *part, const byte_array *packed, byte_array *out) {
    enum { ZLIB_OR_GZIP = 32 };
    z_stream stream = {.next_in = (const Bytef *)packed->at,
                       .avail_in = packed->count,
                       .next_out = (Bytef *)out->at,
                       .avail_out = out->count};
    JOB_NEED(part->data->file->job, inflateInit2(&stream, MAX_WBITS + ZLIB_OR_GZIP) == Z_OK);
    int status = inflate(&stream, Z_FINISH);
    const char *cause = stream.msg ? stream.msg : "they end too soon";
    inflateEnd(&stream);
    JOB_NEED(part->data->file->job, status != Z_MEM_ERROR);
    if (status != Z_STREAM_END && stream.avail_out > 0) {
        node_fail(part->data, "the compressed cells are damaged: %s", cause);
    }
    out->count -= stream.avail_out;
}

static void inflate_zstd(const chunk *part, const byte_array *packed, byte_array *out) {
    size_t length = ZSTD_decompress(out->at, out->count, packed->at, packed->count);
    if (ZSTD_getErrorCode(length) == ZSTD_error_dstSize_tooSmall) {
        fail_on_count(part, "more");
    }
    if (ZSTD_isError(length)) {
        node_fail(part->data, "the compressed cells are damaged: %s", ZSTD_getErrorName(length));
    }
    out->count = (uint32_t)length;
}

static void read_base64(const chunk *part, const char *compression, index_array *gids) {
    import_job *job = part->data->file->job;
    uint32_t wanted = part->columns * part->rows * 4;
    byte_array bytes = decode_base64(part->data);
    if (*compression) {
        byte_array packed = bytes;
        bytes = (byte_array){0};
        JOB_NEED(job, array_resize(&job->heap, &bytes, wanted + 1)); /* the spare byte shows a surplus */
        if (same(compression, "zlib") || same(compression, "gzip")) {
            inflate_zlib(part, &packed, &bytes);
        } else if (same(compression, "zstd")) {
            inflate_zstd(part, &packed, &bytes);
        } else {
            node_fail(part->data, "the compression is \"%.40s\"; use zlib, gzip or zstd", compression);
        }
        array_free(&job->heap, &packed);
    }
    if (bytes.count > wanted) {
        fail_on_count(part, "more");
    }
    for (uint32_t i = 0; i + 4 <= bytes.count; i += 4) {
        const unsigned char *word = (const unsigned char *)bytes.at + i;
        add_gid(part, gids,
                word[0] | (uint32_t)word[1] << 8 | (uint32_t)word[2] << 16 | (uint32_t)word[3] << 24);
    }
    array_free(&job->heap, &bytes);
}

/* `format` is the node that names the encoding and the compression. */
static index_array read_gids(const chunk *part, const node *format) {
    const char *encoding = node_text(format, "encoding");
    index_array gids = {0};
    job_spend(format->file->job, (uint64_t)part->columns * part->rows);
    if (same(encoding, "base64")) {
        read_base64(part, node_text(format, "compression"), &gids);
    } else if (same(encoding, "csv") || (!*encoding && format->file->is_json)) {
        read_csv(part, &gids);
    } else if (!*encoding) {
        EACH_CHILD(cell, part->data, "tile") {
            add_gid(part, &gids, node_number(cell, "gid", 0));
        }
    } else {
        node_fail(format, "the encoding is \"%.40s\"; use csv or base64", encoding);
    }
    if (gids.count < part->columns * part->rows) {
        fail_on_count(part, "fewer");
    }
    return gids;
}

typedef ARRAY(chunk) chunk_list;

static void add_chunk(chunk_list *chunks, const node *source, const node *data) {
    chunk added = {data, node_integer(source, "x", 0), node_integer(source, "y", 0),
                   node_size(source, "width"), node_size(source, "height")};
    JOB_PUSH(source->file->job, chunks, added);
}

static chunk_list find_chunks(const node *layer, const node *format, bool is_infinite) {
    chunk_list chunks = {0};
    EACH_CHILD(each, format, tiled_key(layer, "chunk", "chunks")) {
        add_chunk(&chunks, each, layer->file->is_json ? node_require(each, "data") : each);
    }
    bool is_blank = !*skip_space(node_text(layer, "data")) && !node_child(format, "tile");
    if (chunks.count == 0 && !(is_infinite && is_blank)) {
        add_chunk(&chunks, layer, node_require(layer, "data"));
    }
    return chunks;
}

grid *tiled_read_cells(const node *layer, vec cell_size, bool is_infinite) {
    import_job *job = layer->file->job;
    const node *format = layer->file->is_json ? layer : node_require(layer, "data");
    chunk_list chunks = find_chunks(layer, format, is_infinite);
    vec least = chunks.count > 0 ? (vec){(double)chunks.at->x, (double)chunks.at->y} : (vec){0, 0};
    vec most = least;
    EACH (chunk, part, chunks) {
        least = vec_min(least, (vec){(double)part->x, (double)part->y});
        most = vec_max(most, (vec){(double)(part->x + part->columns), (double)(part->y + part->rows)});
    }
    grid *made = grid_make(layer, (int64_t)(most.x - least.x), (int64_t)(most.y - least.y), cell_size);
    made->origin = (vec){least.x * cell_size.x, least.y * cell_size.y};
    EACH (chunk, part, chunks) {
        index_array gids = read_gids(part, format);
        uint32_t *first =
            made->cells.at + (part->y - (int64_t)least.y) * made->columns + (part->x - (int64_t)least.x);
        for (uint32_t i = 0; i < gids.count; i++) {
            first[i / part->columns * made->columns + i % part->columns] = gids.at[i];
        }
        array_free(&job->heap, &gids);
    }
    array_free(&job->heap, &chunks);
    return made;
}
