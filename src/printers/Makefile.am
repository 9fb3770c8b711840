libglir_internal_la_SOURCES += \
	src/printers/dot.c \
	src/printers/print.c \
	src/printers/printers.h \
	src/printers/read.c \
	src/printers/read_arguments.c \
	src/printers/read_rvalues.c \
	src/printers/read_types.c \
	src/printers/read_words.c \
	src/printers/reader.h \
	src/printers/sexpr.c \
	src/printers/sexpr.h \
	src/printers/spelling.c \
	src/printers/spelling.h
