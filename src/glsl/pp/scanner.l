/* Text to preprocessing tokens. Continued lines were joined before it gets here. */

%top{
#include "glsl/pp/scanner.h"
}

%option reentrant prefix="glsl_yy" extra-type="struct scanner *"
%option 8bit never-interactive nodefault nounistd warn
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree
%option noyyget_in noyyset_in noyyget_out noyyset_out noyyget_debug noyyset_debug
%option noyyget_lineno noyyset_lineno noyyget_column noyyset_column noyy_scan_string noyy_scan_bytes

%{
#define YY_DECL static int scan(struct token *token, struct scanner *scanner, yyscan_t yyscanner)

/* The text is all in memory, so Flex can only fail for want of that. It must not print or exit. */
#define YY_INPUT(buffer, result, size) ((result) = 0)
#undef stdin
#undef stdout
#define stdin NULL
#define stdout NULL
#undef fprintf
#define fprintf(...) ((void)msg)
#define exit(status) arena_out_of_memory(yyextra->atoms->arena)

#define PLACE (scanner->start + (source_place)(yytext - scanner->text))
#define RETURN_WITH(token_kind, spelling)                                                          \
    do {                                                                                           \
        *token = (struct token){TOKEN_##token_kind, scanner->flags, PLACE, spelling};              \
        scanner->flags = 0;                                                                        \
        return 0;                                                                                  \
    } while (0)
#define RETURN(kind) RETURN_WITH(kind, NULL)
#define RETURN_SPELT(kind) RETURN_WITH(kind, atom_intern(scanner->atoms, yytext, (size_t)yyleng))
%}

%s HEADER

SPACE     [ \t\v\f]
LETTER    [A-Za-z_]
DIGIT     [0-9]
WORD      [A-Za-z_0-9]*
EXPONENT  [eE][+-]?{DIGIT}+

%%

{SPACE}+ |
"//"[^\r\n]* |
"/*"([^*]|"*"+[^*/])*"*"+"/" scanner->flags |= TOKEN_AFTER_SPACE;

"/*"([^*]|"*"+[^*/])*"*"*    RETURN(OPEN_COMMENT);

(\r\n?|\n){SPACE}* {
    if (scanner->is_in_directive)
        RETURN(NEWLINE);
    scanner->flags = TOKEN_STARTS_LINE | TOKEN_AFTER_SPACE;
}

{LETTER}{WORD}               RETURN_SPELT(NAME);

    /* The lexer looks at the suffix, so that a skipped group may hold any. */
({DIGIT}+("."{DIGIT}*)?|"."{DIGIT}+){EXPONENT}?{WORD} RETURN_SPELT(NUMBER);

    /* The second form is for the names of files, in which a backslash escapes nothing. */
\"([^"\\\r\n]|\\[^\r\n])*\" |
\"[^"\r\n]*\" |
<HEADER>"<"[^>\r\n]*">"      RETURN_SPELT(STRING);

"("                          RETURN(LEFT_PAREN);
")"                          RETURN(RIGHT_PAREN);
"["                          RETURN(LEFT_BRACKET);
"]"                          RETURN(RIGHT_BRACKET);
"{"                          RETURN(LEFT_BRACE);
"}"                          RETURN(RIGHT_BRACE);
"."                          RETURN(DOT);
","                          RETURN(COMMA);
":"                          RETURN(COLON);
";"                          RETURN(SEMICOLON);
"?"                          RETURN(QUESTION);
"!"                          RETURN(BANG);
"~"                          RETURN(TILDE);
"+"                          RETURN(PLUS);
"-"                          RETURN(MINUS);
"*"                          RETURN(STAR);
"/"                          RETURN(SLASH);
"%"                          RETURN(PERCENT);
"<"                          RETURN(LESS);
">"                          RETURN(GREATER);
"&"                          RETURN(AMPERSAND);
"|"                          RETURN(BAR);
"^"                          RETURN(CARET);
"<<"                         RETURN(SHIFT_LEFT);
">>"                         RETURN(SHIFT_RIGHT);
"<="                         RETURN(LESS_EQUAL);
">="                         RETURN(GREATER_EQUAL);
"=="                         RETURN(EQUAL);
"!="                         RETURN(NOT_EQUAL);
"&&"                         RETURN(AND);
"||"                         RETURN(OR);
"^^"                         RETURN(XOR);
"++"                         RETURN(INCREMENT);
"--"                         RETURN(DECREMENT);
"="                          RETURN(ASSIGN);
"+="                         RETURN(PLUS_ASSIGN);
"-="                         RETURN(MINUS_ASSIGN);
"*="                         RETURN(STAR_ASSIGN);
"/="                         RETURN(SLASH_ASSIGN);
"%="                         RETURN(PERCENT_ASSIGN);
"<<="                        RETURN(LEFT_ASSIGN);
">>="                        RETURN(RIGHT_ASSIGN);
"&="                         RETURN(AMPERSAND_ASSIGN);
"|="                         RETURN(BAR_ASSIGN);
"^="                         RETURN(CARET_ASSIGN);
"#"                          RETURN(HASH);
"##"                         RETURN(PASTE);

[\xc2-\xf4][\x80-\xbf]{1,3} |
.                            RETURN_SPELT(STRAY);

<<EOF>>                      return 0;

%%

void *
glsl_yyalloc(yy_size_t size, yyscan_t yyscanner)
{
    return arena_alloc(glsl_yyget_extra(yyscanner)->atoms->arena, size);
}

/* Only the stack of buffers grows, and it never holds more than one. */
void *
glsl_yyrealloc(void *memory, yy_size_t size, yyscan_t yyscanner)
{
    return memcpy(glsl_yyalloc(size, yyscanner), memory, sizeof(YY_BUFFER_STATE));
}

void
glsl_yyfree(void *memory UNUSED, yyscan_t yyscanner UNUSED)
{
}

void
scanner_open(struct scanner *scanner, struct atom_table *atoms, char *text, size_t size,
             source_place start)
{
    atom_table_start(atoms);
    scanner->atoms = atoms;
    scanner->text = scanner->at = text;
    scanner->size = (uint32_t)size;
    scanner->start = start;
    scanner->flags = TOKEN_STARTS_LINE;
    scanner->is_in_directive = false;
    scanner->next = scanner->end = scanner->ahead;
    if (!scanner->flex)
        glsl_yylex_init_extra(scanner, &scanner->flex);
    /* Or else Flex would write to the old text, which may be gone, as it switches away. */
    glsl_yypop_buffer_state(scanner->flex);
    glsl_yy_scan_buffer(text, size + 2, scanner->flex);
}

void
scanner_scan_header(struct scanner *scanner)
{
    struct yyguts_t *yyg = scanner->flex;
    BEGIN(HEADER);
    scanner_match(scanner, scanner->ahead);
    BEGIN(INITIAL);
    scanner->next = scanner->ahead;
    scanner->end = scanner->ahead + 1;
}

/* Flex keeps a NUL where it stopped, and the byte from there aside. Nobody else is to see that. */
void
scanner_match(struct scanner *scanner, struct token *token)
{
    struct yyguts_t *yyg = scanner->flex;
    char *end = scanner->text + scanner->size;
    *token = (struct token){TOKEN_END, 0, scanner->start + scanner->size, NULL};
    if (scanner->at == end)
        return;
    yyg->yy_c_buf_p = YY_CURRENT_BUFFER->yy_buf_pos = scanner->at;
    yyg->yy_hold_char = *scanner->at;
    scan(token, scanner, scanner->flex);
    scanner->at = token->kind == TOKEN_END ? end : yyg->yy_c_buf_p;
    if (scanner->at < end)
        *scanner->at = yyg->yy_hold_char;
}
