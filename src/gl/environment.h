/* How glir-run tells the layer of its options. */
#pragma once

#define OPTIMIZE_VARIABLE "GLIR_RUN_OPTIMIZE" /* set for -O */
#define DUMP_VARIABLE "GLIR_RUN_DUMP"         /* the folder, as an absolute path */
#define ARB_VARIABLE "GLIR_RUN_ARB"           /* set for --backend=arb */
