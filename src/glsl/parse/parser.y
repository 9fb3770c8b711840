/*
 * The grammar. It builds a syntax tree for one top-level declaration, which the checker then turns
 * into IR. A type that starts a statement is parsed as a postfix expression, so the lexer need not
 * know which names are types; the checker sorts that out.
 *
 * After a syntax error, Bison takes symbols off its stack until `error` fits. Their destructors hand
 * them to recovery.c, which makes one broken statement of them, and skips the rest of its tokens.
 */

%require "3.6"
%define api.pure full
%define api.prefix {glsl_yy}
%define api.token.prefix {GRAMMAR_}
%define api.token.raw
%define api.value.type union
%define parse.error custom
%expect 0
%param {struct parser *parser}

%code requires {
#include "glsl/parse/ast.h"
struct parser;
}

%code {
#include "glsl/parse/lexer.h"

#define X(id, spelling) _Static_assert((int)GRAMMAR_##id == TOKEN_##id, "as in tokens.def");
TOKENS(X)
#undef X

#define YYMALLOC(size) arena_alloc(parser->arena, size)
#define YYFREE(memory) ((void)0)
/* A ladder of `else if` takes six entries an arm. */
#define YYMAXDEPTH (1 << 20)

#define A parser->syntax
#define NO_LIST ((struct ast_list){0})
#define glsl_yylex(value, parser) lexer_next(parser, &(value)->GRAMMAR_NAME, &(value)->GRAMMAR_EXPRESSION)
#define glsl_yyerror(parser, message) ((void)yynerrs, lexer_report_depth(parser))
/* The token that gave the error is recovery.c's to skip or to give again. */
#define RESUME() do { yyclearin; yyerrok; } while (0)
}

%token END 0 "the end of the file"
%token <struct token>
    LEFT_PAREN "("  RIGHT_PAREN ")"  LEFT_BRACKET "["  RIGHT_BRACKET "]"  LEFT_BRACE "{"
    RIGHT_BRACE "}"  DOT "."  COMMA ","  COLON ":"  SEMICOLON ";"  QUESTION "?"  BANG "!"
    TILDE "~"  PLUS "+"  MINUS "-"  STAR "*"  SLASH "/"  PERCENT "%"  LESS "<"  GREATER ">"
    AMPERSAND "&"  BAR "|"  CARET "^"  SHIFT_LEFT "<<"  SHIFT_RIGHT ">>"  LESS_EQUAL "<="
    GREATER_EQUAL ">="  EQUAL "=="  NOT_EQUAL "!="  AND "&&"  OR "||"  XOR "^^"
    INCREMENT "++"  DECREMENT "--"  ASSIGN "="  PLUS_ASSIGN "+="  MINUS_ASSIGN "-="
    STAR_ASSIGN "*="  SLASH_ASSIGN "/="  PERCENT_ASSIGN "%="  LEFT_ASSIGN "<<="
    RIGHT_ASSIGN ">>="  AMPERSAND_ASSIGN "&="  BAR_ASSIGN "|="  CARET_ASSIGN "^="
    NAME "a name"  TYPE "a type"  NUMBER "a number"  BOOLEAN "true or false" STRING "a string"
    QUALIFIER "a qualifier"  LAYOUT "layout"  SUBROUTINE "subroutine" NONUNIFORM "nonuniformEXT"  PRECISION "precision"  STRUCT "struct"
    IF "if"  ELSE "else"  SWITCH "switch"  CASE "case"  DEFAULT "default"
    FOR "for"  WHILE "while"  DO "do"  RETURN "return"
    BARE "a keyword that is a whole statement"
    PARAMETRIC "a type with arguments"  SPIRV "a qualifier with arguments"  SPIRV_ID "spirv_id"
    END_OF_CAST "the parenthesis after the type of a cast"
/* What shortcut.c has parsed, to the tree that these rules would give. */
%token <struct ast_expression *> EXPRESSION "a plain expression"

/* These never get past the preprocessor. */
%token HASH PASTE NEWLINE STRAY OPEN_COMMENT PARAMETER

%type <struct token> assignment_operator prefix_operator
%type <struct ast_expression *> expression assignment postfix other_postfix initializer
%type <struct ast_expression *> type cast_type struct_type dimensions optional_expression
%type <struct ast_declaration *> declaration head function prototype attributed parameter member
%type <struct ast_declaration *> block nameless_block default_precision
%type <struct ast_declarator *> declarator initialized optional_declarator
%type <struct ast_qualifier *> layout_id attribute
%type <struct ast_statement *> statement simple_statement compound condition optional_condition
%type <struct ast_list> arguments initializers declarators initialized_list members
%type <struct ast_list> parameters qualifiers qualifier layout_ids subroutine_types statements
%type <struct ast_expression *> parametric_type type_argument spirv_argument
%type <struct ast_list> type_arguments spirv_arguments
%type <struct ast_list> attributes
%type <struct ast_statement *> broken broken_statement broken_external

%destructor { salvage_expressions(parser, $$); }
    expression optional_expression assignment initializer postfix other_postfix
%destructor { salvage_expressions(parser, $$.first); } arguments initializers
%destructor { salvage_statement(parser, $$); } simple_statement condition optional_condition
%destructor { salvage_declarator(parser, $$); } declarator
%destructor { salvage_declarators(parser, $$); } initialized_list
%destructor { salvage_declarators(parser, ast_append(NO_LIST, $$)); } optional_declarator
%destructor { salvage_head(parser, $$); } head block default_precision
%destructor { salvage_head(parser, ast_head(A, NO_LIST, $$)); } struct_type
%destructor { parser->wreck.parameters = $$; } parameters
%destructor { salvage_function(parser, $$, false); } function
%destructor { salvage_function(parser, $$, true); } prototype attributed
%destructor { parser->wreck.is_in_for = true; } "for"

%precedence NO_ELSE
%precedence "else"
%right "?" "=" "+=" "-=" "*=" "/=" "%=" "<<=" ">>=" "&=" "|=" "^="
%left "||"
%left "^^"
%left "&&"
%left "|"
%left "^"
%left "&"
%left "==" "!="
%left "<" ">" "<=" ">="
%left "<<" ">>"
%left "+" "-"
%left "*" "/" "%"
%precedence PREFIX

%%

unit
    : %empty
    | unit external
    ;

external
    : declaration               { lexer_hand_over(parser, $1); }
    | prototype compound        { lexer_hand_over(parser, ast_with_body($1, $2)); }
    | attributed ";"            { lexer_hand_over(parser, $1); }
    | attributed compound       { lexer_hand_over(parser, ast_with_body($1, $2)); }
    | postfix ";"               { lexer_hand_over(parser, ast_head(A, NO_LIST, $1)); }
    | postfix "," initialized_list ";"
          { lexer_hand_over(parser, ast_after_comma(ast_head(A, NO_LIST, $1), $3)); }
    | ";"
    | broken_external ";"       { lexer_hand_over(parser, recover_external(parser, $1, NULL)); }
    | broken_external compound  { lexer_hand_over(parser, recover_external(parser, $1, $2)); }
    ;

/* The next token is then a ";", or the "{" of a body. */
broken_external: error  { $$ = recover(parser, true); RESUME(); };
broken: error           { $$ = recover(parser, false); RESUME(); };

/* ---- Expressions */

postfix
    : NAME                                { $$ = ast_leaf(A, AST_NAME, $1); }
    | TYPE                                { $$ = ast_leaf(A, AST_TYPE, $1); }
    | NUMBER                              { $$ = ast_leaf(A, AST_NUMBER, $1); }
    | other_postfix
    ;

other_postfix
    : BOOLEAN                             { $$ = ast_leaf(A, AST_BOOLEAN, $1); }
    | STRING                              { $$ = ast_leaf(A, AST_STRING, $1); }
    | parametric_type
    | "nonuniformEXT" "(" assignment ")"  { $$ = ast_branch(A, AST_NONUNIFORM, $1, NULL, $3); }
    | "(" expression ")"                  { $$ = ast_parenthesized($2); }
    | postfix "[" optional_expression "]" { $$ = ast_branch(A, AST_INDEX, $2, $1, $3); }
    | postfix "(" ")"                     { $$ = ast_branch(A, AST_CALL, $2, $1, NULL); }
    | postfix "(" arguments ")"           { $$ = ast_branch(A, AST_CALL, $2, $1, $3.first); }
    | postfix "." NAME                    { $$ = ast_branch(A, AST_FIELD, $3, $1, NULL); }
    | postfix "++"                        { $$ = ast_branch(A, AST_POSTFIX, $2, $1, NULL); }
    | postfix "--"                        { $$ = ast_branch(A, AST_POSTFIX, $2, $1, NULL); }
    ;

arguments
    : assignment                { $$ = ast_append(NO_LIST, $1); }
    | arguments "," assignment  { $$ = ast_append($1, $3); }
    ;

cast_type
    : NAME  { $$ = ast_leaf(A, AST_NAME, $1); }
    | TYPE  { $$ = ast_leaf(A, AST_TYPE, $1); }
    ;

prefix_operator: "++" | "--" | "+" | "-" | "!" | "~";

assignment_operator: "+=" | "-=" | "*=" | "/=" | "%=" | "<<=" | ">>=" | "&=" | "|=" | "^=";

/*
 * One rule for all levels of precedence spares each operand a dozen reductions. That it spells out
 * `postfix` spares most of them another.
 */
assignment
    : NAME   { $$ = ast_leaf(A, AST_NAME, $1); }
    | TYPE   { $$ = ast_leaf(A, AST_TYPE, $1); }
    | NUMBER { $$ = ast_leaf(A, AST_NUMBER, $1); }
    | EXPRESSION
    | other_postfix
    | prefix_operator assignment %prec PREFIX { $$ = ast_branch(A, AST_PREFIX, $1, NULL, $2); }
    | "(" cast_type END_OF_CAST assignment %prec PREFIX { $$ = ast_branch(A, AST_CAST, $1, $2, $4); }
    | assignment "*"  assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment "/"  assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment "%"  assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment "+"  assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment "-"  assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment "<<" assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment ">>" assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment "<"  assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment ">"  assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment "<=" assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment ">=" assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment "==" assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment "!=" assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment "&"  assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment "^"  assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment "|"  assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment "&&" assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment "^^" assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment "||" assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    | assignment "="  assignment { $$ = ast_branch(A, AST_ASSIGNMENT, $2, $1, $3); }
    | assignment "?" expression ":" assignment %prec "?"
        { $$ = ast_conditional(A, $2, $1, $3, $5); }
    | assignment assignment_operator assignment %prec "="
        { $$ = ast_branch(A, AST_ASSIGNMENT, $2, $1, $3); }
    ;

expression
    : assignment
    | expression "," assignment { $$ = ast_branch(A, AST_BINARY, $2, $1, $3); }
    ;

optional_expression
    : %empty                    { $$ = NULL; }
    | expression
    ;

initializer
    : assignment
    | "{" "}" { $$ = ast_branch(A, AST_LIST, $1, NULL, NULL); }
    | "{" initializers "}"      { $$ = ast_branch(A, AST_LIST, $1, NULL, $2.first); }
    | "{" initializers "," "}"  { $$ = ast_branch(A, AST_LIST, $1, NULL, $2.first); }
    ;

initializers
    : initializer                   { $$ = ast_append(NO_LIST, $1); }
    | initializers "," initializer  { $$ = ast_append($1, $3); }
    ;

/* ---- Types and qualifiers */

type
    : NAME                              { $$ = ast_leaf(A, AST_NAME, $1); }
    | TYPE                              { $$ = ast_leaf(A, AST_TYPE, $1); }
    | parametric_type
    | "struct" NAME "{" members "}"     { $$ = ast_struct(A, $2, $2.atom, $4); }
    | "struct" "{" members "}"          { $$ = ast_struct(A, $1, NULL, $3); }
    | type "[" optional_expression "]"  { $$ = ast_branch(A, AST_INDEX, $2, $1, $3); }
    ;

parametric_type
    : PARAMETRIC "<" type_arguments ">"   { $$ = ast_parametric(A, $1, $2, $3); }
    | PARAMETRIC "(" spirv_arguments ")"  { $$ = ast_parametric(A, $1, $2, $3); }
    ;

type_arguments
    : type_argument                     { $$ = ast_append(NO_LIST, $1); }
    | type_arguments "," type_argument  { $$ = ast_append($1, $3); }
    ;

/* With no binary operator outside parentheses, a ">" can only be the end. */
type_argument
    : postfix
    | prefix_operator type_argument  { $$ = ast_branch(A, AST_PREFIX, $1, NULL, $2); }
    ;

spirv_arguments
    : spirv_argument                      { $$ = ast_append(NO_LIST, $1); }
    | spirv_arguments "," spirv_argument  { $$ = ast_append($1, $3); }
    ;

/* One with a name, as in `id = 5`, parses as an assignment. */
spirv_argument
    : assignment
    | "spirv_id" assignment  { $$ = ast_branch(A, AST_SPIRV_ID, $1, NULL, $2); }
    | assignment "=" "[" arguments "]"
        { $$ = ast_branch(A, AST_ASSIGNMENT, $2, $1, ast_branch(A, AST_LIST, $3, NULL, $4.first)); }
    ;

/* The types that no expression starts like. */
struct_type
    : "struct" NAME "{" members "}"            { $$ = ast_struct(A, $2, $2.atom, $4); }
    | "struct" "{" members "}"                 { $$ = ast_struct(A, $1, NULL, $3); }
    | struct_type "[" optional_expression "]"  { $$ = ast_branch(A, AST_INDEX, $2, $1, $3); }
    ;

dimensions
    : "[" optional_expression "]"             { $$ = ast_branch(A, AST_INDEX, $1, NULL, $2); }
    | dimensions "[" optional_expression "]"  { $$ = ast_branch(A, AST_INDEX, $2, $1, $3); }
    ;

members
    : member          { $$ = ast_append(NO_LIST, $1); }
    | members member  { $$ = ast_append($1, $2); }
    ;

member
    : type declarators ";"             { $$ = ast_declaring(ast_head(A, NO_LIST, $1), $2); }
    | qualifiers type declarators ";"  { $$ = ast_declaring(ast_head(A, $1, $2), $3); }
    | nameless_block declarators ";"   { $$ = ast_declaring($1, $2); }
    | broken ";"                       { $$ = NULL; }
    | broken compound                  { $$ = NULL; recover_member(parser, $1); }
    ;

/* A "}" must end its rule. Or else an error after it would lead back among the members, for ever. */
nameless_block: qualifiers "{" members "}"  { $$ = ast_head(A, $1, ast_struct(A, $2, NULL, $3)); };

qualifiers
    : qualifier
    | qualifiers qualifier  { $$ = ast_concatenate($1, $2); }
    ;

qualifier
    : QUALIFIER                    { $$ = ast_append(NO_LIST, ast_keyword(A, $1)); }
    | "nonuniformEXT" { $$ = ast_append(NO_LIST, ast_keyword(A, $1)); }
    | "layout" "(" layout_ids ")"  { $$ = ast_concatenate(ast_append(NO_LIST, ast_keyword(A, $1)), $3); }
    | SPIRV "(" spirv_arguments ")"  { $$ = ast_append(NO_LIST, ast_keyword_with(A, $1, $3)); }
    | "subroutine"                 { $$ = ast_append(NO_LIST, ast_keyword(A, $1)); }
    | "subroutine" "(" subroutine_types ")"
        { $$ = ast_concatenate(ast_append(NO_LIST, ast_keyword(A, $1)), $3); }
    ;

subroutine_types
    : NAME                       { $$ = ast_append(NO_LIST, ast_subroutine_type(A, $1)); }
    | subroutine_types "," NAME  { $$ = ast_append($1, ast_subroutine_type(A, $3)); }
    ;

layout_ids
    : layout_id                 { $$ = ast_append(NO_LIST, $1); }
    | layout_ids "," layout_id  { $$ = ast_append($1, $3); }
    ;

layout_id
    : NAME                 { $$ = ast_layout_id(A, $1, NULL); }
    | NAME "=" assignment  { $$ = ast_layout_id(A, $1, $3); }
    | QUALIFIER            { $$ = ast_layout_id(A, $1, NULL); }
    ;

/* ---- Declarations */

declarator
    : NAME             { $$ = ast_declarator(A, $1, NULL); }
    | NAME dimensions  { $$ = ast_declarator(A, $1, $2); }
    ;

optional_declarator
    : %empty { $$ = NULL; }
    | declarator
    ;

declarators
    : declarator                  { $$ = ast_append(NO_LIST, $1); }
    | declarators "," declarator  { $$ = ast_append($1, $3); }
    ;

initialized
    : declarator
    | declarator "=" initializer  { $$ = ast_initialized($1, $3); }
    ;

initialized_list
    : initialized                       { $$ = ast_append(NO_LIST, $1); }
    | initialized_list "," initialized  { $$ = ast_append($1, $3); }
    ;

/* With `postfix` here, a name after any operand would seem to start a declaration, in messages. */
head
    : NAME             { $$ = ast_head(A, NO_LIST, ast_leaf(A, AST_NAME, $1)); }
    | TYPE             { $$ = ast_head(A, NO_LIST, ast_leaf(A, AST_TYPE, $1)); }
    | other_postfix    { $$ = ast_head(A, NO_LIST, $1); }
    | struct_type      { $$ = ast_head(A, NO_LIST, $1); }
    | qualifiers type  { $$ = ast_head(A, $1, $2); }
    ;

parameter
    : type optional_declarator             { $$ = ast_parameter(A, NO_LIST, $1, $2); }
    | qualifiers type optional_declarator  { $$ = ast_parameter(A, $1, $2, $3); }
    ;

parameters
    : parameter                 { $$ = ast_append(NO_LIST, $1); }
    | parameters "," parameter  { $$ = ast_append($1, $3); }
      /* Two habits from C++. The function is still declared, so that its calls are checked. */
    | parameters "=" assignment   { lexer_refuse(parser, $2, "default arguments"); $$ = $1; (void)$3; }
    | parameters "," "." "." "."  { lexer_refuse(parser, $3, "variadic functions"); $$ = $1; }
    ;

function: head NAME "("  { $$ = ast_function($1, $2); };

prototype
    : function ")"             { $$ = $1; }
    | function parameters ")"  { $$ = ast_with_parameters($1, $2); }
    | prototype "[" "[" attributes "]" "]"  { $$ = ast_with_attributes($1, $4); }
    ;

attributed: "[" "[" attributes "]" "]" prototype  { $$ = ast_with_attributes($6, $3); };

declaration
    : head initialized_list ";"       { $$ = ast_declaring($1, $2); }
    | prototype ";"
    | struct_type ";"                 { $$ = ast_head(A, NO_LIST, $1); }
    | qualifiers type ";"             { $$ = ast_head(A, $1, $2); }
    | qualifiers ";"                  { $$ = ast_head(A, $1, NULL); }
    | struct_type "," initialized_list ";"
          { $$ = ast_after_comma(ast_head(A, NO_LIST, $1), $3); }
    | qualifiers type "," initialized_list ";"
          { $$ = ast_after_comma(ast_head(A, $1, $2), $4); }
    | default_precision ";"
    | block optional_declarator ";"   { $$ = ast_declaring($1, ast_append(NO_LIST, $2)); }
    ;

default_precision: "precision" QUALIFIER type  { $$ = ast_precision(A, $2, $3); };

block: qualifiers NAME "{" members "}"  { $$ = ast_block(A, $1, $2, $4); };

/* ---- Statements */

compound: "{" statements "}"  { $$ = ast_compound(A, $1, $2, $3); };

statements
    : %empty                { $$ = NO_LIST; }
    | statements statement  { $$ = ast_append($1, $2); }
    ;

simple_statement
    : ";"             { $$ = ast_statement(A, AST_EXPRESSION, $1, NULL, NULL); }
    | expression ";"  { $$ = ast_expression_statement(A, $1); }
    | declaration     { $$ = ast_declaration_statement(A, $1); }
    ;

condition
    : expression                       { $$ = ast_expression_statement(A, $1); }
    | head declarator "=" initializer  { $$ = ast_declaring_condition(A, $1, $2, $4); }
    ;

optional_condition
    : %empty { $$ = NULL; }
    | condition
    ;

attributes
    : attribute { $$ = ast_append(NO_LIST, $1); }
    | attributes "," attribute { $$ = ast_append($1, $3); }
    ;

attribute
    : NAME { $$ = ast_layout_id(A, $1, NULL); }
    | NAME "(" assignment ")" { $$ = ast_layout_id(A, $1, $3); }
    ;

statement
    : simple_statement
    | compound
    | "[" "[" attributes "]" "]" statement { $$ = ast_attributed($6, $3); }
    | "if" "(" expression ")" statement %prec NO_ELSE
        { $$ = ast_statement(A, AST_IF, $1, $3, $5); }
    | "if" "(" expression ")" statement "else" statement
        { $$ = ast_with_else(ast_statement(A, AST_IF, $1, $3, $5), $7); }
    | "for" "(" simple_statement optional_condition ";" optional_expression ")" statement
        { $$ = ast_loop(ast_statement(A, AST_FOR, $1, $6, $8), $3, $4); }
    | "while" "(" condition ")" statement
        { $$ = ast_loop(ast_statement(A, AST_FOR, $1, NULL, $5), NULL, $3); }
    | "do" statement "while" "(" expression ")" ";"
        { $$ = ast_statement(A, AST_DO, $1, $5, $2); }
    | "switch" "(" expression ")" compound  { $$ = ast_statement(A, AST_SWITCH, $1, $3, $5); }
    | "case" expression ":"                 { $$ = ast_statement(A, AST_CASE, $1, $2, NULL); }
    | "default" ":"                         { $$ = ast_statement(A, AST_CASE, $1, NULL, NULL); }
    | "return" optional_expression ";"      { $$ = ast_statement(A, AST_RETURN, $1, $2, NULL); }
    | BARE ";"                              { $$ = ast_statement(A, AST_BARE, $1, NULL, NULL); }
    | broken_statement
      /* Or else the error would take the place of the body, and `while` would be missed again. */
    | "do" statement broken_statement       { $$ = recover_do(parser, $1, $2, $3); }
    ;

broken_statement
    : broken ";"       { $$ = $1; }
    | broken compound  { $$ = recover_body($1, $2); }
    ;

%%

static int
yyreport_syntax_error(const yypcontext_t *context, struct parser *parser)
{
    yysymbol_kind_t symbols[YYNTOKENS];
    bool is_expected[YYNTOKENS] = {false};
    int count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);
    for (int i = 0; i < count; i++)
        is_expected[symbols[i]] = true;
    lexer_report_syntax_error(parser, is_expected);
    return 0;
}

bool
parse_shader(struct parser *parser)
{
    parser->held = arena_alloc(parser->arena, LEXER_MOST_HELD * sizeof *parser->held);
    return glsl_yyparse(parser) == 0 && !parser->last_syntax_error;
}
