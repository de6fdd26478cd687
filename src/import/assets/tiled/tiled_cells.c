// The data of tile layers, in each of Tiled's encodings.
#include "base/parse.h"
#include "import/assets/tiled/tiled.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

#define WHITESPACE " \t\r\n"

enum { MAX_CHUNK_OFFSET = 1 << 24 };

// What to decode, and where to.
typedef struct cell_data {
    vni_importer *im;
    const vni_tree *node;
    uint32_t *cells;
    size_t count;
} cell_data;

static bool check_count(const cell_data *data, size_t found) {
    if (found == data->count) return true;
    if (data->node->in_array) {
        return vni_import_error(data->im, data->node->location,
                                "the layer's data must be a list of numbers, without quotes");
    }
    return vni_import_error(data->im, data->node->location,
                            "the layer has %s tiles than its %zu cells",
                            found < data->count ? "fewer" : "more", data->count);
}

static bool read_elements(const cell_data *data) {
    size_t found = 0;
    VNI_EACH_CHILD(tile, data->node, "tile") {
        int64_t gid = vni_tree_int(data->im, tile, "gid", 0, UINT32_MAX, 0);
        if (found < data->count) data->cells[found] = (uint32_t)gid;
        found++;
    }
    return check_count(data, found);
}

static bool read_csv(const cell_data *data) {
    size_t found = 0;
    for (const char *at = data->node->text; *(at += strspn(at, WHITESPACE)); found++) {
        const char *start = at;
        uint64_t gid;
        at = vni_scan_digits(at, 10, &gid);
        if (at == start || gid > UINT32_MAX) {
            return vni_import_error(data->im, data->node->location,
                                    "cell %zu of the layer is not a tile number", found + 1);
        }
        if (found < data->count) data->cells[found] = (uint32_t)gid;
        at += strspn(at, WHITESPACE);
        at += *at == ',';
    }
    return check_count(data, found);
}

// The decompressors return the size of the output, which may be cut off, or SIZE_MAX for bad input.
static size_t from_deflate(void *into, size_t capacity, unsigned char *bytes, size_t size) {
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {
        .next_in = bytes, .avail_in = (uInt)size, .next_out = into, .avail_out = (uInt)capacity};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) return SIZE_MAX;
    bool complete = inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0;
    inflateEnd(&stream);
    return complete ? stream.total_out : SIZE_MAX;
}

static size_t from_zstd(void *into, size_t capacity, const unsigned char *bytes, size_t size) {
    size_t written = ZSTD_decompress(into, capacity, bytes, size);
    return ZSTD_isError(written) ? SIZE_MAX : written;
}

static bool read_base64(const cell_data *data, const char *compression) {
    vni_file_data decoded;
    if (!vni_from_base64(data->im, data->node->text, data->node->location, "the layer's data",
                         &decoded))
        return false;
    unsigned char *bytes = (unsigned char *)decoded.bytes;
    size_t size = decoded.size, capacity = (data->count + 1) * 4;
    if (!compression[0]) {
        memcpy(data->cells, bytes, size < capacity ? size : capacity);
    } else if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0) {
        size = from_deflate(data->cells, capacity, bytes, size);
    } else if (strcmp(compression, "zstd") == 0) {
        size = from_zstd(data->cells, capacity, bytes, size);
    } else {
        return vni_import_error(
            data->im, data->node->location,
            "the compression \"%.40s\" is not supported; use zlib, gzip or zstd", compression);
    }
    if (size == SIZE_MAX || size % 4) {
        return vni_import_error(data->im, data->node->location,
                                "the layer's %s data is damaged or cut short",
                                compression[0] ? compression : "base64");
    }
    return check_count(data, size / 4);
}

// `format` is the node that names the encoding.
static bool decode(const cell_data *data, const vni_tree *format) {
    const char *encoding = vni_tree_text(format, "encoding", "");
    if (strcmp(encoding, "base64") == 0) {
        return read_base64(data, vni_tree_text(format, "compression", ""));
    }
    if (encoding[0] && strcmp(encoding, "csv") != 0) {
        return vni_import_error(data->im, format->location,
                                "the encoding \"%.40s\" is not supported; use csv or base64",
                                encoding);
    }
    return vni_tree_child(data->node, "tile") ? read_elements(data) : read_csv(data);
}

static bool add_chunk(vni_tiled *t, const vni_tree *node, const vni_tree *format,
                      vni_tiled_chunk chunk) {
    vni_importer *im = t->im;
    size_t count = (size_t)chunk.width * chunk.height;
    t->cell_count += count;
    if (t->cell_count > VNI_MAX_MAP_CELLS) {
        return vni_import_limit_error(im, node->location, "cells in all layers", VNI_MAX_MAP_CELLS);
    }
    // One cell to spare shows when there is too much data.
    chunk.cells = im->result ? NULL : vni_scratch_alloc(im, count + 1, sizeof *chunk.cells);
    if (!chunk.cells || !decode(&(cell_data){im, node, chunk.cells, count}, format)) return false;
    uint32_t gid = 0, cell = 0;
    for (size_t i = 0; i < count; i++) {
        if (chunk.cells[i] != gid) {
            gid = chunk.cells[i];
            cell = vni_tiled_cell(t, &t->gids, gid, node->location);
            if (cell) t->tile_infos.items[(cell & VNI_CELL_TILE) - 1].in_layer = true;
        }
        chunk.cells[i] = cell;
    }
    return !im->result && VNI_SCRATCH_PUSH(im, &t->chunks, chunk);
}

bool vni_tiled_chunks(vni_tiled *t, const vni_tree *layer, vni_tiled_chunk base_chunk) {
    vni_importer *im = t->im;
    // XML keeps the encoding and the chunks in <data>; JSON keeps them in the layer.
    const vni_tree *data = vni_tree_child(layer, "data");
    const vni_tree *format = data && data->first ? data : layer;
    VNI_EACH_CHILD(node, format, "chunk|chunks") {
        vni_tiled_chunk chunk = base_chunk;
        chunk.x = (int32_t)vni_tree_int(im, node, "x", -MAX_CHUNK_OFFSET, MAX_CHUNK_OFFSET, 0);
        chunk.y = (int32_t)vni_tree_int(im, node, "y", -MAX_CHUNK_OFFSET, MAX_CHUNK_OFFSET, 0);
        chunk.width = vni_tree_required_int(im, node, "width", 1, VNI_MAX_MAP_SIDE);
        chunk.height = vni_tree_required_int(im, node, "height", 1, VNI_MAX_MAP_SIDE);
        const vni_tree *inner = vni_tree_child(node, "data");
        if (!add_chunk(t, inner ? inner : node, format, chunk)) return false;
    }
    if (base_chunk.width == 0 || vni_tree_child(format, "chunk|chunks")) return true;
    if (!data) return vni_import_error(im, layer->location, "the tile layer has no data");
    base_chunk.width =
        (uint32_t)vni_tree_int(im, layer, "width", 1, VNI_MAX_MAP_SIDE, base_chunk.width);
    base_chunk.height =
        (uint32_t)vni_tree_int(im, layer, "height", 1, VNI_MAX_MAP_SIDE, base_chunk.height);
    return add_chunk(t, data, format, base_chunk);
}
