/* The shaders of the project, which the editor need not have open. */
#pragma once

#include "server.h"

/*
 * Calls `visit` with a unit for each command of each shader that may include the file, the
 * likeliest first, until it returns false. It may keep the unit, if it sets `*unit` to NULL.
 */
typedef bool unit_visitor(void *user, struct unit **unit);
void visit_includers(const struct server *server, const char *identity, unit_visitor *visit,
                     void *user);
/* The same for the commands of one shader. Returns false if the visitor did. */
bool visit_units(const struct server *server, const char *path, unit_visitor *visit, void *user);
