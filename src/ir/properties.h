/* What a shader says of itself as a whole. properties.def has the rows. */
#pragma once

#include "ir/properties.def"
#include "ir/stages.h"

/* clang-format off */
#define X(id, ...) IR_PROPERTY_##id,
typedef enum ir_property { IR_PROPERTIES(X) IR_PROPERTY_COUNT } ir_property;
#undef X

#define X(id, ...) IR_GROUP_##id,
typedef enum ir_property_group { IR_PROPERTY_GROUPS(X) IR_GROUP_COUNT } ir_property_group;
#undef X
/* clang-format on */

typedef struct ir_property_info {
    char name[35];
    uint8_t group; /* ir_property_group */
    ir_stages stages;
} ir_property_info;

typedef struct ir_group_info {
    bool is_exclusive;
    ir_stages required_in;
    const char *subject, *declaration;
} ir_group_info;

extern const ir_property_info ir_property_infos[IR_PROPERTY_COUNT];
extern const ir_group_info ir_group_infos[IR_GROUP_COUNT];

static inline const char *
ir_property_name(ir_property property)
{
    return ir_property_infos[property].name;
}
