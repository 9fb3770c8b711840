/*
 * To load libm is a tenth of a short run, and only a shader with a constant such as sin(1.0) needs
 * it. So glirc has these in place of libm's functions, and they load it when first called. If the
 * library comes to need one more, the linker names libm again: that is slower, but as right.
 */
#include "cli.h"

#if GLIR_LOADS_LIBM_LATE
#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <stdatomic.h>
#include <string.h>

typedef void any_function(void);

static any_function *
find(any_function *_Atomic *known, const char *name)
{
    any_function *function = atomic_load(known);
    if (function)
        return function;
    void *library = dlopen(LIBM_SO, RTLD_LAZY), *address = library ? dlsym(library, name) : NULL;
    if (!address)
        fail_call("cannot find %s() in %s", name, LIBM_SO);
    memcpy(&function, &address, sizeof function);
    atomic_store(known, function);
    return function;
}

/* They are `used`, since the compiler may add calls of them after it has dropped dead code. */
#define LATE(result, name, parameters, ...)                    \
    result name parameters;                                    \
    __attribute__((used)) result name parameters               \
    {                                                          \
        typedef result own_type parameters;                    \
        static any_function *_Atomic known;                    \
        return ((own_type *)find(&known, #name))(__VA_ARGS__); \
    }
#define OF_ONE(type, name) LATE(type, name, (type x), x)
#define OF_TWO(type, name) LATE(type, name, (type x, type y), x, y)

/* clang-format off */
OF_ONE(double, sin)   OF_ONE(double, cos)   OF_ONE(double, tan)
OF_ONE(double, asin)  OF_ONE(double, acos)  OF_ONE(double, atan)
OF_ONE(double, sinh)  OF_ONE(double, cosh)  OF_ONE(double, tanh)
OF_ONE(double, asinh) OF_ONE(double, acosh) OF_ONE(double, atanh)
OF_ONE(double, exp)   OF_ONE(double, exp2)  OF_ONE(double, log)   OF_ONE(double, log2)
OF_ONE(double, floor) OF_ONE(double, ceil)  OF_ONE(double, trunc) OF_ONE(double, round)
OF_TWO(double, pow)   OF_TWO(double, atan2) OF_TWO(double, fmin)  OF_TWO(double, fmax)
OF_ONE(float, sinf)   OF_ONE(float, cosf)   OF_ONE(float, exp2f)  OF_ONE(float, log2f)
OF_ONE(double, sqrt)  OF_ONE(float, sqrtf)  OF_ONE(float, floorf) OF_TWO(float, powf)
LATE(int, ilogb, (double x), x)
LATE(double, ldexp, (double x, int exponent), x, exponent)
LATE(double, frexp, (double x, int *exponent), x, exponent)
/* clang-format on */
#endif
