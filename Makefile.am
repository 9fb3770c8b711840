ACLOCAL_AMFLAGS = -I m4

PUBLIC_CPPFLAGS = -D_XOPEN_SOURCE=700 -I$(srcdir)/include $(BORROWED_CPPFLAGS)
AM_CPPFLAGS = $(PUBLIC_CPPFLAGS) -Isrc -I$(srcdir)/src $(TALLOC_CFLAGS)
AM_CFLAGS = $(GLIR_CFLAGS) $(LTO_CFLAGS)
# Archives and programs take the position-independent objects too, so libtool need make no others.
AM_LIBTOOLFLAGS = --tag=disable-static
ARFLAGS = cr

pkginclude_HEADERS = include/glir/glir.h include/glir/ir.h include/glir/tools.h
pkgconfig_DATA = glir.pc
cmakedir = $(libdir)/cmake/glir
cmake_DATA = cmake/glirConfig.cmake cmake/glirConfigVersion.cmake
EXTRA_DIST = LICENSE README.md docs examples scripts

dist_man_MANS = man/glirc.1 man/libglir.3
completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = completions/glirc
if HAVE_JANSSON
dist_man_MANS += man/glir-lsp.1
endif
if HAVE_GL
dist_man_MANS += man/glir-run.1
dist_completion_DATA += completions/glir-run
endif
doc_DATA = NEWS docs/arb.md docs/tgsi.md docs/architecture.md docs/command-line.md docs/conformance.md \
	docs/debugging.md docs/developing.md docs/diagnostics.md docs/embedding.md docs/extending.md \
	docs/extensions.md docs/glir-run.md docs/glslang.md \
	docs/ir.md docs/jellyfish.png docs/language.md docs/language-server.md \
	docs/limits.md docs/linking.md \
	docs/meshes-and-rays.md docs/optimizer.md docs/platforms.md docs/reflection.md \
	docs/speed.md docs/speed.svg docs/spheres.png docs/support.md docs/vendors.md docs/webassembly.md

# A tarball must build without these two.
AM_DISTCHECK_CONFIGURE_FLAGS = BISON=false FLEX=false

EXTRA_PROGRAMS =
CLEANFILES = $(EXTRA_PROGRAMS)

distclean-local:
	rm -rf borrowed

# Automake makes these for `all` and `check`, but not for a single program.
.PHONY: generated
generated: $(BUILT_SOURCES)

include src/Makefile.am
include tests/Makefile.am
include bench/Makefile.am
include src/wasm/Makefile.am
