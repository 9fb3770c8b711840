/* SPIR-V as text: as numbers, or as assembly. */
#include "cli.h"

#include "tools/tools.h"

#include <inttypes.h>
#include <stdlib.h>

enum { WORDS_IN_A_LINE = 4 };

void
format_words(const void *code, size_t size, enum word_format format, struct buffer *out)
{
    const uint32_t *words = code;
    buffer_add(out, format == FORMAT_C ? "{" : "");
    for (size_t i = 0; i < size / sizeof *words; i++)
        buffer_format(out, "%s0x%08" PRIx32,
                      i == 0                ? ""
                      : i % WORDS_IN_A_LINE ? ","
                                            : ",\n",
                      words[i]);
    buffer_add(out, format == FORMAT_C ? "}\n" : "\n");
}

void
disassemble(struct job *job, const void *code, size_t size, struct buffer *out)
{
    struct tool_output text = tools_disassemble(code, size);
    checked(text.bytes);
    if (text.has_succeeded)
        buffer_append(out, text.bytes, text.size);
    else
        fail_job(job, "-S failed: %s", text.bytes);
    free(text.bytes);
}
