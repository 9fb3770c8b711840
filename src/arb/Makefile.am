libglir_internal_la_SOURCES += \
	src/arb/access.c \
	src/arb/arb.h \
	src/arb/ends.c \
	src/arb/functions.c \
	src/arb/generate.c \
	src/arb/graph.c \
	src/arb/graph.h \
	src/arb/logic.c \
	src/arb/opcodes.def \
	src/arb/operations.c \
	src/arb/paths.c \
	src/arb/print.c \
	src/arb/products.c \
	src/arb/refusals.c \
	src/arb/registers.c \
	src/arb/schedule.c \
	src/arb/select.c \
	src/arb/simplify.c \
	src/arb/sources.c \
	src/arb/stage.h \
	src/arb/state.c \
	src/arb/textures.c \
	src/arb/uniforms.c \
	src/arb/varyings.c \
	src/arb/walk.c \
	src/arb/walk.h
