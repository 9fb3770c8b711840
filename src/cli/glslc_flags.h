#pragma once

#include "flags.h"

extern const struct flag glslc_flags[];
