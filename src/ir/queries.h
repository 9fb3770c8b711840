/* Questions about nodes, which change nothing. */
#pragma once

#include "ir/node.h"

static inline bool
ir_is_builtin_name(const char *name)
{
    return name[0] == 'g' && string_starts_with(name, "gl_");
}

/* Whether a name such as `s.t[1]` is `whole`, or leads on from it. */
static inline bool
ir_name_is_within(const char *name, const char *whole)
{
    return string_starts_with(name, whole) && strchr("[.", name[strlen(whole)]);
}

/* For a number of 8 or 16 bits. */
static inline ir_property
ir_only_stores_property(const ir_type *small)
{
    return ir_is_real(small)                   ? IR_PROPERTY_ONLY_STORES_FLOAT16
           : small->class_bits & IR_INTEGERS_8 ? IR_PROPERTY_ONLY_STORES_INT8
                                               : IR_PROPERTY_ONLY_STORES_INT16;
}

static inline bool
ir_is_only_stored(const ir_shader *shader, const ir_type *type)
{
    return ir_is_small(type) && shader->has_property[ir_only_stores_property(type)];
}

/* The opaque types that GL_ARB_bindless_texture makes values of. */
#define IR_HANDLES (IR_ANY(SAMPLER) | IR_ANY(IMAGE))

/* As ir_is_storable(), but in a shader that has handles, those are too. */
static inline bool
ir_can_store(const ir_shader *shader, const ir_type *type)
{
    return ir_is_storable(type) ||
           (shader->has_property[IR_PROPERTY_HANDLES] &&
            !(type->contains & ~IR_HANDLES & (IR_OPAQUES | IR_UNSIZED_ARRAYS | IR_BLOCKS)) &&
            type != &ir_void_type);
}

/* The member of the group that the shader has, or else IR_PROPERTY_COUNT. */
ir_property ir_given_in_group(const ir_shader *shader, ir_property_group group);
/* A property of the shader that rules out this one with this value, or else IR_PROPERTY_COUNT. */
ir_property ir_rival_of(const ir_shader *shader, ir_property property, uint32_t value);
/* Whether its invocations have neighbours. In a workgroup that has none, each derivative is 0. */
bool ir_has_derivatives(const ir_shader *shader);
/* What an index, a field or a swizzle selects from, or NULL for any other node. */
ir_rvalue *ir_selected_from(const ir_rvalue *value);
/* Where its index is, inside any mark of nonuniformEXT, which has to stay when that is spilled. */
ir_rvalue **ir_unmarked_index(ir_dereference_array *element);
/* The type that a dereference or a swizzle must have, or NULL if it selects what is not there. */
const ir_type *ir_selected_type(const ir_rvalue *value);
/* The variable that the rvalue is, or is a part of; or else NULL. */
ir_variable *ir_variable_of(const ir_rvalue *value);
/* The flags of that variable, and of the members on the way from it. */
ir_flags ir_flags_of(const ir_rvalue *value);
/* NULL past the last. */
ir_rvalue *ir_operand_at(const ir_intrinsic *intrinsic, unsigned index);
/* Calls `note` for what an assignment, a call or an intrinsic writes. Other nodes write nothing. */
void ir_each_target(const ir_instruction *statement,
                    void (*note)(void *state, const ir_rvalue *target), void *state);
/* The rvalue as a constant, also if it names one; or else NULL. */
const ir_constant *ir_constant_of(const ir_rvalue *value);
/* Whether they have the same bits, so that 0.0 is not -0.0. Their types are not compared. */
bool ir_have_same_bits(const ir_constant *a, const ir_constant *b);
/* Whether it is a constant, or the name of a constant or of a specialisation constant. */
bool ir_is_constant_leaf(const ir_rvalue *value);
/* For a constant among IR_WORDS. */
ir_argument ir_argument_for(const ir_constant *word);
/* The ir_field that the rvalue selects last, before any indices, or else its ir_variable: a key for
 * tables. */
const void *ir_declaration_of(const ir_rvalue *value);
/* Whether that member, if it has no size, is as long as the buffer lets it be. */
bool ir_has_runtime_size(const ir_variable *variable, const ir_type *block, uint32_t field);
/* Whether it is such a member. */
bool ir_is_runtime_array(const ir_rvalue *value);
bool ir_swizzle_repeats(const ir_swizzle *swizzle);
/* Whether the outermost dimension of an input or output counts vertices, or a mesh's primitives. */
bool ir_is_per_vertex(glir_stage stage, ir_mode mode, const ir_qualifiers *qualifiers);
/* How many vertices that is outside a mesh shader, or 0 if the shader does not say: only a driver
 * knows the size of a patch. */
uint32_t ir_vertex_count(const ir_shader *shader, ir_mode mode);

typedef struct ir_arrayed {
    uint32_t count;      /* 0 if the shader does not say */
    ir_property said_by; /* or IR_PROPERTY_COUNT */
    const char *noun;    /* of what is counted */
} ir_arrayed;

/* What that dimension of this variable has an element for. */
ir_arrayed ir_arrayed_by(const ir_shader *shader, const ir_variable *variable);
/* Whether it holds the indices of points, lines or triangles, and the mesh has another of those. */
bool ir_is_for_other_primitive(const ir_shader *shader, const ir_variable *variable);
/* Whether the variable is, or is a block of, system values. */
bool ir_is_system_variable(const ir_variable *variable);
/* The input that is this system value, or NULL. */
ir_variable *ir_find_system_input(const ir_shader *shader, ir_system_value value);
/* The global of this name and mode, or NULL. */
ir_variable *ir_find_global(const ir_shader *shader, ir_mode mode, const char *name);
/* Whether it is an array of samplers, images or blocks that are bound together. */
bool ir_is_resource_array(const ir_rvalue *value);
/* A uniform outside a block. */
bool ir_is_loose_uniform(const ir_variable *variable);
/* The type of an input or output without the dimension that counts vertices. */
const ir_type *ir_type_for_one_vertex(glir_stage stage, const ir_variable *variable);
/* That type, or a member's, without the dimension that counts views, if it has one. */
const ir_type *ir_type_for_one_view(const ir_type *type, const ir_qualifiers *qualifiers);
/* Whether the function can stand for the subroutine type of this name. */
bool ir_implements(const ir_function *function, const char *type);
/* Whether some function takes a type that holds one of the class. */
bool ir_has_parameter_of(const ir_shader *shader, ir_class class_bits);
/* The definition of main(), or NULL. */
ir_function *ir_find_main(const ir_shader *shader);

static inline bool
ir_is_subroutine_type(const ir_function *function)
{
    return function->subroutine && function->subroutine->is_type;
}
