/* glir-run --dump */
#include "context.h"

#include "environment.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

bool
is_dumping(void)
{
    return getenv(DUMP_VARIABLE);
}

/* GL's names come back, within a process and in each that it starts. */
char *
dump_stem(const char *name)
{
    static atomic_uint serial;
    return checked(talloc_asprintf(scratch(), "%s/%ld-%04u-%s", getenv(DUMP_VARIABLE),
                                   (long)getpid(), atomic_fetch_add(&serial, 1) + 1, name));
}

void
dump_file(const char *stem, const char *ending, const void *data, size_t size)
{
    const char *path = checked(talloc_asprintf(scratch(), "%s%s", stem, ending));
    const char *temporary = checked(talloc_asprintf(path, "%s.tmp", path));
    FILE *file = fopen(temporary, "wb");
    bool is_written = file && fwrite(data, 1, size, file) == size;
    if ((file && fclose(file) != 0) || !is_written || rename(temporary, path) != 0) {
        fprintf(stderr, "glir-run: warning: cannot write '%s': %s\n", path, strerror(errno));
        remove(temporary);
    }
}
