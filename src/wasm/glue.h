/* What crosses the module's border, apart from the public API. */
#pragma once

#include <glir/glir.h>

/* Is in instance.js. The linker makes an import of it, since no object defines it. */
glir_include_callback host_include;

/* Has host_include() answer the context's #include directives. */
void glue_use_includes(glir_context *context);
/* To be freed. */
char *glue_reflection(const glir_result *result, glir_target target);
