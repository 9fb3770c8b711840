/* What crosses the module's border, apart from the public API. */
#pragma once

#include <glir/glir.h>

#ifdef __wasm__
#define IMPORTED(name) __attribute__((import_module("env"), import_name(name)))
#else
#define IMPORTED(name)
#endif

/* Is in instance.js. */
IMPORTED("host_include") glir_include_callback host_include;

/* Has host_include() answer the context's #include directives. */
void glue_use_includes(glir_context *context);
/* To be freed. */
char *glue_reflection(const glir_result *result, glir_target target);
