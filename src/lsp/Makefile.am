if HAVE_JANSSON
bin_PROGRAMS += glir-lsp
glir_lsp_CPPFLAGS = $(CLI_CPPFLAGS) $(JANSSON_CFLAGS)
glir_lsp_LDFLAGS =
glir_lsp_LDADD = $(CLI_LIBS) $(JANSSON_LIBS)
glir_lsp_SOURCES = \
	src/lsp/analysis.c \
	src/lsp/analysis.h \
	src/lsp/builds.c \
	src/lsp/builds.h \
	src/lsp/completion.c \
	src/lsp/cursor.c \
	src/lsp/cursor.h \
	src/lsp/diagnostics.c \
	src/lsp/documents.c \
	src/lsp/hover.c \
	src/lsp/main.c \
	src/lsp/navigation.c \
	src/lsp/paths.c \
	src/lsp/paths.h \
	src/lsp/positions.c \
	src/lsp/positions.h \
	src/lsp/rename.c \
	src/lsp/server.c \
	src/lsp/server.h \
	src/lsp/session.c \
	src/lsp/skipped.c \
	src/lsp/symbols.c \
	src/lsp/transport.c \
	src/lsp/transport.h \
	src/lsp/unit.c \
	src/lsp/unit.h \
	src/lsp/uses.c \
	src/lsp/uses.h \
	src/lsp/workspace.c \
	src/lsp/workspace.h
endif
