/*
 * What a guest's GL driver does to draw a triangle through virtio-gpu, with virglrenderer in the
 * same process for the host. It writes the picture to the standard output, as a PPM.
 *
 *     cc virgl.c $(pkg-config --cflags --libs glir virglrenderer) -o virgl && ./virgl >triangle.ppm
 */
#include <glir/glir.h>
#include <virgl/virglrenderer.h>

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>

static const char vertex_source[] = "#version 130\n"
                                    "in vec2 corner;\n"
                                    "in vec3 paint;\n"
                                    "out vec3 color;\n"
                                    "void main() {\n"
                                    "    gl_Position = vec4(corner, 0.0, 1.0);\n"
                                    "    color = paint;\n"
                                    "}\n";
static const char fragment_source[] =
    "#version 130\n"
    "uniform float brightness;\n"
    "in vec3 color;\n"
    "void main() { gl_FragColor = vec4(color * brightness, 1); }\n";

struct vertex {
    float corner[2];
    float paint[3];
};

static struct vertex triangle[] = {
    {{-0.9F, -0.9F}, {1, 0, 0}},
    {{0.9F, -0.9F}, {0, 1, 0}},
    {{0.0F, 0.9F}, {0, 0, 1}},
};

/* The numbers of virgl's protocol, whose header is not installed. */
enum {
    CREATE_OBJECT = 1,
    BIND_OBJECT = 2,
    SET_VIEWPORT = 4,
    SET_FRAMEBUFFER = 5,
    SET_VERTEX_BUFFERS = 6,
    CLEAR = 7,
    DRAW = 8,
    SET_CONSTANTS = 12,
    BIND_SHADER = 31,
};
enum { NO_OBJECT = 0, BLEND = 1, RASTERIZER = 2, SHADER = 4, VERTEX_ELEMENTS = 5, SURFACE = 8 };
enum { VERTEX_SHADER = 0, FRAGMENT_SHADER = 1 };
enum { BUFFER = 0, TEXTURE_2D = 2 };
enum { RG32F = 29, RGB32F = 30, R8 = 64, RGBA8 = 67 };
enum { TRIANGLES = 4, FIRST_COLOR = 1 << 2, ALL_CHANNELS = 0xf << 27, DEPTH_CLIP = 1 << 1 };

struct virgl_box {
    uint32_t x, y, z, width, height, depth;
};

/* The handles that this program gives out. An object's is its type, if it has only one of those. */
enum { CONTEXT = 1, PICTURE = 1, VERTICES = 2, FIRST_SHADER = 16 };
enum { SIDE = 64, REGISTER_SIZE = 16 };

#define COUNT(array) (sizeof(array) / sizeof *(array))
/* Sends a command whose arguments are all words. */
#define SEND(command, object, ...) \
    send(command, object, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}), "", 0)

static void
require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "virgl: cannot %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static uint32_t
bits(float value)
{
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    return word;
}

/* A command is a word that names it and gives its length, its arguments, and then any data. */
static void
send(uint32_t command, uint32_t object, const uint32_t *arguments, size_t arguments_size,
     const void *data, size_t data_size)
{
    uint32_t length = (uint32_t)(arguments_size + data_size + 3) / 4;
    uint32_t *words = length <= UINT16_MAX ? calloc(1 + length, sizeof *words) : NULL;
    require(words != NULL, "make room for a command");
    words[0] = command | object << 8 | length << 16;
    memcpy(words + 1, arguments, arguments_size);
    memcpy(words + 1 + arguments_size / 4, data, data_size);
    require(virgl_renderer_submit_cmd(words, CONTEXT, (int)(1 + length)) == 0, "send a command");
    free(words);
}

static const glir_result *
checked(const glir_result *result)
{
    fputs(glir_result_log(result), stderr);
    require(glir_result_status(result) == GLIR_STATUS_SUCCESS, "compile or link");
    return result;
}

static void
attach(glir_context *context, glir_program *program, const char *name, const char *source)
{
    const glir_result *object =
        checked(glir_compile(context, GLIR_STAGE_AUTO, name, source, strlen(source)));
    require(glir_program_attach(program, object), "attach a shader");
}

static const glir_result *
link_program(glir_context *context)
{
    glir_program *program = glir_program_create(context);
    require(program != NULL, "create a program");
    glir_set_option(context, GLIR_OPTION_TARGET, GLIR_TARGET_TGSI);
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_OBJECT);
    attach(context, program, "triangle.vert", vertex_source);
    attach(context, program, "triangle.frag", fragment_source);
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_CODE);
    glir_set_option(context, GLIR_OPTION_REFLECT, true);
    return checked(glir_link(program));
}

/* The register that the stage's code has for an input or a uniform. */
static size_t
find_slot(const glir_result *linked, glir_interface interface, const char *name, glir_stage stage)
{
    int slot = -1;
    const glir_resource *resource;
    for (size_t i = 0; (resource = glir_result_resource(linked, interface, i)); i++) {
        if (strcmp(glir_resource_name(resource), name) == 0)
            slot = glir_resource_slot(resource, stage);
    }
    require(slot >= 0, "find a name in the program");
    return (size_t)slot;
}

static void
load_shader(const glir_result *linked, glir_stage stage, uint32_t type)
{
    size_t length;
    const char *text = glir_result_stage_data(linked, stage, &length);
    uint32_t size = (uint32_t)length + 1; /* with the zero that ends it */
    uint32_t tokens = (uint32_t)glir_result_stage_property(linked, stage, "tokens");
    uint32_t arguments[] = {FIRST_SHADER + type, type, size, tokens, 0};
    send(CREATE_OBJECT, SHADER, arguments, sizeof arguments, text, size);
    SEND(BIND_SHADER, NO_OBJECT, FIRST_SHADER + type, type);
}

static void
set_brightness(const glir_result *linked, float brightness)
{
    size_t count = (size_t)glir_result_stage_property(linked, GLIR_STAGE_FRAGMENT, "constants");
    size_t slot = find_slot(linked, GLIR_INTERFACE_UNIFORM, "brightness", GLIR_STAGE_FRAGMENT);
    float(*registers)[4] = calloc(count, REGISTER_SIZE);
    require(registers != NULL, "make room for the constants");
    registers[slot][0] = brightness;
    uint32_t arguments[] = {FRAGMENT_SHADER, 0};
    send(SET_CONSTANTS, NO_OBJECT, arguments, sizeof arguments, registers, count * REGISTER_SIZE);
    free(registers);
}

static void
create_resource(struct virgl_renderer_resource_create_args resource)
{
    resource.depth = resource.array_size = 1;
    require(virgl_renderer_resource_create(&resource, NULL, 0) == 0, "create a resource");
    virgl_renderer_ctx_attach_resource(CONTEXT, (int)resource.handle);
}

static void
upload_vertices(void)
{
    create_resource((struct virgl_renderer_resource_create_args){
        .handle = VERTICES,
        .target = BUFFER,
        .format = R8,
        .bind = VIRGL_RES_BIND_VERTEX_BUFFER,
        .width = sizeof triangle,
        .height = 1,
    });
    struct virgl_box box = {.width = sizeof triangle, .height = 1, .depth = 1};
    struct iovec memory = {triangle, sizeof triangle};
    require(virgl_renderer_transfer_write_iov(VERTICES, CONTEXT, 0, 0, 0, &box, 0, &memory, 1) == 0,
            "upload the vertices");
    SEND(SET_VERTEX_BUFFERS, NO_OBJECT, sizeof(struct vertex), 0, VERTICES);
}

/* An input's register is the index of its vertex element. */
static void
describe_vertices(const glir_result *linked)
{
    struct element {
        uint32_t offset, divisor, buffer, format;
    } elements[2];
    elements[find_slot(linked, GLIR_INTERFACE_INPUT, "corner", GLIR_STAGE_VERTEX)] =
        (struct element){.offset = offsetof(struct vertex, corner), .format = RG32F};
    elements[find_slot(linked, GLIR_INTERFACE_INPUT, "paint", GLIR_STAGE_VERTEX)] =
        (struct element){.offset = offsetof(struct vertex, paint), .format = RGB32F};
    uint32_t handle = VERTEX_ELEMENTS;
    send(CREATE_OBJECT, VERTEX_ELEMENTS, &handle, sizeof handle, elements, sizeof elements);
    SEND(BIND_OBJECT, VERTEX_ELEMENTS, handle);
}

/* With a viewport of positive height, row 0 of the picture is GL's bottom row. */
static void
set_up_framebuffer(void)
{
    create_resource((struct virgl_renderer_resource_create_args){
        .handle = PICTURE,
        .target = TEXTURE_2D,
        .format = RGBA8,
        .bind = VIRGL_RES_BIND_RENDER_TARGET,
        .width = SIDE,
        .height = SIDE,
    });
    SEND(CREATE_OBJECT, SURFACE, SURFACE, PICTURE, RGBA8, 0, 0);
    SEND(SET_FRAMEBUFFER, NO_OBJECT, 1, 0, SURFACE);
    uint32_t half = bits(SIDE / 2.0F);
    SEND(SET_VIEWPORT, NO_OBJECT, 0, half, half, bits(0.5F), half, half, bits(0.5F));
    SEND(CREATE_OBJECT, BLEND, BLEND, 0, 0, ALL_CHANNELS, 0, 0, 0, 0, 0, 0, 0);
    SEND(BIND_OBJECT, BLEND, BLEND);
    SEND(CREATE_OBJECT, RASTERIZER, RASTERIZER, DEPTH_CLIP, bits(1), 0, 0, bits(1), 0, 0, 0);
    SEND(BIND_OBJECT, RASTERIZER, RASTERIZER);
}

static void
write_picture(void)
{
    static unsigned char pixels[SIDE][SIDE][4];
    struct virgl_box box = {.width = SIDE, .height = SIDE, .depth = 1};
    struct iovec memory = {pixels, sizeof pixels};
    require(virgl_renderer_transfer_read_iov(PICTURE, CONTEXT, 0, 0, 0, &box, 0, &memory, 1) == 0,
            "read the picture");
    printf("P3\n%d %d\n255\n", SIDE, SIDE);
    for (int y = SIDE - 1; y >= 0; y--) {
        for (int x = 0; x < SIDE; x++)
            printf("%d %d %d\n", pixels[y][x][0], pixels[y][x][1], pixels[y][x][2]);
    }
}

int
main(void)
{
    static struct virgl_renderer_callbacks callbacks = {.version = 1};
    int flags = VIRGL_RENDERER_USE_EGL | VIRGL_RENDERER_USE_SURFACELESS;
    require(virgl_renderer_init(&callbacks, flags, &callbacks) == 0, "start virglrenderer");
    require(virgl_renderer_context_create(CONTEXT, 4, "glir") == 0, "create its context");

    glir_context *context = glir_context_create();
    require(context != NULL, "start glir");
    const glir_result *linked = link_program(context);
    load_shader(linked, GLIR_STAGE_VERTEX, VERTEX_SHADER);
    load_shader(linked, GLIR_STAGE_FRAGMENT, FRAGMENT_SHADER);
    set_brightness(linked, 0.8F);
    describe_vertices(linked);
    glir_context_destroy(context);

    upload_vertices();
    set_up_framebuffer();
    SEND(CLEAR, NO_OBJECT, FIRST_COLOR, bits(0.2F), bits(0.2F), bits(0.2F), bits(1), 0, 0, 0);
    SEND(DRAW, NO_OBJECT, 0, COUNT(triangle), TRIANGLES, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    write_picture();
    virgl_renderer_cleanup(&callbacks);
    return EXIT_SUCCESS;
}
