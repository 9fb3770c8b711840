libglir_internal_la_SOURCES += \
	src/tgsi/coalesce.c \
	src/tgsi/code.h \
	src/tgsi/emit.c \
	src/tgsi/flow.c \
	src/tgsi/generate.c \
	src/tgsi/intrinsics.c \
	src/tgsi/lanes.c \
	src/tgsi/lower.c \
	src/tgsi/memory.c \
	src/tgsi/opcodes.def \
	src/tgsi/operations.c \
	src/tgsi/places.c \
	src/tgsi/ports.c \
	src/tgsi/print.c \
	src/tgsi/properties.c \
	src/tgsi/reflect.c \
	src/tgsi/refusals.c \
	src/tgsi/registers.c \
	src/tgsi/select.c \
	src/tgsi/select.h \
	src/tgsi/semantics.def \
	src/tgsi/survey.c \
	src/tgsi/sweep.c \
	src/tgsi/textures.c \
	src/tgsi/tgsi.h \
	src/tgsi/variables.c
