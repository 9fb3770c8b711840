/* GL_EXT_abort: the message, and what no longer runs. */
#include "support/rows.h"

#define ABORT \
    ENABLE(EXT_abort) "layout(binding = 0) buffer B { int i; vec3 v; double d; mat2 m; };\n"

/* clang-format off */
ROWS(the_message_is_its_text_and_then_its_values, 1,
     /* "abcd" is 0x64636261, and its end takes a word more. */
     ROW(COMP, ABORT, "SPV_KHR_abort|SPV_KHR_constant_data|UTFEncodedKHR|ArrayStride 1|1684234849 0|2 Offset 24|3 Offset 32|4 MatrixStride 8|OpSelect %uint",
         void main() { abortEXT("abcd", v, d, i > 0, m); }),
     ROW(FRAG, ABORT, "OpAbortKHR|!OpStore|!OpReturn", void main() { abortEXT(); i = 1; }),
     ROW(COMP, ABORT, "OpAbortKHR|OpStore", void stop() { if (i > 9) abortEXT("%d", i); } void main() { for (; i < 20; stop()) i++; }))

RULES(arguments, "error",
      {COMP, "450\n" ABORT, "void main() { abortEXT($i); }", "abortEXT() needs a string"},
      {COMP, "450\n" ABORT, "void main() { abortEXT(\"\", $bool[](true)); }", "cannot be in the message"})
/* clang-format on */

RUN_NEWER_TESTS(WITH(the_message_is_its_text_and_then_its_values), WITH(arguments))
