#include "glsl/check/scope.h"
