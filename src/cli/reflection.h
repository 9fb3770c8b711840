#pragma once

#include "common.h"

void format_reflection(const glir_result *result, glir_target target, struct buffer *out);
