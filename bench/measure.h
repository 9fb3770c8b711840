/* What the benchmark's programs share. Each prints its figures as lines of a name and a number. */
#pragma once

#include <stddef.h>

/* Microseconds of this process's CPU time, on all its threads. */
double cpu_time(void);
/* Microseconds by the clock, which is cheaper to read: for what is short and has one thread. */
double wall_time(void);
/* Keeps the least. `best` starts as 0. */
void keep_best(double *best, double taken);
/* With a NUL after it. NULL if it cannot be read. */
char *read_file(const char *path, size_t *size);
_Noreturn void give_up(const char *subject, const char *fault);
