/* Debug information: functions, lexical scopes and inlined calls, and where each instruction is. */
#include "spirv/debug_info.h"

RARE_FILE

static spirv_id
describe_signature(struct encoder *encoder, const ir_function *function)
{
    uint32_t base = debug_begin(encoder, DEBUG(DebugTypeFunction));
    debug_push_number(encoder, DEBUG(FlagIsPublic));
    spirv_push(encoder, debug_type(encoder, function->return_type));
    IR_FOR_EACH_AS (ir_variable, parameter, &function->parameters)
        spirv_push(encoder, debug_type(encoder, parameter->type));
    return debug_end(encoder, SECTION_GLOBALS, base);
}

/* One that a pass has made has no scope of its own, and so gets one with no name and no end. */
static const ir_lexical_scope *
scope_of(const ir_outline *outline, const ir_function *function)
{
    const ir_lexical_scope *scope =
        &outline->scopes.items[ir_outline_find(outline, function->base.place).scope];
    return scope->start == function->base.place ? scope : outline->scopes.items;
}

/* No two definitions may share one, but all inlined copies do. */
static spirv_id
describe_function(struct encoder *encoder, const ssa_inlining *inlining)
{
    struct debug_info *debug = encoder->debug;
    const ir_function *function = inlining ? inlining->callee : debug->function->source;
    uint32_t definition = inlining ? 0 : debug->function->number + 1;
    spirv_id id = (spirv_id)map_get(&debug->ids, function, definition).number;
    if (id)
        return id;
    const char *name = scope_of(debug->outline, function)->name;
    name = name ? name : function->name;
    uint32_t base = debug_begin(encoder, DEBUG(DebugFunction));
    debug_push_string(encoder, name);
    spirv_push(encoder, describe_signature(encoder, function));
    debug_push_place(encoder, function->base.place);
    spirv_push(encoder, debug->unit);
    debug_push_string(encoder, name);
    debug_push_number(encoder, DEBUG(FlagIsPublic) | DEBUG(FlagIsDefinition) |
                                   (encoder->module->has_global ? DEBUG(FlagIsOptimized) : 0));
    debug_push_number(encoder, debug_locate(encoder, function->base.place).line);
    id = debug_end(encoder, SECTION_GLOBALS, base);
    map_at(&debug->ids, function, definition)->number = id;
    return id;
}

static spirv_id
describe_scope(struct encoder *encoder, uint32_t number, spirv_id function)
{
    struct debug_info *debug = encoder->debug;
    const ir_lexical_scope *scope = &debug->outline->scopes.items[number];
    spirv_id id = scope->parent ? (spirv_id)map_get(&debug->ids, scope, function).number : function;
    if (id)
        return id;
    uint32_t base = debug_begin(encoder, DEBUG(DebugLexicalBlock));
    debug_push_place(encoder, scope->start);
    spirv_push(encoder, describe_scope(encoder, scope->parent, function));
    id = debug_end(encoder, SECTION_GLOBALS, base);
    map_at(&debug->ids, scope, function)->number = id;
    return id;
}

static spirv_id
describe_inlining(struct encoder *encoder, const ssa_inlining *inlining)
{
    spirv_id id = (spirv_id)map_get(&encoder->debug->ids, inlining, 0).number;
    if (id)
        return id;
    struct debug_scope caller = debug_scope_at(encoder, inlining->call, inlining->outer);
    const uint32_t operands[] = {spirv_word(encoder, debug_locate(encoder, inlining->call).line),
                                 caller.scope, caller.inlined_at};
    id = debug_emit(encoder, SECTION_GLOBALS, DEBUG(DebugInlinedAt), operands,
                    caller.inlined_at ? 3 : 2);
    map_at(&encoder->debug->ids, inlining, 0)->number = id;
    return id;
}

static struct debug_scope
numbered_scope(struct encoder *encoder, uint32_t number, const ssa_inlining *inlining)
{
    spirv_id scope = describe_scope(encoder, number, describe_function(encoder, inlining));
    return (struct debug_scope){scope, inlining ? describe_inlining(encoder, inlining) : 0};
}

RARE struct debug_scope
debug_scope_at(struct encoder *encoder, source_place place, const ssa_inlining *inlining)
{
    return numbered_scope(encoder, ir_outline_find(encoder->debug->outline, place).scope, inlining);
}

/* ---- Within a function */

static void
emit_line(struct encoder *encoder, source_place place)
{
    if (!place) {
        debug_emit(encoder, SECTION_BODY, DEBUG(DebugNoLine), NULL, 0);
        return;
    }
    struct debug_location location = debug_locate(encoder, place);
    spirv_id line = spirv_word(encoder, location.line),
             column = spirv_word(encoder, location.column);
    debug_emit(encoder, SECTION_BODY, DEBUG(DebugLine),
               WORDS(location.source, line, line, column, column));
}

RARE void
debug_enter(struct encoder *encoder, struct debug_scope scope, source_place place)
{
    struct debug_info *debug = encoder->debug;
    if (debug->block != encoder->block) {
        debug->block = encoder->block;
        debug->scope = (struct debug_scope){0};
        debug->place = UINT32_MAX; /* not even none, since RenderDoc keeps the last block's */
    }
    if (scope.scope != debug->scope.scope || scope.inlined_at != debug->scope.inlined_at)
        debug_emit(encoder, SECTION_BODY, DEBUG(DebugScope),
                   (const uint32_t[]){scope.scope, scope.inlined_at}, scope.inlined_at ? 2 : 1);
    debug->scope = scope;
    if (place != debug->place)
        emit_line(encoder, place);
    debug->place = place;
}

/* A folded constant has no statement, so it gets its value when code first comes to its scope. */
static void
define_constants(struct encoder *encoder, uint32_t number)
{
    struct debug_info *debug = encoder->debug;
    const void *copy = debug->inlining ? (const void *)debug->inlining : debug->function;
    for (const ir_lexical_scope *scope; number && !map_at(&debug->ids, copy, number)->number++;
         number = scope->parent) {
        scope = &debug->outline->scopes.items[number];
        for (uint32_t i = 0; i < scope->constants.count; i++) {
            debug_enter(encoder, numbered_scope(encoder, number, debug->inlining), encoder->place);
            debug_define_constant(encoder, &scope->constants.items[i]);
        }
    }
}

RARE void
spirv_describe_place(struct encoder *encoder)
{
    const struct debug_info *debug = encoder->debug;
    uint32_t number = ir_outline_find(debug->outline, encoder->place).scope;
    struct debug_scope scope = numbered_scope(encoder, number, debug->inlining);
    debug_enter(encoder, scope, encoder->place);
    define_constants(encoder, number);
    debug_enter(encoder, scope, encoder->place);
}

/* The inlined calls are in order, with each before those within it. */
static void
find_inlining(struct debug_info *debug, ssa_id id)
{
    const ssa_function *function = debug->function;
    while (debug->next_inlining < function->inlinings.count &&
           function->inlinings.items[debug->next_inlining]->first <= id)
        debug->inlining = function->inlinings.items[debug->next_inlining++];
    while (debug->inlining && debug->inlining->end <= id)
        debug->inlining = debug->inlining->outer;
}

RARE void
spirv_describe_value(struct encoder *encoder, ssa_id id, bool has_place)
{
    find_inlining(encoder->debug, id);
    bool had_notes = debug_emit_notes(encoder, id);
    if (has_place)
        spirv_describe_place(encoder);
    else if (had_notes)
        debug_enter(encoder, debug_scope_at(encoder, encoder->place, encoder->debug->inlining), 0);
}

static void
describe_entry_point(struct encoder *encoder, spirv_id function)
{
    uint32_t base = debug_begin(encoder, DEBUG(DebugEntryPoint));
    spirv_append(encoder, &encoder->scratch, WORDS(function, encoder->debug->unit));
    debug_push_string(encoder, "glir " PACKAGE_VERSION);
    debug_push_string(encoder, ""); /* the arguments, which the library does not know */
    debug_end(encoder, SECTION_GLOBALS, base);
}

RARE void
spirv_describe_function(struct encoder *encoder, const ssa_function *function)
{
    struct debug_info *debug = encoder->debug;
    debug->function = function;
    debug->next_note = debug->next_inlining = 0;
    spirv_describe_place(encoder);
    spirv_id id = describe_function(encoder, NULL);
    debug_emit(encoder, SECTION_BODY, DEBUG(DebugFunctionDefinition),
               WORDS(id, encoder->first_function + function->number));
    if (function->number == 0)
        describe_entry_point(encoder, id);
}

/* At the closing brace, a debugger shows what the last statement did. */
RARE void
spirv_describe_function_end(struct encoder *encoder)
{
    const struct debug_info *debug = encoder->debug;
    encoder->place = scope_of(debug->outline, debug->function->source)->end;
    spirv_describe_value(encoder, debug->function->end, encoder->is_in_block);
}
