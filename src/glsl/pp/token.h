/* Tokens, as they go from the scanner through the preprocessor to the parser. */
#pragma once

#include "glsl/pp/tokens.def"
#include "util/atom.h"
#include "util/source.h"

/* clang-format off */
#define X(id, spelling) TOKEN_##id,
enum token_kind { TOKEN_END, TOKEN_LAST_OF_BISON = 2, TOKENS(X) };
#undef X
/* clang-format on */

enum token_flag {
    TOKEN_AFTER_SPACE = BIT(0),
    TOKEN_STARTS_LINE = BIT(1),
    TOKEN_FROM_MACRO = BIT(2),
    TOKEN_NEVER_EXPANDS = BIT(3), /* it named a macro from within that macro */
    TOKEN_IS_RETRIED = BIT(4),    /* after it gave a syntax error */
};

struct token {
    uint8_t kind;
    uint8_t flags;
    source_place place;
    struct atom *atom; /* the spelling of a name, a number, a string or a stray character */
};

/* How a token of this kind is always spelt, or NULL. */
const char *token_kind_spelling(unsigned kind);

static inline const char *
token_spelling(const struct token *token)
{
    return token->atom ? token->atom->text : token_kind_spelling(token->kind);
}
