libglir_internal_la_SOURCES += \
	src/spirv/abort.c \
	src/spirv/arguments.c \
	src/spirv/atomics.c \
	src/spirv/barriers.c \
	src/spirv/capabilities.c \
	src/spirv/coherence.c \
	src/spirv/constants.c \
	src/spirv/control_flow.c \
	src/spirv/conversions.c \
	src/spirv/cooperative.c \
	src/spirv/encoder.h \
	src/spirv/functions.c \
	src/spirv/heaps.c \
	src/spirv/intrinsics.c \
	src/spirv/memory.c \
	src/spirv/module.c \
	src/spirv/nonuniform.c \
	src/spirv/operations.c \
	src/spirv/rays.c \
	src/spirv/references.c \
	src/spirv/small_types.c \
	src/spirv/source.c \
	src/spirv/spirv.h \
	src/spirv/textures.c \
	src/spirv/types.c \
	src/spirv/variables.c \
	src/spirv/words.c
