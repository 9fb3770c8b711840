libglir_internal_la_SOURCES += \
	src/api/compilation.c \
	src/api/compile.c \
	src/api/context.c \
	src/api/context.h \
	src/api/diagnostics.c \
	src/api/include.c \
	src/api/log.c \
	src/api/overrides.c \
	src/api/passes.c \
	src/api/passes.def \
	src/api/program.c \
	src/api/resources.c \
	src/api/result.c \
	src/api/tools.c \
	src/api/tree.c
