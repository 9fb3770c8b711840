/* glGetProgramiv() */
#include "objects.h"

static bool
get_status(const struct program *program, GLenum parameter, GLint *value)
{
    const struct request *request = &program->request;
    const struct answer answers[] = {
        {GL_DELETE_STATUS, program->object.is_deleted},
        {GL_LINK_STATUS, program->is_linked},
        {GL_VALIDATE_STATUS, program->is_valid},
        {GL_COMPLETION_STATUS_ARB, GL_TRUE},
        {GL_INFO_LOG_LENGTH, string_size(program->log)},
        {GL_ATTACHED_SHADERS, (GLint)program->shaders.count},
        {GL_PROGRAM_SEPARABLE, request->is_separable},
        {GL_PROGRAM_BINARY_RETRIEVABLE_HINT, program->is_retrievable},
        {GL_PROGRAM_BINARY_LENGTH, 0},
        {GL_TRANSFORM_FEEDBACK_BUFFER_MODE,
         request->captures_separately ? GL_SEPARATE_ATTRIBS : GL_INTERLEAVED_ATTRIBS},
    };
    return find_answer(answers, COUNT_OF(answers), parameter, value);
}

static bool
get_count(const struct executable *executable, GLenum parameter, GLint *value)
{
    static const struct {
        GLenum interface, count, longest_name;
    } rows[] = {
        {GL_PROGRAM_INPUT, GL_ACTIVE_ATTRIBUTES, GL_ACTIVE_ATTRIBUTE_MAX_LENGTH},
        {GL_UNIFORM, GL_ACTIVE_UNIFORMS, GL_ACTIVE_UNIFORM_MAX_LENGTH},
        {GL_UNIFORM_BLOCK, GL_ACTIVE_UNIFORM_BLOCKS, GL_ACTIVE_UNIFORM_BLOCK_MAX_NAME_LENGTH},
        {GL_TRANSFORM_FEEDBACK_VARYING, GL_TRANSFORM_FEEDBACK_VARYINGS,
         GL_TRANSFORM_FEEDBACK_VARYING_MAX_LENGTH},
        {GL_ATOMIC_COUNTER_BUFFER, GL_ACTIVE_ATOMIC_COUNTER_BUFFERS,
         GL_ACTIVE_ATOMIC_COUNTER_BUFFERS},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (parameter != rows[i].count && parameter != rows[i].longest_name)
            continue;
        const struct resources *resources = resources_of(executable, rows[i].interface);
        *value = parameter == rows[i].count ? (GLint)resources->count : longest_name(resources);
        if (rows[i].interface == GL_PROGRAM_INPUT && !has_stage(executable, GLIR_STAGE_VERTEX))
            *value = 0;
        return true;
    }
    return false;
}

enum { ITS_NUMBER = -1 };

/* For each parameter the last row holds whose property the stage has, or that names none. */
static const struct layout {
    GLenum parameter;
    glir_stage stage;
    const char *property;
    GLint value;
} layouts[] = {
#define OF_GEOMETRY(parameter) GL_GEOMETRY_##parameter, GLIR_STAGE_GEOMETRY
#define OF_EVALUATION(parameter) GL_TESS_GEN_##parameter, GLIR_STAGE_TESS_EVALUATION
    {OF_GEOMETRY(VERTICES_OUT), "max_vertices", ITS_NUMBER},
    {OF_GEOMETRY(SHADER_INVOCATIONS), NULL, 1},
    {OF_GEOMETRY(SHADER_INVOCATIONS), "invocations", ITS_NUMBER},
    {OF_GEOMETRY(INPUT_TYPE), "in_points", GL_POINTS},
    {OF_GEOMETRY(INPUT_TYPE), "in_lines", GL_LINES},
    {OF_GEOMETRY(INPUT_TYPE), "in_lines_adjacency", GL_LINES_ADJACENCY},
    {OF_GEOMETRY(INPUT_TYPE), "in_triangles", GL_TRIANGLES},
    {OF_GEOMETRY(INPUT_TYPE), "in_triangles_adjacency", GL_TRIANGLES_ADJACENCY},
    {OF_GEOMETRY(OUTPUT_TYPE), "out_points", GL_POINTS},
    {OF_GEOMETRY(OUTPUT_TYPE), "out_line_strip", GL_LINE_STRIP},
    {OF_GEOMETRY(OUTPUT_TYPE), "out_triangle_strip", GL_TRIANGLE_STRIP},
    {OF_EVALUATION(MODE), "tess_triangles", GL_TRIANGLES},
    {OF_EVALUATION(MODE), "tess_quads", GL_QUADS},
    {OF_EVALUATION(MODE), "tess_isolines", GL_ISOLINES},
    {OF_EVALUATION(SPACING), NULL, GL_EQUAL},
    {OF_EVALUATION(SPACING), "fractional_even_spacing", GL_FRACTIONAL_EVEN},
    {OF_EVALUATION(SPACING), "fractional_odd_spacing", GL_FRACTIONAL_ODD},
    {OF_EVALUATION(VERTEX_ORDER), NULL, GL_CCW},
    {OF_EVALUATION(VERTEX_ORDER), "cw", GL_CW},
    {OF_EVALUATION(POINT_MODE), NULL, GL_FALSE},
    {OF_EVALUATION(POINT_MODE), "point_mode", GL_TRUE},
    {GL_TESS_CONTROL_OUTPUT_VERTICES, GLIR_STAGE_TESS_CONTROL, "vertices", ITS_NUMBER},
    {GL_COMPUTE_WORK_GROUP_SIZE, GLIR_STAGE_COMPUTE, NULL, 1},
};

static void
get_work_group_size(const struct executable *executable, GLint *values)
{
    static const char *const axes[] = {"local_size_x", "local_size_y", "local_size_z"};
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        values[i] =
            MAX(1, glir_result_stage_property(executable->reflection, GLIR_STAGE_COMPUTE, axes[i]));
}

static bool
get_layout(struct context *context, const struct executable *executable, GLenum parameter,
           GLint *value)
{
    bool is_known = false;
    for (const struct layout *row = layouts; row < layouts + COUNT_OF(layouts); row++) {
        if (row->parameter != parameter)
            continue;
        if (!has_stage(executable, row->stage))
            return !fail(context, GL_INVALID_OPERATION, "the program has no such linked stage");
        is_known = true;
        int number = row->property ? glir_result_stage_property(executable->reflection, row->stage,
                                                                row->property)
                                   : 0;
        if (number >= 0)
            *value = row->value == ITS_NUMBER ? number : row->value;
    }
    if (parameter == GL_COMPUTE_WORK_GROUP_SIZE)
        get_work_group_size(executable, value);
    return is_known;
}

void
glGetProgramiv(GLuint name, GLenum parameter, GLint *value)
{
    ENTER();
    const struct executable *executable = inspected(context, name);
    if (executable && !get_status(find_program(context, name), parameter, value) &&
        !get_count(executable, parameter, value) &&
        !get_layout(context, executable, parameter, value))
        fail(context, GL_INVALID_ENUM, "a program has no such parameter");
}
