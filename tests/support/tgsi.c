#include "support/tgsi.h"

int
open_tgsi_workbench(void **state)
{
    int status = open_workbench(state);
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_TGSI);
    return status;
}

const char *
tgsi_instructions(glir_stage stage, const char *source)
{
    struct text code = {.arena = &bench->arena};
    for (const char *at = strchr(legacy_text(stage, source), ':');; at = strchr(at, ':')) {
        at += strspn(at, ": ");
        if (string_equals(at, "END\n"))
            return text_string(&code);
        text_format(&code, "%s%.*s", code.bytes.count ? "; " : "", (int)strcspn(at, "\n"), at);
    }
}
