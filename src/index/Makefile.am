libglir_internal_la_SOURCES += \
	src/index/builtins.c \
	src/index/complete.c \
	src/index/describe.c \
	src/index/entries.h \
	src/index/index.h \
	src/index/listen.c \
	src/index/macros.c \
	src/index/occurrences.c
