// A save that has been checked and unpacked, for loading or comparing. In the file:
//
//     preamble, size of the file, rules, identity, tick
//     first free slot, next serial, slots, entities (oldest first)
//     sections: one for each type and ledger, by name and kind, with its layout and its values
//     the texts of the names that occur
//     checksum
//
// Version 1 has no rules, which are then 1, and gives a game's components the kind of the engine's.
#ifndef VNI_SAVE_FILE_H
#define VNI_SAVE_FILE_H

#include "replay/format.h"
#include "replay/save/layout.h"

typedef struct vni_saved_slot {
    uint32_t generation;
    uint32_t next_free; // 0 for a slot that is in use
} vni_saved_slot;

typedef struct vni_saved_entity {
    uint32_t slot, serial_low, serial_high;
} vni_saved_entity;

// A game's component may have the name of one of the engine's.
typedef enum vni_section_kind {
    VNI_SECTION_BUILTIN,
    VNI_SECTION_LEDGER,
    VNI_SECTION_GAME
} vni_section_kind;

static inline vni_section_kind vni_section_kind_of(const vn_type *type) {
    return type->builtin_ ? VNI_SECTION_BUILTIN : VNI_SECTION_GAME;
}

typedef struct vni_section {
    const char *name;
    vni_section_kind kind;
    uint32_t count;
    vni_layout layout;
    const uint32_t *owners; // rising indices into the entities; a ledger has none
    const unsigned char *values;
} vni_section;

typedef struct vni_save_file {
    vni_arena arena;
    vni_identity identity;
    uint32_t version, rules, tick, first_free;
    uint64_t next_serial;
    const vni_saved_slot *slots;
    const vni_saved_entity *entities;
    vni_section *sections;
    const char **texts;
    uint32_t slot_count, entity_count, section_count, text_count;
} vni_save_file;

// The file points into `save`. Whatever the result, free its arena.
vn_result vni_save_file_read(vni_save_file *file, const vn_bytes *save,
                             const vn_allocator *allocator, const vn_log *log);

vni_section *vni_find_section(const vni_save_file *file, const char *name,
                              vni_section_kind kind); // or NULL

static inline const unsigned char *vni_section_value(const vni_section *section, uint32_t row) {
    return section->values + (size_t)row * section->layout.item_size;
}

// The value of one entity; NULL if it has none, or if `section` is NULL.
const unsigned char *vni_section_find(const vni_section *section, uint32_t entity_index);

#endif
