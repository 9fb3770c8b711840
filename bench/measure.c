#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double
microseconds_of(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

double
cpu_time(void)
{
    return microseconds_of(CLOCK_PROCESS_CPUTIME_ID);
}

double
wall_time(void)
{
    return microseconds_of(CLOCK_MONOTONIC);
}

void
keep_best(double *best, double taken)
{
    if (*best == 0 || taken < *best)
        *best = taken;
}

char *
read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *text =
        length >= 0 && fseek(file, 0, SEEK_SET) == 0 ? calloc((size_t)length + 1, 1) : NULL;
    *size = text ? fread(text, 1, (size_t)length, file) : 0;
    fclose(file);
    return text;
}

_Noreturn void
give_up(const char *subject, const char *fault)
{
    fprintf(stderr, "%s: %s\n", subject, fault);
    exit(EXIT_FAILURE);
}
