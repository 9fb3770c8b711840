/*
 * SPIR-V to and from assembly, and its validation, for the commands and libshaderc. SPIRV-Tools is
 * megabytes of C++, which would slow every start, and bring a second C++ library into a host. So
 * its own programs are run instead.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct tool_output {
    bool has_succeeded;
    char *bytes; /* to be freed, with a NUL after them. If it failed, they say why. NULL: out of
                    memory */
    size_t size;
};

struct tool_output tools_disassemble(const void *code, size_t size);
/* `version` is that of SPIR-V, from 10 to 16. */
struct tool_output tools_assemble(const char *text, size_t size, unsigned version);
/* `environment` is such as "vulkan1.2". */
struct tool_output tools_validate(const void *code, size_t size, const char *environment);
