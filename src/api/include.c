/* The include callback. Nothing here jumps while the embedder's code is on the stack. */
#include "api/context.h"

#include <talloc.h>

struct glir_include {
    void *owner;
    struct glsl_included answer;
    bool is_out_of_memory;
};

static const char *
copy(glir_include *include, const char *bytes, size_t size)
{
    char *memory = talloc_size(include->owner, size + 1);
    include->is_out_of_memory |= !memory;
    if (memory && size)
        memcpy(memory, bytes, size);
    if (memory)
        memory[size] = '\0';
    return memory;
}

void
glir_include_provide(glir_include *include, const char *path, const char *text, size_t size)
{
    include->answer = (struct glsl_included){
        .path = copy(include, path, strlen(path)), .text = copy(include, text, size), .size = size};
}

void
glir_include_refuse(glir_include *include, const char *reason)
{
    include->answer = (struct glsl_included){.reason = copy(include, reason, strlen(reason))};
}

struct glsl_included
ask_for_include(void *user, const char *name, const char *includer, bool angled)
{
    struct compilation *compilation = user;
    glir_context *context = compilation->context;
    if (!context->include)
        return (struct glsl_included){.reason = "no include callback is set"};
    talloc_free(compilation->included);
    compilation->included = talloc_new(context);
    glir_include include = {.owner = compilation->included};
    if (include.owner)
        context->include(context->include_user, &include, name, includer, angled);
    if (!include.owner || include.is_out_of_memory)
        arena_out_of_memory(&context->arena);
    return include.answer;
}
