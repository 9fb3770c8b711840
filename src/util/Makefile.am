libglir_internal_la_SOURCES += \
	src/util/arena.c \
	src/util/arena.h \
	src/util/atom.c \
	src/util/atom.h \
	src/util/budgets.c \
	src/util/budgets.h \
	src/util/common.h \
	src/util/decimal.c \
	src/util/decimal.h \
	src/util/diagnostics.c \
	src/util/diagnostics.h \
	src/util/hash.h \
	src/util/limits.h \
	src/util/map.c \
	src/util/map.h \
	src/util/packed.h \
	src/util/real.c \
	src/util/real.h \
	src/util/sorted.h \
	src/util/source.c \
	src/util/source.h \
	src/util/suggest.c \
	src/util/suggest.h \
	src/util/text.c \
	src/util/text.h \
	src/util/vector.c \
	src/util/vector.h
