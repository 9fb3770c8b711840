/* Preloaded into a program, this says how long the program waits for its libshaderc. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT */
#include <dlfcn.h>
#include <stdio.h>
#include <time.h>

void *shaderc_compiler_initialize(void);
void *shaderc_compile_into_spv(void *compiler, const char *source, size_t size, int kind,
                               const char *name, const char *entry_point, void *options);

static double
now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void
report(const char *call, double start)
{
    fprintf(stderr, "shaderc-timer %s %.9f\n", call, now() - start);
}

void *
shaderc_compiler_initialize(void)
{
    void *(*real)(void);
    *(void **)&real = dlsym(RTLD_NEXT, __func__);
    double start = now();
    void *compiler = real();
    report("initialize", start);
    return compiler;
}

void *
shaderc_compile_into_spv(void *compiler, const char *source, size_t size, int kind,
                         const char *name, const char *entry_point, void *options)
{
    void *(*real)(void *, const char *, size_t, int, const char *, const char *, void *);
    *(void **)&real = dlsym(RTLD_NEXT, __func__);
    double start = now();
    void *result = real(compiler, source, size, kind, name, entry_point, options);
    report("compile", start);
    return result;
}
