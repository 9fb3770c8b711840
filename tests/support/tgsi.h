/* Compiling to TGSI, for the tests that look at the text. */
#pragma once

#include "support/support.h"

/* A test whose workbench has the target TGSI. */
#define FOR_TGSI(test) cmocka_unit_test_setup_teardown(test, open_tgsi_workbench, close_workbench)
int open_tgsi_workbench(void **state);

/* Its instructions before END, without their numbers, on one line and with `; ` between them. */
const char *tgsi_instructions(glir_stage stage, const char *source);
