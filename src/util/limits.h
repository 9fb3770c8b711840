/* The fixed limits on what the compiler takes on. docs/limits.md explains these to users. */
#pragma once

enum {
    /* An expression that grows taller than this is continued from a temporary. */
    LIMIT_EXPRESSION_HEIGHT = 48,
    /* Arrays and structs within one another. */
    LIMIT_TYPE_DEPTH = 64,
    /* The members of a struct, with those of the structs within it. Bounds a walk over a type. */
    LIMIT_TYPE_MEMBERS = 1 << 18,
    /* Its own members: as many as SPIR-V allows. */
    LIMIT_STRUCT_MEMBERS = 16383,
    /* The scalars in one type: at 16 bytes for each, its size still fits 32 bits. */
    LIMIT_TYPE_COMPONENTS = (1 << 28) - 1,
    /* The scalars in a constant, or in a value that is copied or compared piece by piece. */
    LIMIT_VALUE_COMPONENTS = 1 << 18,
    LIMIT_NAME_LENGTH = 1024,
    /* Desktop drivers set no such limit. */
    LIMIT_GL_NAME_LENGTH = 1 << 15,
    LIMIT_MUTED_ERRORS = 20000,
    LIMIT_LOCATIONS = 4096,
    LIMIT_FEEDBACK_BUFFERS = 4,
    /* The copies of functions in a stage, for calls that pass samplers in structs or arrays. */
    LIMIT_SPECIALIZED_FUNCTIONS = 4096,
    /* The bindings of atomic counters under the relaxed rules: each is a walk over the shader. */
    LIMIT_COUNTER_BLOCKS = 256,
    LIMIT_COUNTER_BYTES = 1 << 20, /* in one of those */
    /* The resources of one program that reflection lists. */
    LIMIT_RESOURCES = 1 << 18,
    /* For ARB: the rounds of a loop, and of one whose end depends on the inputs. */
    LIMIT_ARB_ROUNDS = 1 << 16,
    LIMIT_ARB_OPEN_ROUNDS = 1024,
    /* The floats that a stage works out, and the steps that it may take to find them. */
    LIMIT_ARB_VALUES = 1 << 20,
    LIMIT_ARB_WORK = 1 << 25,
    /* For a backend that has no calls: the steps of the walk, and the depth at which a call stands.
     */
    LIMIT_INLINING_WORK = 1 << 23,
    LIMIT_INLINING_DEPTH = 256,
    /* What the tokens of TGSI, or virglrenderer's tables, have room for. */
    LIMIT_TGSI_REGISTERS = 32767,
    LIMIT_TGSI_IMMEDIATES = 1024,
    LIMIT_TGSI_PORTS = 63,
    LIMIT_TGSI_SLOTS = 32,
    LIMIT_TGSI_INSTRUCTIONS = 1 << 18,
};
