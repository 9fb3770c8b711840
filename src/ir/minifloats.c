/* The limits of SPV_KHR_bfloat16, SPV_EXT_float8 and SPV_EXT_ocp_microscaling_types. */
#include "ir/minifloats.h"

/* SPIR-V cannot compare a minifloat with zero, and Vulkan rounds to no microscaling type. */
bool
ir_base_converts(ir_base from, ir_base to)
{
    ir_class both = BIT(from) | BIT(to);
    return from == to || !((both & IR_MINIFLOATS && both & IR_BOOLS) || BIT(to) & IR_MICROSCALING);
}

const char *
ir_minifloat_fault(const ir_type *type, ir_mode mode)
{
    if (type->contains & IR_MINIFLOATS && ir_mode_has(mode, MODE_VARYING))
        return "an input or output cannot be or hold a bfloat16_t, or a float of 8 bits or less";
    return type->contains & IR_SUB_BYTE && ir_mode_has(mode, MODE_INTERFACE | MODE_COMMON)
               ? "a float of less than 8 bits can only be in an invocation's own variables; pack it"
               : NULL;
}
