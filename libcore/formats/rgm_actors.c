#include "formats/rgm_actors.h"

#include "base/memory.h"

enum {
    SCRIPT_NAME_AT = 0x04,
    MODEL_COUNT_AT = 0x21,
    MODEL_LIST_AT = 0x29,
    LAST_GROUP_AT = 0x2D,
    EXTRA_SIZE_AT = 0x6D,
    EXTRA_AT = 0x71,
    FRAME_TOTAL_AT = 0x85,
    BANK_OVERRIDE_AT = 0x9B,

    ATTRIBUTE_COUNT = 256,
    NON_MOVING_ATTRIBUTE = 122,
    MODEL_PATH_IN_ENTRY = 6,
    LONGEST_MODEL_PATH = 260,
    BANK_OVERRIDE_IN_EXTRA = 10,
};

bool rgm_index_scripts(const Rgm *rgm, IndexTable *scripts)
{
    for (uint32_t i = 0; i < rgm_count(rgm, SECTION_RAHD); i++) {
        Reader record = reader_at(rgm_record(rgm, SECTION_RAHD, i), SCRIPT_NAME_AT);
        Name script = name_from_field(read_bytes(&record, 9));
        if (!index_add(scripts, hash_name(&script), i))
            return false;
    }
    return true;
}

static Name first_listed_model(const Rgm *rgm, Bytes definition)
{
    uint64_t entry = (uint32_t)i32_at(definition, MODEL_LIST_AT);
    Reader path = reader_at(rgm->sections[SECTION_RAAN].payload, entry + MODEL_PATH_IN_ENTRY);
    return name_from_stem(read_bytes(&path, MIN(remaining(&path), (size_t)LONGEST_MODEL_PATH)));
}

static uint32_t bank_override(const Rgm *rgm, Bytes definition)
{
    int32_t bank = i16_at(definition, BANK_OVERRIDE_AT);
    if (bank <= 0 && i32_at(definition, EXTRA_SIZE_AT) != 0) {
        uint64_t extra = (uint32_t)i32_at(definition, EXTRA_AT);
        bank = i16_at(rgm->sections[SECTION_RAEX].payload, extra + BANK_OVERRIDE_IN_EXTRA);
    }
    return (uint32_t)MAX(bank, 0);
}

ActorModel rgm_actor_model(const Rgm *rgm, const IndexTable *scripts, const RgmObject *object)
{
    ActorModel model = {.name = object->model, .is_static = object->model_is_static};
    uint32_t index = index_find(scripts, hash_name(&object->script));
    if (index == NO_INDEX)
        return model;

    Bytes definition = rgm_record(rgm, SECTION_RAHD, index);
    Reader attribute = reader_at(rgm->sections[SECTION_RAAT].payload,
                                 (uint64_t)index * ATTRIBUTE_COUNT + NON_MOVING_ATTRIBUTE);
    model.non_moving = read_u8(&attribute) != 0;
    model.bank_override = bank_override(rgm, definition);
    int32_t listed = i32_at(definition, MODEL_COUNT_AT);
    if (listed != 0) {
        model.name = first_listed_model(rgm, definition);
        model.is_static = listed == 1 && i32_at(definition, LAST_GROUP_AT) == -1 &&
                          i32_at(definition, FRAME_TOTAL_AT) < 2;
    }
    return model;
}
