/*
 * Runs the compute shader $MODULE on lavapipe, while RenderDoc records it to a file whose name
 * starts with $CAPTURE. The floats at binding 0 start as 1, 2, 3 and so on.
 */
#include "support/gpu.h"

#include <dlfcn.h>
#include <renderdoc_app.h>
#include <stdio.h>
#include <stdlib.h>

TEST(the_dispatch_is_captured)
{
    static uint32_t words[1 << 16];
    float storage[16];
    for (size_t i = 0; i < COUNT_OF(storage); i++)
        storage[i] = (float)i + 1;
    FILE *module = fopen(getenv("MODULE"), "rb");
    assert_non_null(module);
    struct code code = {words, fread(words, 1, sizeof words, module)};
    assert_int_equal(fclose(module), 0);

    struct run run = {.storage = storage, .storage_size = sizeof storage};
    gpu_prepare(&run); /* which loads the layer */
    pRENDERDOC_GetAPI get_api;
    RENDERDOC_API_1_1_2 *api;
    *(void **)&get_api = dlsym(dlopen("librenderdoc.so", RTLD_NOW), "RENDERDOC_GetAPI");
    assert_true(get_api && get_api(eRENDERDOC_API_Version_1_1_2, (void **)&api));
    api->SetCaptureFilePathTemplate(getenv("CAPTURE"));
    api->StartFrameCapture(NULL, NULL);
    run_compute(code, &run);
    assert_true(api->EndFrameCapture(NULL, NULL));
}

RUN_TESTS(WITH(the_dispatch_is_captured))
