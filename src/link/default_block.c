/* The one block that all loose uniforms of a program go into, for Vulkan. */
#include "ir/layout.h"
#include "link/link.h"

void
link_gather_uniforms(struct program *program)
{
    struct link_uniforms uniforms = link_collect_uniforms(program);
    const ir_variable **members = ARENA_ARRAY(program->arena, const ir_variable *, uniforms.count);
    uint32_t count = 0;
    uint64_t size = 0;
    for (uint32_t i = 0; i < uniforms.count; i++) {
        const ir_variable *uniform = uniforms.items[i].first;
        if (!ir_is_loose_uniform(uniform) || uniform->type->contains & IR_OPAQUES)
            continue;
        members[count++] = uniform;
        if (uniform->initializer && !program->is_reflected)
            report_warning(program->diagnostics, CODE_NO_EFFECT, uniform->base.place,
                           "in Vulkan, the application has to give '%s' its initial value; "
                           "--reflect= lists it",
                           uniform->name);
        ir_extent extent = ir_buffer_extent(uniform->type, IR_PACKING_STD140, false);
        size = round_up(size, extent.alignment) + extent.size;
        if (size > LINK_LIMIT(program, MaxUniformBlockSize) || count > LIMIT_STRUCT_MEMBERS)
            report_fatal(program->diagnostics, CODE_LIMIT, uniform->base.place,
                         "with '%s', the loose uniforms do not fit into one block: the driver's "
                         "MaxUniformBlockSize is %u",
                         uniform->name, LINK_LIMIT(program, MaxUniformBlockSize));
    }
    FOR_EACH_STAGE (shader, program)
        ir_gather_uniforms(
            shader, &(ir_gathering){ir_default_block_name, IR_MODE_UNIFORM, members, count, true});
}
