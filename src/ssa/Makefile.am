libglir_internal_la_SOURCES += \
	src/ssa/branches.c \
	src/ssa/calls.c \
	src/ssa/constructs.c \
	src/ssa/flatten.c \
	src/ssa/inline.c \
	src/ssa/joins.c \
	src/ssa/kinds.c \
	src/ssa/kinds.def \
	src/ssa/lanes.c \
	src/ssa/loops.c \
	src/ssa/memory.c \
	src/ssa/numbering.c \
	src/ssa/operations.c \
	src/ssa/parts.c \
	src/ssa/print.c \
	src/ssa/simplify.c \
	src/ssa/slots.c \
	src/ssa/ssa.h \
	src/ssa/survey.c \
	src/ssa/survey.h \
	src/ssa/sweep.c \
	src/ssa/unroll.c \
	src/ssa/validate.c \
	src/ssa/values.c \
	src/ssa/variables.c \
	src/ssa/walk.c \
	src/ssa/walk.h
