ACLOCAL_AMFLAGS = -I m4

PUBLIC_CPPFLAGS = -D_XOPEN_SOURCE=700 -I$(srcdir)/include
AM_CPPFLAGS = $(PUBLIC_CPPFLAGS) -Isrc -I$(srcdir)/src $(TALLOC_CFLAGS)
AM_CFLAGS = $(GLIR_CFLAGS) $(LTO_CFLAGS)

pkginclude_HEADERS = include/glir/glir.h include/glir/ir.h
pkgconfig_DATA = glir.pc
EXTRA_DIST = LICENSE README.md docs examples scripts
EXTRA_PROGRAMS =
CLEANFILES = $(EXTRA_PROGRAMS)

include src/Makefile.am
include tests/Makefile.am
include bench/Makefile.am
