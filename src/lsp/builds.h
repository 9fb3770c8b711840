/* How the project's build compiles a file, by compile_commands.json or compile_flags.txt. */
#pragma once

#include "server.h"

/*
 * The commands for the file, of which there is at least one. Each is an object:
 *     folder: where it runs
 *     words: those after the program's name
 *     is_listed: true if compile_commands.json has it, and then its words name the file
 *     is_glslang: true if they are that command's
 *     origin: the file that it is from, if any
 */
json_t *commands_for(const struct server *server, const char *identity);
/* Adds, as keys of `files`, those that each compile_commands.json above this one lists. */
void list_built_files(const struct server *server, const char *identity, json_t *files);
/* That of the workspace which holds the file, or NULL. */
const char *workspace_folder_of(const struct server *server, const char *identity);
/* An array of strings, from one or from a command line. NULL for anything else. */
json_t *words_of(json_t *command_line);
