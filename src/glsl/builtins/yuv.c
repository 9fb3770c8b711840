/* No signature can name a struct, so the overloads that take a colour standard are made here. */
#include "glsl/builtins/yuv.h"

static const ir_field standard = {.name = "standard", .type = &ir_numeric_types[IR_BASE_INT][0][0]};

const ir_type yuv_standard_type = {.class_bits = IR_ANY(STRUCT),
                                   .contains = IR_ANY(STRUCT) | IR_INTS | IR_SCALARS,
                                   .kind = IR_TYPE_STRUCT,
                                   .depth = 1,
                                   .components = 1,
                                   .members = 1,
                                   .length = 1,
                                   .name = "yuvCscStandardEXT",
                                   .fields = (ir_field *)&standard};

bool
offer_yuv_conversion(struct overload_query *query, const struct builtin *row)
{
    struct candidate candidate = {.result = ir_vector_type(IR_BASE_FLOAT, 3),
                                  .builtin = row,
                                  .feature = row->feature,
                                  .stages = IN_ALL};
    add_parameter(query, &candidate, (struct parameter){.type = candidate.result});
    add_parameter(query, &candidate, (struct parameter){.type = &yuv_standard_type});
    return query->offer(query, &candidate);
}
