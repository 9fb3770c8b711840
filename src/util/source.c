#include "util/source.h"

#include "util/sorted.h"

static const char byte_order_mark[] = "\xef\xbb\xbf";

struct source_file *
sources_add(struct sources *sources, const char *name, const char *text, size_t size)
{
    if (size > sources->room)
        return NULL;
    sources->room -= size;
    size_t mark_size = sizeof byte_order_mark - 1;
    if (size >= mark_size && memcmp(text, byte_order_mark, mark_size) == 0) {
        text += mark_size;
        size -= mark_size;
    }
    /* Callers often count a C string's terminator in. */
    while (size > 0 && text[size - 1] == '\0')
        size--;

    struct source_file *file = ARENA_NEW(sources->arena, struct source_file);
    *file = (struct source_file){
        .name = name, .text = text, .size = (uint32_t)size, .start = sources->end + 1};
    sources->end = file->start + file->size;
    VECTOR_PUSH(sources->arena, &sources->files, file);
    return file;
}

bool
sources_append(struct sources *sources, const struct sources *other, source_place *shift)
{
    size_t size = other->end - other->files.count; /* each has a place for its end */
    if (size > sources->room)
        return false;
    sources->room -= size;
    *shift = sources->end;
    for (uint32_t i = 0; i < other->files.count; i++) {
        struct source_file *file = arena_copy(sources->arena, other->files.items[i], sizeof *file);
        file->start += *shift;
        if (file->included_at)
            file->included_at += *shift;
        VECTOR_PUSH(sources->arena, &sources->files, file);
    }
    sources->end += other->end;
    return true;
}

/* The length of the line end at `at`: LF, CR LF or CR. */
static uint32_t
line_end_length(const char *at, const char *end)
{
    if (at == end || (*at != '\n' && *at != '\r'))
        return 0;
    return *at == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1;
}

struct source_file *
sources_add_copy(struct sources *sources, const char *name, const char *text, size_t size)
{
    if (size > sources->room)
        return NULL;
    char *copy = memcpy(arena_alloc(sources->arena, size + SOURCE_PADDING), text, size);
    memset(copy + size, 0, SOURCE_PADDING);
    struct source_file *file = sources_add(sources, name, copy, size);
    file->padding = copy + size;
    return file;
}

char *
source_join_lines(struct sources *sources, struct source_file *file, size_t *size)
{
    *size = file->size;
    if (file->text + file->size == file->padding && !memchr(file->text, '\\', file->size))
        return (char *)file->text;
    char *joined = arena_alloc(sources->arena, file->size + SOURCE_PADDING);
    const char *end = file->text + file->size;
    uint32_t length = 0, removed = 0;
    for (const char *at = file->text; at < end;) {
        const char *backslash = memchr(at, '\\', (size_t)(end - at));
        const char *stop = backslash ? backslash + 1 : end;
        memcpy(joined + length, at, (size_t)(stop - at));
        length += (uint32_t)(stop - at);
        uint32_t line_end = line_end_length(stop, end);
        if (line_end) {
            removed += 1 + line_end;
            length--;
            VECTOR_PUSH(sources->arena, &file->splices, (struct source_splice){length, removed});
        }
        at = stop + line_end;
    }
    memset(joined + length, 0, SOURCE_PADDING);
    *size = length;
    return joined;
}

struct source_file *
sources_file_at(const struct sources *sources, source_place place)
{
    uint32_t low = 0, high = sources->files.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (sources->files.items[middle]->start <= place)
            low = middle;
        else
            high = middle;
    }
    return sources->files.items[low];
}

static void
find_line_starts(struct sources *sources, struct source_file *file)
{
    VECTOR_PUSH(sources->arena, &file->line_starts, 0);
    for (uint32_t at = 0; at < file->size;) {
        uint32_t line_end = line_end_length(file->text + at, file->text + file->size);
        at += line_end ? line_end : 1;
        if (line_end)
            VECTOR_PUSH(sources->arena, &file->line_starts, at);
    }
}

static uint32_t
line_length(const struct source_file *file, uint32_t line)
{
    uint32_t start = file->line_starts.items[line - 1];
    uint32_t end = line < file->line_starts.count ? file->line_starts.items[line] : file->size;
    while (end > start && (file->text[end - 1] == '\n' || file->text[end - 1] == '\r'))
        end--;
    return end - start;
}

uint32_t
source_offset_of(const struct source_file *file, source_place place)
{
    uint32_t offset = place ? place - file->start : 0;
    uint32_t splices = COUNT_UP_TO(file->splices, offset);
    return offset + (splices ? file->splices.items[splices - 1].removed : 0);
}

uint32_t
source_line_at(struct sources *sources, struct source_file *file, uint32_t offset)
{
    if (file->line_starts.count == 0)
        find_line_starts(sources, file);
    return COUNT_UP_TO(file->line_starts, offset);
}

uint32_t
source_line_end_at(const struct source_file *file, uint32_t offset)
{
    return line_end_length(file->text + offset, file->text + file->size);
}

struct source_location
sources_locate(struct sources *sources, source_place place)
{
    struct source_file *file = sources_file_at(sources, place);
    uint32_t offset = source_offset_of(file, place);
    uint32_t line = source_line_at(sources, file, offset);
    uint32_t line_start = file->line_starts.items[line - 1];
    struct source_location location = {
        .name = file->name,
        .line = line,
        .physical_line = line,
        .column = offset - line_start + 1,
        .line_text = file->text + line_start,
        .line_length = line_length(file, line),
    };
    uint32_t marks = COUNT_UP_TO(file->marks, line);
    if (marks) {
        const struct source_mark *mark = &file->marks.items[marks - 1];
        location.name = mark->name;
        location.number = mark->number;
        location.line = mark->line + (line - mark->physical_line);
    }
    return location;
}

void
sources_mark_line(struct sources *sources, source_place place, struct source_mark mark)
{
    mark.physical_line = sources_locate(sources, place).physical_line + 1;
    struct source_file *file = sources_file_at(sources, place);
    VECTOR_PUSH(sources->arena, &file->marks, mark);
}

#define COPY_ITEMS(arena, vector)                                                                 \
    ((vector).items = arena_copy(arena, (vector).items, (vector).count * sizeof *(vector).items), \
     (vector).capacity = (vector).count)

static const char *
copy_name(struct arena *arena, const char *name)
{
    return arena_string(arena, name, strlen(name));
}

void
sources_detach(struct sources *sources)
{
    struct arena *arena = sources->arena;
    for (uint32_t i = 0; i < sources->files.count; i++) {
        struct source_file *file = sources->files.items[i];
        file->name = copy_name(arena, file->name);
        file->text = arena_string(arena, file->text, file->size);
        COPY_ITEMS(arena, file->splices);
        COPY_ITEMS(arena, file->marks);
        for (uint32_t mark = 0; mark < file->marks.count; mark++)
            file->marks.items[mark].name = copy_name(arena, file->marks.items[mark].name);
        COPY_ITEMS(arena, file->line_starts);
        if (file->line_starts.count == 0)
            find_line_starts(sources, file);
    }
}
