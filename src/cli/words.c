/* SPIR-V as text that a C compiler reads, laid out as glslc or glslang has it. */
#include "words.h"

/* Without printf(), which would take longer over a module than the compiler does. */
static void
add_word(struct buffer *out, uint32_t word)
{
    char text[] = "0x00000000";
    for (char *digit = text + strlen(text) - 1; word; word >>= 4)
        *digit-- = "0123456789abcdef"[word & 0xf];
    buffer_append(out, text, sizeof text - 1);
}

static void
add_lines(struct buffer *out, const uint32_t *words, size_t count, size_t in_a_line,
          const char *between_lines)
{
    for (size_t i = 0; i < count; i++) {
        buffer_add(out, i == 0 ? "" : i % in_a_line ? "," : between_lines);
        add_word(out, words[i]);
    }
}

static void
format_as_glslang(const char *array_name, const uint32_t *words, size_t count, struct buffer *out)
{
    enum { WORDS_IN_A_LINE = 8 };
    buffer_format(out, "\t// glir %s\n", glir_version());
    if (array_name)
        buffer_format(out, "\t #pragma once\nconst uint32_t %s[] = {\n", array_name);
    buffer_add(out, "\t");
    add_lines(out, words, count, WORDS_IN_A_LINE, ",\n\t");
    buffer_add(out, array_name ? "\n};\n" : "\n");
}

static void
format_as_glslc(bool has_braces, const uint32_t *words, size_t count, struct buffer *out)
{
    enum { WORDS_IN_A_LINE = 4 };
    buffer_add(out, has_braces ? "{" : "");
    add_lines(out, words, count, WORDS_IN_A_LINE, ",\n");
    buffer_add(out, has_braces ? "}\n" : "\n");
}

void
format_words(const struct arguments *arguments, const uint32_t *words, size_t count,
             struct buffer *out)
{
    if (arguments->format == FORMAT_GLSLANG_TEXT)
        format_as_glslang(arguments->array_name, words, count, out);
    else
        format_as_glslc(arguments->format == FORMAT_C, words, count, out);
}
