/* Copies varyings scalar by scalar through an array of vectors, with bitcasts where needed. */
#include "ir/builder.h"
#include "visitors/visitors.h"

RARE_FILE

struct packer {
    ir_builder builder;
    ir_variable *packed;
    ir_rvalue *vertex; /* the array, or its element for one vertex */
    uint32_t next;     /* component of that */
};

static ir_rvalue *
with_bits_as(ir_builder *builder, ir_rvalue *value, ir_base base)
{
    return value->type->base == base ? value
                                     : ir_build_typed(builder, IR_OP_BITCAST, ir_scalar_type(base),
                                                      (ir_rvalue *const[IR_MAX_OPERANDS]){value});
}

static void
copy_parts(struct packer *packer, ir_rvalue *plain)
{
    ir_builder *builder = &packer->builder;
    for (uint32_t i = 0; i < ir_part_count(plain->type); i++)
        copy_parts(packer, ir_build_part(builder, ir_clone(builder->shader, plain), i));
    if (!ir_is_scalar(plain->type))
        return;

    ir_rvalue *vector =
        ir_build_part(builder, ir_clone(builder->shader, packer->vertex), packer->next / 4);
    ir_rvalue *component = ir_build_part(builder, vector, packer->next++ % 4);
    if (packer->packed->mode == IR_MODE_INPUT)
        ir_emit_assignment(builder, plain, with_bits_as(builder, component, plain->type->base));
    else
        ir_emit_assignment(builder, component, with_bits_as(builder, plain, component->type->base));
}

/* There are no vertices to choose among if `vertices` is 0. */
static ir_rvalue *
of_vertex(ir_builder *builder, ir_variable *variable, uint32_t vertex, uint32_t vertices)
{
    ir_rvalue *whole = ir_build_dereference(builder, variable);
    return vertices ? ir_build_part(builder, whole, vertex) : whole;
}

ir_variable *
ir_pack_varyings(ir_shader *shader, ir_variable *const *varyings, uint32_t count, const char *name,
                 ir_base base)
{
    ir_mode mode = varyings[0]->mode;
    uint32_t vertices = ir_is_per_vertex(shader->stage, mode, &varyings[0]->qualifiers)
                            ? varyings[0]->type->length
                            : 0,
             components = 0;
    for (uint32_t i = 0; i < count; i++) {
        components += ir_type_for_one_vertex(shader->stage, varyings[i])->components;
        ir_make_private(shader, varyings[i]);
    }
    ir_refresh_types(shader);

    const ir_type *type =
        ir_array_type(&shader->types, ir_vector_type(base, 4), (components + 3) / 4, NULL);
    ir_list copies = {0};
    struct packer packer = {.builder = ir_builder_for(shader, &copies, varyings[0]->base.place)};
    packer.packed = ir_prepend_global(
        shader, packer.builder.place, name,
        vertices ? ir_array_type(&shader->types, type, vertices, NULL) : type, mode);
    for (uint32_t vertex = 0; vertex < MAX(vertices, 1); vertex++) {
        packer.vertex = of_vertex(&packer.builder, packer.packed, vertex, vertices);
        packer.next = 0;
        for (uint32_t i = 0; i < count; i++)
            copy_parts(&packer, of_vertex(&packer.builder, varyings[i], vertex, vertices));
    }

    if (mode == IR_MODE_INPUT)
        ir_splice(&shader->initializers, NULL, copies);
    else
        ir_run_before_each_vertex(shader, "gl_PackVaryings", copies);
    return packer.packed;
}
