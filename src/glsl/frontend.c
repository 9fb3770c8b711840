/*
 * The front end, put together. The parser pulls tokens from the preprocessor, and hands each
 * top-level declaration to the checker as soon as it ends. Neither knows of the other.
 */
#include "glsl/frontend.h"

#include "glsl/check/shader.h"
#include "glsl/parse/lexer.h"

static void
hand_to_checker(void *checker, struct ast_declaration *declaration, bool has_lost_code)
{
    check_external(checker, declaration, has_lost_code);
}

ir_shader *
glsl_compile(const struct glsl_job *job)
{
    struct parser *parser = ARENA_NEW(job->arena, struct parser);
    parser->arena = job->arena;
    parser->syntax = job->syntax_arena;
    preprocessor_init(&parser->pp, job, NULL);
    struct checker *checker = checker_create(job, &parser->pp.atoms, &parser->pp.language);
    parser->listener = (struct parse_listener){hand_to_checker, is_declared_as_type, checker};
    ir_shader *shader = parse_shader(parser) ? checker_finish(checker) : NULL;
    arena_reset(job->macro_arena);
    return shader;
}

void
glsl_preprocess(const struct glsl_job *job, struct text *out)
{
    pp_print(job, out);
}
