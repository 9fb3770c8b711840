/* system.h on Windows, through the calls that take UTF-16, since only those reach every file. */
#include "system/system.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

/* ---- Errors and strings */

/* Sets errno from the last call's error, and returns false. */
static bool
fail(void)
{
    /* clang-format off */
    static const struct { DWORD error; int number; } meanings[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT}, {ERROR_PATH_NOT_FOUND, ENOENT}, {ERROR_DIRECTORY, ENOTDIR},
        {ERROR_INVALID_NAME, ENOENT}, {ERROR_BAD_PATHNAME, ENOENT}, {ERROR_INVALID_DRIVE, ENOENT},
        {ERROR_NOT_READY, ENOENT}, {ERROR_BAD_NETPATH, ENOENT}, {ERROR_BAD_NET_NAME, ENOENT},
        {ERROR_FILE_EXISTS, EEXIST}, {ERROR_ALREADY_EXISTS, EEXIST}, {ERROR_DISK_FULL, ENOSPC},
        {ERROR_ACCESS_DENIED, EACCES}, {ERROR_SHARING_VIOLATION, EACCES},
        {ERROR_WRITE_PROTECT, EROFS}, {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
        {ERROR_NOT_ENOUGH_MEMORY, ENOMEM}, {ERROR_BAD_EXE_FORMAT, ENOEXEC},
    };
    /* clang-format on */
    DWORD error = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < ARRAYSIZE(meanings); i++)
        errno = meanings[i].error == error ? meanings[i].number : errno;
    return false;
}

/* These give a string to be freed, or NULL. Text that is not UTF-8 is in the old code page. */
static wchar_t *
widen(const char *text)
{
    int room = (int)strlen(text) + 1;
    wchar_t *wide = calloc((size_t)room, sizeof *wide);
    if (wide && !MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, room))
        MultiByteToWideChar(CP_ACP, 0, text, -1, wide, room);
    return wide;
}

static char *
narrow(const wchar_t *wide)
{
    int room = 3 * (int)wcslen(wide) + 1;
    char *text = calloc((size_t)room, 1);
    if (text)
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, room, NULL, NULL);
    return text;
}

/* With `room` before it. */
static wchar_t *
full_path_of(const wchar_t *path, size_t room)
{
    DWORD size = path ? GetFullPathNameW(path, 0, NULL, NULL) : 0;
    wchar_t *full = size ? calloc(room + size, sizeof *full) : NULL;
    if (full)
        GetFullPathNameW(path, size, full + room, NULL);
    return full;
}

/* A long one has to be absolute, and to start with \\?\, or on a server with \\?\UNC\. */
static wchar_t *
widen_path(const char *path)
{
    enum { LONGEST_PLAIN = MAX_PATH - sizeof "filename.ext", ROOM = sizeof "\\\\?\\UNC" };
    wchar_t *plain = widen(path), *marked = full_path_of(plain, ROOM);
    const wchar_t *full = marked ? marked + ROOM : L"";
    bool is_on_server = full[0] == L'\\';
    if (wcslen(full) <= LONGEST_PLAIN || (is_on_server && wcschr(L"?.", full[2]))) {
        free(marked);
        return plain;
    }
    free(plain);
    wcscpy(marked, is_on_server ? L"\\\\?\\UNC" : L"\\\\?\\");
    wmemmove(marked + wcslen(marked), full + is_on_server, wcslen(full + is_on_server) + 1);
    return marked;
}

/* ---- This process */

/* The C library's own reading of the command line, which no header declares. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int globs, int *mode);

static UINT old_code_page;

static void
restore_console(void)
{
    SetConsoleOutputCP(old_code_page);
}

static SRWLOCK signal_lock = SRWLOCK_INIT;

/* Runs on a thread of its own. The system then ends the program. */
static BOOL WINAPI
wait_for_holds(DWORD event)
{
    (void)event;
    AcquireSRWLockExclusive(&signal_lock);
    return FALSE;
}

bool
system_start(int *count, char ***words)
{
    for (int standard = 0; standard <= 2; standard++)
        _setmode(standard, _O_BINARY);
    if (_isatty(2) && (old_code_page = GetConsoleOutputCP()) && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
    SetConsoleCtrlHandler(wait_for_holds, TRUE);

    wchar_t **wide, **environment;
    bool is_whole = __wgetmainargs(count, &wide, &environment, false, &(int){0}) == 0 &&
                    (*words = calloc((size_t)*count + 1, sizeof **words));
    for (int i = 0; is_whole && i < *count; i++)
        is_whole = ((*words)[i] = narrow(wide[i])) != NULL;
    return is_whole;
}

void
system_survive_failed_writes(void)
{
}

void
system_hold_signals(void)
{
    AcquireSRWLockShared(&signal_lock);
}

void
system_release_signals(void)
{
    ReleaseSRWLockShared(&signal_lock);
}

void
system_keep_freed_memory(void)
{
}

void
system_take_huge_page(void)
{
}

bool
system_shows_colours(void)
{
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* As on a command line, and as Ninja writes it: backslashes only count before a double quote. */
char *
system_unquote_word(char *word)
{
    bool is_quoted = false;
    char *at = word;
    while (*at && (is_quoted || !strchr(" \t\r\n\v\f", *at))) {
        size_t count = strspn(at, "\\");
        bool ends_in_quote = at[count] == '"';
        size_t kept = ends_in_quote ? count / 2 : count ? count : 1;
        memmove(word, at, kept);
        word += kept;
        at += ends_in_quote ? count + 1 : kept;
        if (ends_in_quote && count % 2)
            *word++ = '"';
        else if (ends_in_quote)
            is_quoted = !is_quoted;
    }
    at += *at != '\0';
    *word = '\0';
    return is_quoted ? NULL : at;
}

unsigned
system_count_processors(void)
{
    SYSTEM_INFO machine;
    GetSystemInfo(&machine);
    return machine.dwNumberOfProcessors;
}

static DWORD WINAPI
run_thread(void *user)
{
    struct system_thread *thread = user;
    thread->work(thread->user);
    return 0;
}

/* With a stack like the main thread's, which the linker sets. */
bool
system_start_thread(struct system_thread *thread)
{
    thread->handle = CreateThread(NULL, 0, run_thread, thread, 0, NULL);
    return thread->handle != NULL;
}

void
system_join_thread(struct system_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

/* ---- Other processes */

/* The child gets these two handles alone, or it would keep other threads' pipes from ending. */
static HANDLE
start_process(const wchar_t *program, wchar_t *line, HANDLE ends[2])
{
    max_align_t attributes[8];
    SIZE_T size = sizeof attributes;
    STARTUPINFOEXW start = {{sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = ends[0],
                             .hStdOutput = ends[1], .hStdError = ends[1]},
                            (void *)attributes};
    PROCESS_INFORMATION process = {0};
    if (!InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size))
        return NULL;
    if (SetHandleInformation(ends[0], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
        SetHandleInformation(ends[1], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
        UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, ends,
                                  2 * sizeof *ends, NULL, NULL) &&
        CreateProcessW(program, line, NULL, NULL, TRUE,
                       EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW, NULL, NULL,
                       &start.StartupInfo, &process))
        CloseHandle(process.hThread);
    DeleteProcThreadAttributeList(start.lpAttributeList);
    return process.hProcess;
}

/* CreateProcess() itself would also run a program that lies among the shaders. */
bool
system_spawn(struct system_child *child, char *const *words, const void *input, size_t size)
{
    wchar_t program[MAX_PATH], line[MAX_PATH] = L"", *folders = _wgetenv(L"PATH");
    _snwprintf(line, MAX_PATH - 1, L"%hs", words[0]);
    DWORD length = folders ? SearchPathW(folders, line, L".exe", MAX_PATH, program, NULL) : 0;
    errno = ENOENT;
    if (length == 0 || length >= MAX_PATH)
        return false;
    while (*++words)
        _snwprintf(line + wcslen(line), MAX_PATH - 1 - wcslen(line), L" %hs", *words);

    HANDLE its[2] = {0}, to_it = NULL, from_it = NULL;
    bool has_pipes = CreatePipe(&its[0], &to_it, NULL, 0) && CreatePipe(&from_it, &its[1], NULL, 0);
    child->handle = has_pipes ? start_process(program, line, its) : NULL;
    bool is_started = child->handle || fail();
    CloseHandle(its[0]);
    CloseHandle(its[1]);
    if (is_started)
        WriteFile(to_it, input, (DWORD)size, &length, NULL);
    CloseHandle(to_it);
    child->output = is_started ? _open_osfhandle((intptr_t)from_it, _O_RDONLY) : -1;
    if (child->output < 0)
        CloseHandle(from_it);
    return is_started;
}

bool
system_wait_for(const struct system_child *child)
{
    DWORD status = 1;
    WaitForSingleObject(child->handle, INFINITE);
    GetExitCodeProcess(child->handle, &status);
    CloseHandle(child->handle);
    return status == 0;
}

/* ---- Files. None is kept from other programs. */

static HANDLE
open_handle(const char *path, DWORD access, DWORD creation, DWORD flags)
{
    wchar_t *wide = widen_path(path);
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, creation, flags, NULL);
    if (file == INVALID_HANDLE_VALUE && !fail() && errno == EACCES) {
        DWORD attributes = GetFileAttributesW(wide);
        bool is_folder =
            attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
        errno = is_folder ? EISDIR : EACCES;
    }
    free(wide);
    return file == INVALID_HANDLE_VALUE ? NULL : file;
}

/* To ask about a file or a folder. */
static HANDLE
look_at(const char *path, DWORD flags)
{
    return open_handle(path, 0, OPEN_EXISTING, flags | FILE_FLAG_BACKUP_SEMANTICS);
}

static bool
is_link(HANDLE file)
{
    FILE_ATTRIBUTE_TAG_INFO tag;
    return GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag) &&
           tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           IsReparseTagNameSurrogate(tag.ReparseTag);
}

/* A string to be freed, or NULL. */
static char *
final_path_of(HANDLE file, DWORD form)
{
    DWORD size = GetFinalPathNameByHandleW(file, NULL, 0, form);
    wchar_t *wide = size ? calloc(size + 1, sizeof *wide) : NULL;
    char *path =
        wide && GetFinalPathNameByHandleW(file, wide, size + 1, form) ? narrow(wide) : NULL;
    free(wide);
    return path;
}

/* Some shares and cloud drives give all files 0 or -1. There a hash of the path stands in. */
static uint64_t
number_of(HANDLE file, const BY_HANDLE_FILE_INFORMATION *found)
{
    uint64_t number = (uint64_t)found->nFileIndexHigh << 32 | found->nFileIndexLow;
    char *path = number == 0 || number == UINT64_MAX ? final_path_of(file, VOLUME_NAME_NT) : NULL;
    for (const char *at = path; at && *at; at++)
        number = (number ^ (unsigned char)*at) * 0x100000001b3U;
    free(path);
    return number;
}

static bool
status_of_handle(HANDLE file, struct file_status *status)
{
    BY_HANDLE_FILE_INFORMATION found;
    if (GetFileType(file) != FILE_TYPE_DISK)
        return true;
    if (!GetFileInformationByHandle(file, &found))
        return fail();
    status->device = found.dwVolumeSerialNumber;
    status->number = number_of(file, &found);
    status->size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow;
    status->changed =
        (uint64_t)found.ftLastWriteTime.dwHighDateTime << 32 | found.ftLastWriteTime.dwLowDateTime;
    status->is_regular = !(found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
    return true;
}

/* Where a link to nothing would lead is not to be had, so nothing is written through one. */
bool
system_status_of(const char *path, struct file_status *status)
{
    HANDLE file = look_at(path, FILE_FLAG_OPEN_REPARSE_POINT);
    *status = (struct file_status){.is_behind_link = file && is_link(file)};
    if (status->is_behind_link) {
        CloseHandle(file);
        file = look_at(path, 0);
        errno = EINVAL;
    }
    bool is_known = file && status_of_handle(file, status);
    if (file)
        CloseHandle(file);
    return is_known;
}

bool
system_status_of_open(int descriptor, struct file_status *status)
{
    *status = (struct file_status){0};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return status_of_handle((HANDLE)_get_osfhandle(descriptor), status);
}

int
system_open(const char *path, enum opening opening)
{
    errno = ENOSYS;
    if (opening == OPEN_NAMELESS)
        return -1;
    HANDLE file = open_handle(path, opening == OPEN_TO_READ ? GENERIC_READ : GENERIC_WRITE,
                              opening == OPEN_NEW ? CREATE_NEW : OPEN_EXISTING, 0);
    int descriptor = file ? _open_osfhandle((intptr_t)file, _O_NOINHERIT) : -1;
    if (file && descriptor < 0)
        CloseHandle(file);
    return descriptor;
}

bool
system_name_file(int descriptor, const char *path)
{
    (void)descriptor, (void)path;
    errno = ENOSYS;
    return false;
}

/* A new file takes those of its folder. */
void
system_set_permissions(int descriptor, unsigned permissions)
{
    (void)descriptor, (void)permissions;
}

/* It fails for as long as another program has either file open, as a virus scanner briefly does. */
bool
system_rename(const char *from, const char *to)
{
    enum { LONGEST_WAIT = 512 }; /* milliseconds */
    wchar_t *wide_from = widen_path(from), *wide_to = widen_path(to);
    bool is_done;
    for (DWORD wait = 1;; wait *= 2) {
        is_done = MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING) || fail();
        if (is_done || errno != EACCES || wait > LONGEST_WAIT)
            break;
        Sleep(wait);
    }
    free(wide_from);
    free(wide_to);
    return is_done;
}

bool
system_make_folder(const char *path)
{
    wchar_t *wide = widen_path(path);
    bool is_made = CreateDirectoryW(wide, NULL) || fail();
    free(wide);
    return is_made;
}

bool
system_list_folder(const char *path, void (*take)(void *user, const char *name, bool is_folder),
                   void *user)
{
    const DWORD kind = FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT;
    size_t size = strlen(path) + sizeof "/*";
    char *pattern = malloc(size);
    wchar_t *wide = pattern && snprintf(pattern, size, "%s/*", path) ? widen_path(pattern) : NULL;
    WIN32_FIND_DATAW entry = {0};
    HANDLE search = wide ? FindFirstFileW(wide, &entry) : INVALID_HANDLE_VALUE;
    bool is_open = search != INVALID_HANDLE_VALUE || fail();
    for (bool has_more = is_open; has_more; has_more = FindNextFileW(search, &entry)) {
        char *name = narrow(entry.cFileName);
        if (name)
            take(user, name, (entry.dwFileAttributes & kind) == FILE_ATTRIBUTE_DIRECTORY);
        free(name);
    }
    free(pattern);
    free(wide);
    return is_open && FindClose(search);
}

void
system_remove(const char *path)
{
    wchar_t *wide = widen_path(path);
    if (!DeleteFileW(wide))
        RemoveDirectoryW(wide);
    free(wide);
}

/* ---- Paths */

const char system_separators[] = "/\\", system_null_device[] = "NUL";
const char *const system_descriptor_folder = NULL;

size_t
system_root_length(const char *path)
{
    size_t drive = isalpha((unsigned char)path[0]) && path[1] == ':' ? 2 : 0;
    return drive + (path[drive] == '/' || path[drive] == '\\');
}

int
system_compare_names(const char *a, const char *b)
{
    wchar_t *wide_a = widen(a), *wide_b = widen(b);
    int order = CompareStringOrdinal(wide_a, -1, wide_b, -1, TRUE);
    free(wide_a);
    free(wide_b);
    return order ? order - CSTR_EQUAL : strcmp(a, b);
}

char *
system_absolute_path(const char *path)
{
    wchar_t *wide = widen(path), *full = full_path_of(wide, 0);
    char *absolute = full ? narrow(full) : NULL;
    free(wide);
    free(full);
    return absolute;
}

/* It gives the end of a chain of links at once. */
char *
system_read_link(const char *path)
{
    struct file_status status;
    HANDLE file =
        system_status_of(path, &status) && status.is_behind_link ? look_at(path, 0) : NULL;
    char *end = file ? final_path_of(file, VOLUME_NAME_DOS) : NULL;
    if (file)
        CloseHandle(file);
    return end;
}
