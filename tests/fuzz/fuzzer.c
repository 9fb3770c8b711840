/* libFuzzer's way in. It is built once for each trial, whose name is TRIAL. */
#include "fuzz/trial.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct verdict verdict = {0};
    TRIAL((const char *)data, size, &verdict);
    if (*verdict.fault) {
        fprintf(stderr, "FAULT: %s\n", verdict.fault);
        abort();
    }
    return 0;
}
