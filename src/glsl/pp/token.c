/* The spellings of tokens.def. */
#include "glsl/pp/token.h"

const char *
token_kind_spelling(unsigned kind)
{
#define X(id, spelling) [TOKEN_##id] = TERMINATED(spelling),
    static const char spellings[][4] = {TOKENS(X)};
#undef X
    return kind < COUNT_OF(spellings) && spellings[kind][0] ? spellings[kind] : NULL;
}
