#include "glsl/token.h"

#include "glsl/parser.h"

const char *
token_kind_spelling(unsigned kind)
{
    static const char spellings[][4] = {
        [TOKEN_LEFT_PAREN] = "(",
        [TOKEN_RIGHT_PAREN] = ")",
        [TOKEN_LEFT_BRACKET] = "[",
        [TOKEN_RIGHT_BRACKET] = "]",
        [TOKEN_LEFT_BRACE] = "{",
        [TOKEN_RIGHT_BRACE] = "}",
        [TOKEN_DOT] = ".",
        [TOKEN_COMMA] = ",",
        [TOKEN_COLON] = ":",
        [TOKEN_SEMICOLON] = ";",
        [TOKEN_QUESTION] = "?",
        [TOKEN_BANG] = "!",
        [TOKEN_TILDE] = "~",
        [TOKEN_PLUS] = "+",
        [TOKEN_MINUS] = "-",
        [TOKEN_STAR] = "*",
        [TOKEN_SLASH] = "/",
        [TOKEN_PERCENT] = "%",
        [TOKEN_LESS] = "<",
        [TOKEN_GREATER] = ">",
        [TOKEN_AMPERSAND] = "&",
        [TOKEN_BAR] = "|",
        [TOKEN_CARET] = "^",
        [TOKEN_SHIFT_LEFT] = "<<",
        [TOKEN_SHIFT_RIGHT] = ">>",
        [TOKEN_LESS_EQUAL] = "<=",
        [TOKEN_GREATER_EQUAL] = ">=",
        [TOKEN_EQUAL] = "==",
        [TOKEN_NOT_EQUAL] = "!=",
        [TOKEN_AND] = "&&",
        [TOKEN_OR] = "||",
        [TOKEN_XOR] = "^^",
        [TOKEN_INCREMENT] = "++",
        [TOKEN_DECREMENT] = "--",
        [TOKEN_ASSIGN] = "=",
        [TOKEN_PLUS_ASSIGN] = "+=",
        [TOKEN_MINUS_ASSIGN] = "-=",
        [TOKEN_STAR_ASSIGN] = "*=",
        [TOKEN_SLASH_ASSIGN] = "/=",
        [TOKEN_PERCENT_ASSIGN] = "%=",
        [TOKEN_LEFT_ASSIGN] = "<<=",
        [TOKEN_RIGHT_ASSIGN] = ">>=",
        [TOKEN_AMPERSAND_ASSIGN] = "&=",
        [TOKEN_BAR_ASSIGN] = "|=",
        [TOKEN_CARET_ASSIGN] = "^=",
        [TOKEN_HASH] = "#",
        [TOKEN_PASTE] = "##",
    };
    return kind < COUNT_OF(spellings) && spellings[kind][0] ? spellings[kind] : NULL;
}
