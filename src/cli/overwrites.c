/*
 * No output may take the place of a file that the run reads, or of another output. Paths are many
 * for one file, so a file that exists goes by its device and number, and one that is yet to be made
 * by those of its folder and its own name. Devices and pipes lose nothing, and may be shared.
 */
#include "overwrites.h"

#include "files.h"

#include <unistd.h>

struct claim {
    uint64_t device, number;
    char *new_name; /* NULL if the file exists */
    const char *path;
};

static int
compare_claims(const void *first, const void *second)
{
    const struct claim *a = first, *b = second;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return system_compare_names(a->new_name ? a->new_name : "", b->new_name ? b->new_name : "");
}

static void
add_claim(struct claims *claims, const char *path, const struct file_status *status,
          const char *new_name)
{
    char *name = new_name ? checked(strdup(new_name)) : NULL;
    PUSH(&claims->files, ((struct claim){status->device, status->number, name, path}));
    claims->has_old_file |= !new_name;
}

static void
claim_standard_output(struct claims *claims)
{
    struct file_status status;
    if (!claims->has_standard_output && system_status_of_open(STDOUT_FILENO, &status) &&
        status.is_regular)
        add_claim(claims, "-", &status, NULL);
    claims->has_standard_output = true;
}

/* A batch has all its outputs in the current folder, so that is only asked about once. */
static void
claim_new_file(struct claims *claims, const char *path, const char *end)
{
    struct file_status other;
    bool is_here = file_name_of(end) == end;
    if (is_here && !claims->knows_here)
        claims->knows_here = status_of_folder(end, &claims->here);
    if (is_here ? claims->knows_here : status_of_folder(end, &other))
        add_claim(claims, path, is_here ? &claims->here : &other, file_name_of(end));
}

static void
claim_file(struct claims *claims, const char *path)
{
    struct file_status status;
    bool exists = system_status_of(path, &status);
    claims->has_taken_name |= exists || errno != ENOENT || status.is_behind_link;
    char *end = status.is_behind_link ? follow_links(path).path : NULL;
    if (!exists)
        claim_new_file(claims, path, end ? end : path);
    else if (status.is_regular)
        add_claim(claims, path, &status, NULL);
    free(end);
}

void
claim_output(struct claims *claims, const char *path)
{
    if (is_standard_stream(path))
        claim_standard_output(claims);
    else if (path)
        claim_file(claims, path);
}

/* `path` is as read_file() takes it. */
static bool
spares_source(const struct claims *claims, struct job *job, const char *path, const char *what)
{
    struct file_status status;
    if (!claims->has_old_file ||
        !(is_standard_stream(path) ? system_status_of_open(STDIN_FILENO, &status)
                                   : system_status_of(path, &status)))
        return true;
    const struct claim *claim = bsearch(
        &(struct claim){.device = status.device, .number = status.number}, claims->files.items,
        claims->files.count, sizeof *claims->files.items, compare_claims);
    if (claim)
        fail_job(job, "the output '%s' is the same file as %s '%s'", claim->path, what, path);
    return !claim;
}

static bool
are_distinct(struct claims *claims, struct job *job)
{
    if (claims->files.count > 1)
        qsort(claims->files.items, claims->files.count, sizeof *claims->files.items,
              compare_claims);
    for (size_t i = 1; i < claims->files.count; i++) {
        if (compare_claims(&claims->files.items[i - 1], &claims->files.items[i]) == 0) {
            fail_job(job, "the outputs '%s' and '%s' are the same file",
                     claims->files.items[i - 1].path, claims->files.items[i].path);
            return false;
        }
    }
    return true;
}

bool
check_claims(struct claims *claims, struct job *job)
{
    const struct arguments *arguments = job->arguments;
    if (arguments->traced_passes.count)
        claim_standard_output(claims);
    claim_output(claims, arguments->reflection);
    bool is_safe = are_distinct(claims, job);
    for (size_t i = 0; is_safe && i < arguments->inputs.count; i++)
        is_safe = spares_source(claims, job, arguments->inputs.items[i].path, "the input");
    for (size_t i = 0; is_safe && i < arguments->settings_files.count; i++)
        is_safe =
            spares_source(claims, job, arguments->settings_files.items[i], "the file of settings");
    return is_safe;
}

bool
check_claims_on_includes(const struct claims *claims, struct job *job)
{
    FOR_EACH_PATH (path, &job->includes) {
        if (!spares_source(claims, job, path, "the included file"))
            return false;
    }
    return true;
}

void
free_claims(struct claims *claims)
{
    for (size_t i = 0; i < claims->files.count; i++)
        free(claims->files.items[i].new_name);
    free(claims->files.items);
}
