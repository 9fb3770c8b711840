/* What a module says of its source: the language, and for a debugger the text. */
#include "spirv/encoder.h"

/* As much as an instruction holds, and no half of a character. */
static uint32_t
next_part_size(const char *text, uint32_t size)
{
    enum { LONGEST_PART = 4 * 0xfff0, LONGEST_CHARACTER = 4 };
    uint32_t part = MIN(size, (uint32_t)LONGEST_PART);
    while (part < size && part > LONGEST_PART - LONGEST_CHARACTER && (text[part] & 0xc0) == 0x80)
        part--;
    return part;
}

static void
emit_text(struct encoder *encoder, const uint32_t *language, const struct source_file *file)
{
    const uint32_t operands[] = {language[0], language[1], spirv_string(encoder, file->name)};
    for (uint32_t at = 0, size; at < file->size; at += size) {
        size = next_part_size(file->text + at, file->size - at);
        spirv_emit_with_string(encoder, SECTION_STRINGS, at ? SpvOpSourceContinued : SpvOpSource,
                               operands, at ? 0 : COUNT_OF(operands),
                               arena_string(encoder->arena, file->text + at, size));
    }
}

void
spirv_describe_source(struct encoder *encoder)
{
    const ir_shader *shader = encoder->shader;
    const struct sources *sources = encoder->diagnostics->sources;
    const uint32_t language[] = {shader->has_property[IR_PROPERTY_GLSL_ES] ? SpvSourceLanguageESSL
                                                                           : SpvSourceLanguageGLSL,
                                 shader->properties[IR_PROPERTY_GLSL_VERSION]};
    if (!shader->has_property[IR_PROPERTY_GLSL_VERSION])
        return;
    if (!encoder->options.has_text)
        spirv_emit(encoder, SECTION_STRINGS, SpvOpSource, language, COUNT_OF(language));

    /* A file may be included many times. */
    for (uint32_t i = 0; encoder->options.has_text && i < sources->files.count; i++) {
        const struct source_file *file = sources->files.items[i];
        if (!map_at(&encoder->ids, atom_of(&encoder->instructions, file->name), SpvOpSource)
                 ->number++)
            emit_text(encoder, language, file);
    }
}
