#include "glsl/frontend.h"

#include "glsl/checker.h"
#include "glsl/lexer.h"

glir_stage
glsl_stage_without_pragma(const struct glsl_job *job)
{
    return job->default_stage ? job->default_stage : language_stage_of_file(job->file->name);
}

ir_shader *
glsl_compile(const struct glsl_job *job)
{
    struct parser *parser = ARENA_NEW(job->arena, struct parser);
    parser->arena = job->arena;
    parser->syntax = job->syntax_arena;
    preprocessor_init(&parser->pp, job, NULL);
    parser->checker = checker_create(job, &parser->pp.atoms, &parser->pp.language);
    if (glsl_yyparse(parser) != 0 || parser->checker->has_lost_code)
        return NULL;
    return checker_finish(parser->checker);
}

size_t
glsl_count_scanned(const struct glsl_job *job)
{
    struct atom_table atoms = atoms_for(job);
    struct scanner scanner = {0};
    size_t size, count = 0;
    char *text = source_join_lines(job->diagnostics->sources, job->file, &size);
    scanner_open(&scanner, &atoms, text, size, job->file->start);
    struct token token;
    for (scanner_next(&scanner, &token); token.kind != TOKEN_END; scanner_next(&scanner, &token))
        count++;
    return count;
}

size_t
glsl_count_preprocessed(const struct glsl_job *job)
{
    struct preprocessor *pp = ARENA_NEW(job->arena, struct preprocessor);
    size_t count = 0;
    struct token token;
    preprocessor_init(pp, job, NULL);
    for (preprocessor_next(pp, &token); token.kind != TOKEN_END; preprocessor_next(pp, &token))
        count++;
    return count;
}
