/*
 * The shader as a whole. Its stage is settled at the first declaration. The rules that need all of
 * the shader are checked after the last.
 */
#include "glsl/check/shader.h"
#include "glsl/check/calls.h"
#include "glsl/check/expressions.h"
#include "glsl/check/interface.h"
#include "glsl/check/rays.h"
#include "glsl/check/scope.h"
#include "glsl/check/statements.h"
#include "glsl/check/types.h"
#include "glsl/check/yuv.h"
#include "visitors/visitors.h"

struct checker *
checker_create(const struct glsl_job *job, struct atom_table *atoms, struct language *language)
{
    struct checker *checker = ARENA_NEW(job->arena, struct checker);
    checker->job = job;
    checker->arena = checker->subroutine_types.arena = checker->fields.arena =
        checker->defaults.arena = job->arena;
    checker->used_lengths.arena = checker->counter_offsets.arena = checker->taken.arena =
        job->arena;
    checker->memories.arena = checker->precise_results.arena = checker->sparse_results.arena =
        checker->size_spellings.arena = job->arena;
    checker->diagnostics = job->diagnostics;
    checker->atoms = atoms;
    checker->outline = job->wants_outline ? ir_outline_create(job->arena) : NULL;
    checker->language = language;
    checker->observer = job->observer;
    if (job->observer)
        job->observer->checker = checker;
    checker->uniform_defaults.packing = IR_PACKING_STD140;
    checker->shared_defaults.packing = IR_PACKING_STD430;
    /* GL_ARB_gl_spirv and GL_KHR_vulkan_glsl both have other defaults in place of `shared`. */
    bool is_shared = job->is_gl && !job->is_gl_spirv;
    checker->buffer_defaults.packing = is_shared ? IR_PACKING_STD140 : IR_PACKING_STD430;
    checker->buffer_defaults.ir.flags = is_shared ? IR_FLAG_SHARED_LAYOUT : 0;
    if (is_shared || (job->is_gl && job->will_be_linked && !job->is_as_glslang))
        checker->uniform_defaults.ir.flags = IR_FLAG_SHARED_LAYOUT;
    return checker;
}

static enum feature
feature_of_stage(const struct checker *checker)
{
#define X(id, name, ending, description, macro, traits, feature, ...) \
    [GLIR_STAGE_##id] = FEATURE_##feature,
    static const uint16_t features[IR_STAGE_END] = {IR_STAGES(X)};
#undef X
    return features[checker->language->stage];
}

static void
require_own_stage(struct checker *checker)
{
    if (!REQUIRE(checker, feature_of_stage(checker), checker->job->file->start, "%s",
                 ir_describe_stages(checker->arena, BIT(checker->language->stage))))
        diagnostics_stop(checker->diagnostics);
}

static void
settle_stage(struct checker *checker)
{
    struct language *language = checker->language;
    const struct source_file *file = checker->job->file;
    if (language->stage == GLIR_STAGE_AUTO)
        language->stage = language->stage_by_default;
    if (language->stage == GLIR_STAGE_AUTO) {
        checker->diagnostics->is_bad_call = true;
        report_fatal(checker->diagnostics, CODE_UNKNOWN_STAGE, file->start,
                     "the stage is not known: end the file's name in %s, put #pragma "
                     "shader_stage(...) before all declarations, or give -fshader-stage=",
                     ir_list_stages(checker->arena, IN_ALL, ir_stage_ending, ".", " or "));
    }
    /* As in glslc, the #extension line of a stage that no version has may come later. */
    checker->lacks_stage = language_is_for_glslc(checker->language) && !in_stages(checker, IN_GL) &&
                           !HAS(checker, feature_of_stage(checker));
    if (!checker->lacks_stage)
        require_own_stage(checker);
}

/* Waits for the first declaration, since directives before it may still name the stage. */
static void
start(struct checker *checker)
{
    settle_stage(checker);
    ir_shader *shader = checker->shader =
        ir_shader_create(checker->arena, checker->language->stage);
    shader->base.place = checker->job->file->start;
    checker->builder = ir_builder_for(shader, &shader->initializers, shader->base.place);
    ir_set_property(shader, IR_PROPERTY_GLSL_VERSION, checker->language->version);
    if (checker->language->is_es)
        ir_set_property(shader, IR_PROPERTY_GLSL_ES, 1);
    if (is_gl(checker))
        ir_set_property(shader, IR_PROPERTY_GL_SOURCE, 1);
    declare_default_precisions(checker);
}

void
check_external(struct checker *checker, struct ast_declaration *declaration, bool has_lost_code)
{
    checker->has_lost_code = has_lost_code;
    if (!checker->shader)
        start(checker);
    if (!declaration->body)
        add_landmark(checker, declaration->node.place);
    if (declaration->kind == AST_BROKEN_EXTERNAL)
        check_broken(checker, declaration->body);
    else
        check_declaration(checker, declaration);
    checker->diagnostics->muted -= checker->lacks_brace;
    checker->lacks_brace = false;
}

static void
make_outputs_invariant(ir_shader *shader)
{
    if (shader->has_property[IR_PROPERTY_GL_SOURCE])
        ir_set_property(shader, IR_PROPERTY_ALL_INVARIANT, 1);
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        const ir_type *inner = ir_without_arrays(variable->type);
        if (variable->mode != IR_MODE_OUTPUT)
            continue;
        for (uint32_t i = 0; ir_is_block(inner) && i < inner->length; i++)
            inner->fields[i].qualifiers.flags |= IR_FLAG_INVARIANT;
        if (!ir_is_block(inner))
            variable->qualifiers.flags |= IR_FLAG_INVARIANT;
    }
}

/* In Vulkan's GLSL, to name one of them is to give it its location. */
static bool
claims_output(const struct checker *checker, const struct symbol *symbol)
{
    return symbol && (is_gl(checker) ? symbol->is_written : symbol->is_used);
}

/*
 * GLSL 4.60, 7.1.7. gl_FragColor, gl_FragData and outputs of the shader's own are three ways, and
 * one has to do.
 */
static void
check_fragment_outputs(struct checker *checker)
{
    if (!in_stages(checker, IN_FRAGMENT) || !HAS(checker, FEATURE_OLD_OUTPUTS))
        return;
    const struct symbol *color = atom_of(checker->atoms, "gl_FragColor")->symbol,
                        *data = atom_of(checker->atoms, "gl_FragData")->symbol;
    const struct symbol *old = claims_output(checker, color)  ? color
                               : claims_output(checker, data) ? data
                                                              : NULL;
    if (is_gl(checker) && old && old != data && claims_output(checker, data))
        ERROR(checker, CONFLICTING_USE, data->variable->base.place,
              "a shader cannot write both gl_FragColor and gl_FragData");
    for (uint32_t i = 0; old && i < checker->symbols.count; i++) {
        const struct symbol *own = checker->symbols.items[i];
        if (own->kind == SYMBOL_VARIABLE && own->variable->mode == IR_MODE_OUTPUT &&
            claims_output(checker, own))
            ERROR(checker, CONFLICTING_USE, own->place,
                  "a shader cannot use both %s and the output '%s'", old->name->text,
                  own->name->text);
    }
}

static void
note_target_wishes(struct checker *checker)
{
    if (is_gl(checker))
        return;
    if (checker->language->uses_vulkan_memory_model)
        ir_set_property(checker->shader, IR_PROPERTY_VULKAN_MEMORY_MODEL, 1);
    if (HAS(checker, FEATURE_DESCRIPTOR_HEAP))
        ir_set_property(checker->shader, IR_PROPERTY_DESCRIPTOR_HEAPS, 1);
    if (checker->language->indexes_widely)
        ir_set_property(checker->shader, IR_PROPERTY_WIDE_INDEXING, 1);
    if (checker->language->replicates)
        ir_set_property(checker->shader, IR_PROPERTY_REPLICATED_COMPOSITES, 1);
    if (checker->language->uses_storage_buffers)
        ir_set_property(checker->shader, IR_PROPERTY_STORAGE_BUFFER_CLASS, 1);
}

static void
settle_workgroup_size(struct checker *checker)
{
    bool has_size_id =
        checker->local_size_ids[0] || checker->local_size_ids[1] || checker->local_size_ids[2];
    /* The ids reach the module through this constant, so it is needed even if nothing uses it. */
    if (has_size_id)
        find_symbol(checker, atom_of(checker->atoms, "gl_WorkGroupSize"),
                    checker->shader->base.place);
    /* As in glslc, workgroups have a default size, unless another shader may yet give one. */
    if (checker->language->is_gl_spirv && in_stages(checker, WITH_WORKGROUPS) &&
        (!checker->job->will_be_linked || has_size_id))
        ir_set_property(checker->shader, IR_PROPERTY_LOCAL_SIZE_X,
                        MAX(checker->shader->properties[IR_PROPERTY_LOCAL_SIZE_X], 1));
}

/* NVIDIA's extension has the same numbers in SPIR-V, but a device may know only its name. */
static void
note_nv_barycentrics(struct checker *checker)
{
    if (!HAS(checker, FEATURE_NV_BARYCENTRICS) || HAS(checker, FEATURE_EXT_BARYCENTRICS))
        return;
    IR_FOR_EACH_AS (ir_variable, variable, &checker->shader->globals) {
        ir_system_value value = variable->qualifiers.system_value;
        if (variable->qualifiers.flags & IR_FLAG_PER_VERTEX || value == SYSTEM_VALUE_BARY_COORD ||
            value == SYSTEM_VALUE_BARY_COORD_NOPERSPECTIVE)
            ir_set_property(checker->shader, IR_PROPERTY_NV_BARYCENTRICS, 1);
    }
}

/* As in glslang, a function that already has the entry point's name will do for a missing main().
 */
RARE static void
adopt_entry_point(struct checker *checker)
{
    const char *name = override_name(checker->job->overrides, OVERRIDE_ENTRY_POINT);
    if (!name || ir_find_main(checker->shader))
        return;
    IR_FOR_EACH_AS (ir_function, function, &checker->shader->functions) {
        if (string_equals(function->name, name) && function->is_defined && !function->subroutine &&
            function->return_type == &ir_void_type && !function->parameters.first)
            function->name = "main";
    }
}

ir_shader *
checker_finish(struct checker *checker)
{
    if (!checker->shader)
        start(checker);
    if (checker->lacks_stage)
        require_own_stage(checker);
    if (checker->job->overrides && checker->job->is_as_glslang)
        adopt_entry_point(checker);
    finish_mesh_shading(checker);
    if (HAS(checker, FEATURE_PASSTHROUGH))
        finish_passthrough(checker);
    settle_workgroup_size(checker);
    if (checker->language->all_invariant && !in_stages(checker, IN_FRAGMENT))
        make_outputs_invariant(checker->shader);
    else if (checker->language->all_invariant && is_gl(checker) &&
             language_since(checker->language, UINT16_MAX, 300))
        ERROR(checker, WRONG_STAGE, checker->language->all_invariant,
              "this pragma cannot be used in a fragment shader");
    if (checker->job->inverts_y)
        check_y_was_inverted(checker);
    note_target_wishes(checker);
    note_nv_barycentrics(checker);
    finish_rays(checker);
    if (!checker->job->will_be_linked && !checker->has_lost_code &&
        HAS(checker, FEATURE_KHR_COMPUTE_DERIVATIVES))
        require_derivative_group(checker, checker->job->file->start + checker->job->file->size,
                                 "with GL_KHR_compute_shader_derivatives, the end of the shader");
    check_fragment_outputs(checker);
    check_yuv_output_is_alone(checker);
    check_interlock_has_ended(checker);
    lay_out_waiting_blocks(checker);
    finish_feedback(checker);
    if (checker->has_stale_types)
        ir_refresh_types(checker->shader);
    if (checker->outline)
        ir_outline_sort(checker->outline);
    checker->shader->outline = checker->outline;
    return checker->shader;
}
