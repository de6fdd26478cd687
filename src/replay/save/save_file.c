#include "replay/save/save_file.h"

#include "base/hash.h"
#include "base/log.h"
#include "ecs/store.h"
#include "replay/save/runs.h"

#include <string.h>

enum { MAX_SECTIONS = 1 << 14, CHECKSUM_SIZE = 8 };

// Each `take` gives NULL or false if the reader has failed, or else if memory ran out.
static const void *take_table(vni_reader *reader, vni_arena *arena, uint32_t rows, size_t size) {
    uint32_t columns = (uint32_t)size / 4;
    reader->failed |= (uint64_t)rows * columns > (uint64_t)reader->left * VNI_MAX_WORDS_A_BYTE;
    uint32_t *words = reader->failed ? NULL : vni_arena_alloc(arena, rows, size);
    if (words) vni_take_runs(reader, words, rows, columns);
    return reader->failed ? NULL : words;
}

static bool take_entities(vni_reader *reader, vni_save_file *file) {
    file->first_free = vni_take_u32(reader);
    file->next_serial = vni_take_u64(reader);
    file->slot_count = vni_take_up_to(reader, VNI_MAX_SLOTS);
    file->slots = take_table(reader, &file->arena, file->slot_count, sizeof *file->slots);
    if (!file->slots) return false;
    file->entity_count = vni_take_up_to(reader, file->slot_count);
    file->entities = take_table(reader, &file->arena, file->entity_count, sizeof *file->entities);
    if (!file->entities) return false;
    for (uint32_t i = 0; i < file->entity_count; i++) {
        reader->failed |= file->entities[i].slot >= file->slot_count;
    }
    return !reader->failed;
}

static bool take_section(vni_reader *reader, vni_save_file *file, vni_section *section) {
    section->name = vni_take_text(reader);
    section->kind = vni_take_up_to(reader, VNI_SECTION_GAME);
    bool is_ledger = section->kind == VNI_SECTION_LEDGER;
    section->count = vni_take_up_to(reader, is_ledger ? INT32_MAX : file->entity_count);
    if (section->count == 0) return !reader->failed;
    if (!vni_take_layout(reader, &file->arena, &section->layout)) return false;
    section->values = take_table(reader, &file->arena, section->count, section->layout.item_size);
    if (!section->values || is_ledger) return section->values;
    const uint32_t *owners = take_table(reader, &file->arena, section->count, sizeof *owners);
    for (uint32_t i = 0; owners && i < section->count; i++) {
        reader->failed |= owners[i] >= file->entity_count || (i && owners[i] <= owners[i - 1]);
    }
    section->owners = owners;
    return owners && !reader->failed;
}

// In version 1, a game's components are those that follow the last of the engine's.
static void mark_game_sections(vni_save_file *file) {
    bool past_builtins = false;
    for (uint32_t i = 0; i < file->section_count; i++) {
        vni_section *section = &file->sections[i];
        if (past_builtins && section->kind == VNI_SECTION_BUILTIN) section->kind = VNI_SECTION_GAME;
        past_builtins |= strcmp(section->name, "on_wall") == 0;
    }
}

static bool take_body(vni_reader *reader, vni_save_file *file) {
    file->rules = file->version == 1 ? 1 : vni_take_u32(reader);
    file->identity = vni_take_identity(reader);
    file->tick = vni_take_u32(reader);
    if (!take_entities(reader, file)) return false;

    file->section_count = vni_take_up_to(reader, MAX_SECTIONS);
    file->sections = vni_arena_alloc(&file->arena, file->section_count, sizeof(vni_section));
    if (!file->sections) return false;
    for (uint32_t i = 0; i < file->section_count; i++) {
        if (!take_section(reader, file, &file->sections[i])) return false;
    }
    if (file->version == 1) mark_game_sections(file);

    file->text_count = vni_take_count(reader, 1);
    file->texts = vni_arena_alloc(&file->arena, file->text_count, sizeof *file->texts);
    if (!file->texts) return false;
    for (uint32_t i = 0; i < file->text_count; i++) file->texts[i] = vni_take_text(reader);
    reader->failed |= reader->left != 0;
    return !reader->failed;
}

// Checks the size and the checksum, and leaves the reader on what lies between them.
static bool take_frame(vni_reader *reader, const vn_bytes *save, const vn_log *log) {
    vni_location place = VNI_IN_FILE(save->name);
    uint32_t size = vni_take_u32(reader);
    if (reader->failed || reader->left < CHECKSUM_SIZE) {
        vni_error(log, place, "the save is truncated: it ends within its header");
        return false;
    }
    reader->left -= CHECKSUM_SIZE;
    vni_reader end = {reader->at + reader->left, CHECKSUM_SIZE};
    uint64_t checksum = vni_hash_bytes(0, save->data, save->size - CHECKSUM_SIZE);
    if (vni_checksums_match(vni_take_u64(&end), checksum)) return true;
    if (size > save->size) {
        vni_error(log, place, "the save is truncated or damaged: it has %u of %u bytes",
                  (unsigned)save->size, size);
    } else {
        vni_error(log, place, "the save is damaged: its checksum is wrong");
    }
    return false;
}

vn_result vni_save_file_read(vni_save_file *file, const vn_bytes *save,
                             const vn_allocator *allocator, const vn_log *log) {
    *file = (vni_save_file){.arena.allocator = *allocator};
    vni_reader reader = {save->data, save->size};
    file->version = vni_take_preamble(&reader, &vni_save_format, save->name, log);
    if (!file->version || !take_frame(&reader, save, log)) return VN_ERROR_DATA;
    if (take_body(&reader, file)) return VN_OK;
    if (!reader.failed) return vni_out_of_memory(log, save->name);
    vni_error(log, VNI_IN_FILE(save->name), "the save is damaged: its contents make no sense");
    return VN_ERROR_DATA;
}

vni_section *vni_find_section(const vni_save_file *file, const char *name, vni_section_kind kind) {
    for (uint32_t i = 0; i < file->section_count; i++) {
        vni_section *section = &file->sections[i];
        if (section->kind == kind && strcmp(section->name, name) == 0) return section;
    }
    return NULL;
}

const unsigned char *vni_section_find(const vni_section *section, uint32_t entity_index) {
    if (!section || section->count == 0) return NULL;
    // Most sections have every entity.
    if (entity_index < section->count && section->owners[entity_index] == entity_index) {
        return vni_section_value(section, entity_index);
    }
    uint32_t low = 0;
    for (uint32_t high = section->count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(section->owners[middle] > entity_index ? &high : &low) = middle;
    }
    return section->owners[low] == entity_index ? vni_section_value(section, low) : NULL;
}
