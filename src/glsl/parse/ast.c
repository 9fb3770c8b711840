/* The grammar's actions. Each makes one node in the arena; none checks anything. */
#include "glsl/parse/ast.h"

source_place
ast_start(const struct ast_expression *expression)
{
    while (expression->left)
        expression = expression->left;
    return expression->node.place;
}

source_place
ast_end(const struct ast_expression *expression)
{
    while (expression->kind != AST_STRUCT && expression->right) {
        enum ast_expression_kind kind = expression->kind;
        bool has_list = kind == AST_CALL || kind == AST_LIST || kind == AST_PARAMETRIC;
        expression = kind == AST_CONDITIONAL ? expression->otherwise : expression->right;
        while (has_list && expression->node.next)
            expression = expression->node.next;
    }
    return expression->node.place;
}

source_place
ast_declaration_start(const struct ast_declaration *declaration)
{
    return declaration->qualifiers ? declaration->qualifiers->node.place
           : declaration->type     ? ast_start(declaration->type)
                                   : declaration->node.place;
}

struct ast_list
ast_concatenate(struct ast_list first, struct ast_list second)
{
    if (!first.first || !second.first)
        return first.first ? first : second;
    first.last->next = second.first;
    return (struct ast_list){first.first, second.last};
}

const struct ast_expression *
ast_root(const struct ast_expression *expression)
{
    while (expression->kind == AST_INDEX)
        expression = expression->left;
    return expression;
}

bool
ast_has_parentheses(const struct ast_expression *expression)
{
    while (expression->kind == AST_INDEX && !expression->is_parenthesized)
        expression = expression->left;
    return expression->is_parenthesized;
}

bool
ast_is_sequence(const struct ast_expression *expression)
{
    return expression->kind == AST_BINARY && expression->sign == TOKEN_COMMA &&
           !expression->is_parenthesized;
}

struct ast_list
ast_append(struct ast_list list, void *node)
{
    return ast_concatenate(list, (struct ast_list){node, node});
}

/* ---- Expressions */

struct ast_expression *
ast_branch(struct arena *arena, enum ast_expression_kind kind, struct token token,
           struct ast_expression *left, struct ast_expression *right)
{
    struct ast_expression *expression = arena_alloc(arena, sizeof *expression);
    *expression = (struct ast_expression){.node.place = token.place,
                                          .kind = kind,
                                          .sign = token.kind,
                                          .left = left,
                                          .right = right,
                                          .atom = token.atom};
    return expression;
}

struct ast_expression *
ast_leaf(struct arena *arena, enum ast_expression_kind kind, struct token token)
{
    return ast_branch(arena, kind, token, NULL, NULL);
}

struct ast_expression *
ast_parenthesized(struct ast_expression *expression)
{
    expression->is_parenthesized = true;
    return expression;
}

struct ast_expression *
ast_conditional(struct arena *arena, struct token token, struct ast_expression *condition,
                struct ast_expression *then, struct ast_expression *otherwise)
{
    struct ast_expression *expression = ast_branch(arena, AST_CONDITIONAL, token, condition, then);
    expression->otherwise = otherwise;
    return expression;
}

struct ast_expression *
ast_parametric(struct arena *arena, struct token keyword, struct token bracket,
               struct ast_list arguments)
{
    keyword.kind = bracket.kind;
    return ast_branch(arena, AST_PARAMETRIC, keyword, NULL, arguments.first);
}

struct ast_expression *
ast_struct(struct arena *arena, struct token token, struct atom *name, struct ast_list members)
{
    struct ast_expression *expression = ast_leaf(arena, AST_STRUCT, token);
    expression->atom = name;
    expression->members = members.first;
    return expression;
}

/* ---- Declarations */

struct ast_qualifier *
ast_keyword(struct arena *arena, struct token token)
{
    struct ast_qualifier qualifier = {.node.place = token.place, .name = token.atom};
    return arena_copy(arena, &qualifier, sizeof qualifier);
}

struct ast_qualifier *
ast_keyword_with(struct arena *arena, struct token token, struct ast_list arguments)
{
    struct ast_qualifier *qualifier = ast_keyword(arena, token);
    qualifier->value = arguments.first;
    return qualifier;
}

struct ast_qualifier *
ast_subroutine_type(struct arena *arena, struct token name)
{
    struct ast_qualifier *qualifier = ast_keyword(arena, name);
    qualifier->is_subroutine_type = true;
    return qualifier;
}

struct ast_qualifier *
ast_layout_id(struct arena *arena, struct token name, struct ast_expression *value)
{
    struct ast_qualifier *qualifier = ast_keyword(arena, name);
    qualifier->is_layout_id = true;
    qualifier->value = value;
    return qualifier;
}

struct ast_declarator *
ast_declarator(struct arena *arena, struct token name, struct ast_expression *dimensions)
{
    struct ast_declarator *declarator = arena_alloc(arena, sizeof *declarator);
    *declarator = (struct ast_declarator){
        .node.place = name.place, .name = name.atom, .dimensions = dimensions};
    return declarator;
}

struct ast_declarator *
ast_initialized(struct ast_declarator *declarator, struct ast_expression *initializer)
{
    declarator->initializer = initializer;
    return declarator;
}

struct ast_declaration *
ast_head(struct arena *arena, struct ast_list qualifiers, struct ast_expression *type)
{
    struct ast_declaration *declaration = ARENA_NEW(arena, struct ast_declaration);
    declaration->qualifiers = qualifiers.first;
    declaration->type = type;
    declaration->node.place =
        declaration->qualifiers ? declaration->qualifiers->node.place : ast_start(type);
    return declaration;
}

struct ast_declaration *
ast_declaring(struct ast_declaration *head, struct ast_list declarators)
{
    head->declarators = declarators.first;
    return head;
}

struct ast_declaration *
ast_after_comma(struct ast_declaration *head, struct ast_list declarators)
{
    head->has_comma_after_type = true;
    return ast_declaring(head, declarators);
}

/* NULL unless it is a name, with any dimensions and any initializer. */
static struct ast_declarator *
as_declarator(struct arena *arena, struct ast_expression *item)
{
    bool is_initialized = item->kind == AST_ASSIGNMENT && item->sign == TOKEN_ASSIGN;
    struct ast_expression *target = is_initialized ? item->left : item;
    const struct ast_expression *name = ast_root(target);
    if (name->kind != AST_NAME || item->is_parenthesized || ast_has_parentheses(target))
        return NULL;
    struct token token = {.place = name->node.place, .atom = name->atom};
    return ast_initialized(ast_declarator(arena, token, target == name ? NULL : target),
                           is_initialized ? item->right : NULL);
}

struct ast_declaration *
ast_sequence_as_declaration(struct arena *arena, struct ast_expression *sequence)
{
    struct ast_list declarators = {0};
    for (; ast_is_sequence(sequence); sequence = sequence->left) {
        struct ast_declarator *declarator = as_declarator(arena, sequence->right);
        if (!declarator)
            return NULL;
        declarators = ast_concatenate(ast_append((struct ast_list){0}, declarator), declarators);
    }
    return ast_after_comma(ast_head(arena, (struct ast_list){0}, sequence), declarators);
}

struct ast_declaration *
ast_parameter(struct arena *arena, struct ast_list qualifiers, struct ast_expression *type,
              struct ast_declarator *declarator)
{
    return ast_declaring(ast_head(arena, qualifiers, type), (struct ast_list){.first = declarator});
}

static struct ast_declaration *
named(struct ast_declaration *head, enum ast_declaration_kind kind, struct token name,
      struct ast_list members)
{
    head->kind = kind;
    head->node.place = name.place;
    head->name = name.atom;
    head->members = members.first;
    return head;
}

struct ast_declaration *
ast_function(struct ast_declaration *head, struct token name)
{
    return named(head, AST_FUNCTION, name, (struct ast_list){0});
}

struct ast_declaration *
ast_with_parameters(struct ast_declaration *function, struct ast_list parameters)
{
    function->members = parameters.first;
    return function;
}

struct ast_declaration *
ast_with_attributes(struct ast_declaration *function, struct ast_list attributes)
{
    attributes.last->next = function->attributes;
    function->attributes = attributes.first;
    return function;
}

struct ast_declaration *
ast_with_body(struct ast_declaration *function, struct ast_statement *body)
{
    function->body = body;
    return function;
}

struct ast_declaration *
ast_block(struct arena *arena, struct ast_list qualifiers, struct token name,
          struct ast_list members)
{
    return named(ast_head(arena, qualifiers, NULL), AST_BLOCK, name, members);
}

struct ast_declaration *
ast_precision(struct arena *arena, struct token qualifier, struct ast_expression *type)
{
    struct ast_declaration *declaration =
        ast_head(arena, (struct ast_list){.first = ast_keyword(arena, qualifier)}, type);
    declaration->kind = AST_PRECISION;
    return declaration;
}

/* ---- Statements */

struct ast_statement *
ast_statement(struct arena *arena, enum ast_statement_kind kind, struct token token,
              struct ast_expression *expression, struct ast_statement *body)
{
    struct ast_statement *statement = arena_alloc(arena, sizeof *statement);
    *statement = (struct ast_statement){.node.place = token.place,
                                        .kind = kind,
                                        .keyword = token.atom,
                                        .expression = expression,
                                        .body = body};
    return statement;
}

struct ast_statement *
ast_compound(struct arena *arena, struct token brace, struct ast_list statements, struct token end)
{
    struct ast_statement *compound =
        ast_statement(arena, AST_COMPOUND, brace, NULL, statements.first);
    compound->end = end.place;
    return compound;
}

struct ast_statement *
ast_declaration_statement(struct arena *arena, struct ast_declaration *declaration)
{
    struct ast_statement *statement = ast_statement(
        arena, AST_DECLARATION, (struct token){.place = declaration->node.place}, NULL, NULL);
    statement->declaration = declaration;
    return statement;
}

struct ast_statement *
ast_expression_statement(struct arena *arena, struct ast_expression *expression)
{
    return ast_statement(arena, AST_EXPRESSION, (struct token){.place = ast_start(expression)},
                         expression, NULL);
}

/* `bool b = x` declares b, and then tests it. */
struct ast_statement *
ast_declaring_condition(struct arena *arena, struct ast_declaration *head,
                        struct ast_declarator *declarator, struct ast_expression *initializer)
{
    head->declarators = ast_initialized(declarator, initializer);
    struct ast_statement *statement = ast_declaration_statement(arena, head);
    statement->expression = ast_leaf(
        arena, AST_NAME, (struct token){.place = declarator->node.place, .atom = declarator->name});
    return statement;
}

struct ast_statement *
ast_attributed(struct ast_statement *statement, struct ast_list attributes)
{
    attributes.last->next = statement->attributes;
    statement->attributes = attributes.first;
    return statement;
}

struct ast_statement *
ast_with_else(struct ast_statement *branch, struct ast_statement *otherwise)
{
    branch->otherwise = otherwise;
    return branch;
}

struct ast_statement *
ast_loop(struct ast_statement *loop, struct ast_statement *start, struct ast_statement *condition)
{
    loop->start = start;
    loop->condition = condition;
    return loop;
}
