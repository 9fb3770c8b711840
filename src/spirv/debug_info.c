/* Debug information: its instructions, and the source files that they point into. */
#include "spirv/debug_info.h"

RARE_FILE

RARE uint32_t
debug_begin(struct encoder *encoder, enum DEBUG(Instructions) instruction)
{
    uint32_t base = encoder->scratch.count;
    spirv_append(encoder, &encoder->scratch, WORDS(encoder->debug->set, instruction));
    return base;
}

RARE spirv_id
debug_end(struct encoder *encoder, enum section section, uint32_t base)
{
    size_t count;
    const uint32_t *operands = spirv_pop(encoder, base, &count);
    return spirv_define(encoder, section, SpvOpExtInst, encoder->debug->void_type, operands, count);
}

RARE spirv_id
debug_emit(struct encoder *encoder, enum section section, enum DEBUG(Instructions) instruction,
           const uint32_t *operands, size_t count)
{
    uint32_t base = debug_begin(encoder, instruction);
    spirv_append(encoder, &encoder->scratch, operands, count);
    return debug_end(encoder, section, base);
}

RARE void
debug_push_number(struct encoder *encoder, uint32_t number)
{
    spirv_push(encoder, spirv_word(encoder, number));
}

RARE void
debug_push_string(struct encoder *encoder, const char *string)
{
    spirv_push(encoder, spirv_string(encoder, string));
}

/* ---- Sources */

static spirv_id
describe_file(struct encoder *encoder, const char *name, const char *text)
{
    spirv_id file = spirv_string(encoder, name);
    const void *key = text ? (const void *)atom_of(&encoder->instructions, text) : encoder;
    union map_value *known = map_at(&encoder->debug->ids, key, file);
    if (known->number)
        return (spirv_id)known->number;
    uint32_t base = debug_begin(encoder, DEBUG(DebugSource));
    spirv_push(encoder, file);
    if (text)
        debug_push_string(encoder, spirv_next_part(encoder, &text));
    known->number = debug_end(encoder, SECTION_GLOBALS, base);
    while (text && *text)
        debug_emit(encoder, SECTION_GLOBALS, DEBUG(DebugSourceContinued),
                   WORDS(spirv_string(encoder, spirv_next_part(encoder, &text))));
    return (spirv_id)known->number;
}

/* Each #include makes a file of its own, but one text is described once. */
static spirv_id
source_with_text(struct encoder *encoder, const struct source_file *file)
{
    spirv_id id = (spirv_id)map_get(&encoder->debug->ids, file, 0).number;
    if (!id) {
        id = describe_file(encoder, file->name, spirv_plain_text(encoder, file));
        map_at(&encoder->debug->ids, file, 0)->number = id;
    }
    return id;
}

/*
 * A debugger that gets the text shows that, so #line must not lead past it. One that does not looks
 * for the file, which #line names. No place counts as the start of the shader.
 */
RARE struct debug_location
debug_locate(struct encoder *encoder, source_place place)
{
    struct sources *sources = encoder->diagnostics->sources;
    place = place ? place : sources_file_at(sources, encoder->shader->base.place)->start;
    struct source_location location = sources_locate(sources, place);
    uint32_t column = MIN(location.column, location.line_length);
    if (encoder->options.has_text)
        return (struct debug_location){source_with_text(encoder, sources_file_at(sources, place)),
                                       location.physical_line, column};
    return (struct debug_location){describe_file(encoder, location.name, NULL),
                                   MAX(location.line, 1), column};
}

RARE void
debug_push_place(struct encoder *encoder, source_place place)
{
    struct debug_location location = debug_locate(encoder, place);
    spirv_push(encoder, location.source);
    debug_push_number(encoder, location.line);
    debug_push_number(encoder, location.column);
}

static spirv_id
describe_unit(struct encoder *encoder)
{
    enum { FORMAT_VERSION = 1, DWARF_VERSION = 4 };
    uint32_t base = debug_begin(encoder, DEBUG(DebugCompilationUnit));
    debug_push_number(encoder, FORMAT_VERSION);
    debug_push_number(encoder, DWARF_VERSION);
    spirv_push(encoder, debug_locate(encoder, 0).source);
    debug_push_number(encoder, spirv_source_language(encoder));
    return debug_end(encoder, SECTION_GLOBALS, base);
}

RARE void
spirv_begin_debug_info(struct encoder *encoder)
{
    const struct sources *sources = encoder->diagnostics->sources;
    struct debug_info *debug = encoder->debug = ARENA_NEW(encoder->arena, struct debug_info);
    debug->outline =
        encoder->shader->outline ? encoder->shader->outline : ir_outline_create(encoder->arena);
    debug->ids.arena = encoder->arena;
    debug->set = spirv_non_semantic_set(encoder, "NonSemantic.Shader.DebugInfo.100");
    debug->void_type = spirv_type(encoder, &ir_void_type);
    debug->unit = describe_unit(encoder);
    debug->none = debug_emit(encoder, SECTION_GLOBALS, DEBUG(DebugInfoNone), NULL, 0);
    debug->plain_expression = debug_emit(encoder, SECTION_GLOBALS, DEBUG(DebugExpression), NULL, 0);
    /* Also those that only have macros, so that a debugger can compile the shader again. */
    for (uint32_t i = 0; encoder->options.has_text && i < sources->files.count; i++)
        source_with_text(encoder, sources->files.items[i]);
}
