/* The words for each stage and its place in the pipeline, both from stages.def. */
#include "ir/stages.h"

#include "util/text.h"

/* clang-format off */
#define X(id, ...) POSITION_OF_##id,
enum position { BEFORE_THE_FIRST, IR_STAGES(X) };
#undef X

#define X(id, ...) GLIR_STAGE_##id,
static const uint8_t pipeline[] = {GLIR_STAGE_AUTO, IR_STAGES(X) GLIR_STAGE_AUTO};
#undef X

#define X(id, name, ending, description, ...) \
    [GLIR_STAGE_##id] = {TERMINATED(name), TERMINATED(ending), TERMINATED(description), POSITION_OF_##id},
static const struct {
    char name[16], ending[6], description[25];
    uint8_t position;
} stages[IR_STAGE_END] = {IR_STAGES(X)};
#undef X
/* clang-format on */

glir_stage
ir_stage_after(glir_stage stage)
{
    return pipeline[stages[stage].position + 1];
}

glir_stage
ir_stage_before(glir_stage stage)
{
    return pipeline[(stage ? stages[stage].position : IR_STAGE_END) - 1];
}

const char *
ir_stage_name(glir_stage stage)
{
    return stages[stage].name;
}

const char *
ir_stage_ending(glir_stage stage)
{
    return stages[stage].ending;
}

const char *
ir_stage_description(glir_stage stage)
{
    return stages[stage].description;
}

glir_stage
ir_stage_named(const char *word)
{
    glir_stage stage = ir_stage_before(GLIR_STAGE_AUTO);
    while (stage && !string_equals(word, stages[stage].ending) &&
           !string_equals(word, stages[stage].name))
        stage = ir_stage_before(stage);
    return stage;
}

const char *
ir_list_stages(struct arena *arena, ir_stages set, const char *(*word)(glir_stage),
               const char *prefix, const char *last)
{
    struct text text = {.arena = arena};
    for (glir_stage stage = GLIR_STAGE_AUTO; set >> stage; stage++) {
        const char *separator = !text.bytes.count ? "" : set >> stage == 1 ? last : ", ";
        if (ir_stage_in(stage, set))
            text_format(&text, "%s%s%s", separator, prefix, word(stage));
    }
    return text_string(&text);
}

const char *
ir_describe_stages(struct arena *arena, ir_stages set)
{
    const char *list = ir_list_stages(arena, set, ir_stage_description, "", " or ");
    return arena_format(arena, "%s %s shader", list[0] == 'a' || list[0] == 'i' ? "an" : "a", list);
}
