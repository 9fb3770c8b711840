/*
 * All that differs from one system to the next, for the commands and libshaderc. posix.c and
 * windows.c each have the whole of it, and libglir needs none. Paths are UTF-8 wherever the system
 * cares. What fails sets errno.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* ---- This process */

/* First of all. It may replace the words of the command line. */
bool system_start(int *count, char ***words);
/* A full disk or a closed pipe then makes write() fail, and does not end the program. */
void system_survive_failed_writes(void);
/* A signal to end the program waits until each hold has been released, by its own thread. */
void system_hold_signals(void);
void system_release_signals(void);
/* Or else the heap would go back to the system between files, and be faulted in again. */
void system_keep_freed_memory(void);
/* After that, what is allocated next lies in a huge page, which takes one fault. It works once. */
void system_take_huge_page(void);
/* Whether standard error is a terminal that has them. */
bool system_shows_colours(void);
/* Makes a string of a response file's word. Returns the rest, or NULL if a quote is left open. */
char *system_unquote_word(char *word);

struct system_thread {
    void *(*work)(void *user);
    void *user;
    void *handle;
};

unsigned system_count_processors(void);
bool system_start_thread(struct system_thread *thread);
void system_join_thread(struct system_thread *thread);

/* ---- Other processes */

struct system_child {
    int output; /* a descriptor, for both its standard output and its standard error */
    union {
        int number;
        void *handle;
    };
};

/* Finds the program on PATH, and gives it all its input. The words need no quotes. */
bool system_spawn(struct system_child *child, char *const *words, const void *input, size_t size);
/* False if it is known to have failed. */
bool system_wait_for(const struct system_child *child);

/* ---- Paths */

extern const char system_separators[], system_null_device[];
/* Where there is a link for each open descriptor, or NULL. */
extern const char *const system_descriptor_folder;

/* Of such as "/" or "C:". It is 0 if the path is relative. */
size_t system_root_length(const char *path);
/* As strcmp() does, but 0 for any two that would name one file of a folder. */
int system_compare_names(const char *a, const char *b);
/* These two give a string to be freed, or NULL. */
char *system_absolute_path(const char *path);
char *system_read_link(const char *path);

/* ---- Files */

struct file_status {
    uint64_t device, number; /* which tell it from all others */
    uint64_t size;
    unsigned permissions;
    bool is_regular;
    bool is_behind_link; /* which is known even if the link leads nowhere */
    uint64_t changed;    /* when it was last written, in the system's own units */
};

bool system_status_of(const char *path, struct file_status *status);
bool system_status_of_open(int descriptor, struct file_status *status);

enum opening {
    OPEN_TO_READ,
    OPEN_TO_APPEND,
    OPEN_NEW,      /* fails with EEXIST if the name is taken */
    OPEN_NAMELESS, /* in the given folder, where the system and the file system can */
};

/* A descriptor for read(), write() and close(), or -1. */
int system_open(const char *path, enum opening opening);
/* For a nameless one. Fails with EEXIST if the name is taken. */
bool system_name_file(int descriptor, const char *path);
void system_set_permissions(int descriptor, unsigned permissions);
/* In one step, over any file that is there. */
bool system_rename(const char *from, const char *to);
bool system_make_folder(const char *path);
/* Calls `take` with each name in it, in any order. `is_folder` is false for a link to one. */
bool system_list_folder(const char *path,
                        void (*take)(void *user, const char *name, bool is_folder), void *user);
/* A file, or an empty folder. */
void system_remove(const char *path);
