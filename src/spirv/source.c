/* What a module says of its source: the language, and for a debugger the text. */
#include "spirv/encoder.h"

SpvSourceLanguage
spirv_source_language(const struct encoder *encoder)
{
    return encoder->shader->has_property[IR_PROPERTY_GLSL_ES] ? SpvSourceLanguageESSL
                                                              : SpvSourceLanguageGLSL;
}

RARE const char *
spirv_plain_text(struct encoder *encoder, const struct source_file *file)
{
    char *text = arena_string(encoder->arena, file->text, file->size);
    for (uint32_t at = 0, length; at < file->size; at += length) {
        length = source_character_length(file, at);
        if (length == 1 && (!text[at] || (uint8_t)text[at] >= 0x80))
            text[at] = '?';
        if (text[at] == '\r' && text[at + 1] != '\n')
            text[at] = '\n';
    }
    return text;
}

/* spirv-val counts a part's lines by themselves, so it ends with a line if it can. */
RARE const char *
spirv_next_part(struct encoder *encoder, const char **text)
{
    enum { LONGEST_PART = 4 * 0xfff0 };
    const char *start = *text;
    size_t size = strnlen(start, LONGEST_PART), lines = size;
    while (start[size] && lines > 0 && start[lines - 1] != '\n')
        lines--;
    while ((start[size] & 0xc0) == 0x80)
        size--;
    size = lines ? lines : size;
    *text += size;
    return arena_string(encoder->arena, start, size);
}

RARE static void
emit_text(struct encoder *encoder, const uint32_t *language, const struct source_file *file)
{
    const uint32_t operands[] = {language[0], language[1], spirv_string(encoder, file->name)};
    const char *text = spirv_plain_text(encoder, file);
    for (bool is_first = true; *text; is_first = false)
        spirv_emit_with_string(encoder, SECTION_STRINGS,
                               is_first ? SpvOpSource : SpvOpSourceContinued, operands,
                               is_first ? COUNT_OF(operands) : 0, spirv_next_part(encoder, &text));
}

void
spirv_describe_source(struct encoder *encoder)
{
    const ir_shader *shader = encoder->shader;
    const struct sources *sources = encoder->diagnostics->sources;
    const uint32_t language[] = {spirv_source_language(encoder),
                                 shader->properties[IR_PROPERTY_GLSL_VERSION]};
    bool has_text = encoder->options.has_text && !encoder->debug;
    if (!shader->has_property[IR_PROPERTY_GLSL_VERSION])
        return;
    if (!has_text)
        spirv_emit(encoder, SECTION_STRINGS, SpvOpSource, language, COUNT_OF(language));

    /* A file may be included many times. */
    for (uint32_t i = 0; has_text && i < sources->files.count; i++) {
        const struct source_file *file = sources->files.items[i];
        if (!map_at(&encoder->ids, atom_of(&encoder->instructions, file->name), SpvOpSource)
                 ->number++)
            emit_text(encoder, language, file);
    }
}

RARE void
spirv_mark_line(struct encoder *encoder)
{
    struct source_location location = sources_locate(encoder->diagnostics->sources, encoder->place);
    spirv_id file = spirv_string(encoder, location.name);
    if (file != encoder->line_file || location.line != encoder->line)
        spirv_emit(encoder, SECTION_BODY, SpvOpLine, WORDS(file, location.line, 0));
    encoder->line_file = file;
    encoder->line = location.line;
}
