# The tests link this one, in which every function can be reached.
noinst_LTLIBRARIES = libglir-internal.la
libglir_internal_la_LIBADD = $(TALLOC_LIBS) $(LIBM)
libglir_internal_la_SOURCES =
include src/util/Makefile.am
include src/ir/Makefile.am
include src/visitors/Makefile.am
include src/printers/Makefile.am
include src/glsl/Makefile.am
include src/index/Makefile.am
include src/link/Makefile.am
include src/ssa/Makefile.am
include src/spirv/Makefile.am
include src/arb/Makefile.am
include src/tgsi/Makefile.am
include src/api/Makefile.am
if OWN_TALLOC
libglir_internal_la_SOURCES += src/talloc/talloc.c src/talloc/talloc.h
endif

lib_LTLIBRARIES = libglir.la
libglir_la_SOURCES =
libglir_la_LIBADD = libglir-internal.la
# Without the tag of AM_LIBTOOLFLAGS, since this one is installed as an archive too.
libglir_la_LIBTOOLFLAGS =
libglir_la_LDFLAGS = -version-info 0:0:0 -no-undefined $(PACKING_LDFLAGS)
EXTRA_DIST += src/api/libglir.map
if WINDOWS
libglir_la_LDFLAGS += -Wc,-static-libgcc -export-symbols-regex '^glir_'
endif
if HAVE_VERSION_SCRIPT
libglir_la_LDFLAGS += -Wl,--version-script=$(srcdir)/src/api/libglir.map
EXTRA_libglir_la_DEPENDENCIES = src/api/libglir.map
endif

noinst_LTLIBRARIES += libglir-tools.la
libglir_tools_la_SOURCES = src/system/system.h src/tools/tools.c src/tools/tools.h
if WINDOWS
libglir_tools_la_SOURCES += src/system/windows.c
else
libglir_tools_la_SOURCES += src/system/posix.c
endif

# The driver that both commands have. libglir is linked in, since loading it would be a good part
# of a short run.
CLI_CPPFLAGS = $(PUBLIC_CPPFLAGS) -I$(srcdir)/src
CLI_LIBS = libglir-cli.a libglir-internal.la libglir-tools.la
noinst_LIBRARIES = libglir-cli.a
libglir_cli_a_CPPFLAGS = $(CLI_CPPFLAGS)
libglir_cli_a_SOURCES = \
	src/cli/arguments.c \
	src/cli/arguments.h \
	src/cli/batch.c \
	src/cli/batch.h \
	src/cli/commands.h \
	src/cli/common.c \
	src/cli/common.h \
	src/cli/driver.c \
	src/cli/driver.h \
	src/cli/files.c \
	src/cli/files.h \
	src/cli/flags.c \
	src/cli/flags.h \
	src/cli/glslang.h \
	src/cli/glslang_command.c \
	src/cli/glslang_flags.c \
	src/cli/glslang_limits.c \
	src/cli/glslang_messages.c \
	src/cli/glslc_command.c \
	src/cli/glslc_flags.c \
	src/cli/glslc_flags.h \
	src/cli/includes.c \
	src/cli/includes.h \
	src/cli/job.c \
	src/cli/job.h \
	src/cli/outputs.c \
	src/cli/outputs.h \
	src/cli/overwrites.c \
	src/cli/overwrites.h \
	src/cli/reflection.c \
	src/cli/reflection.h \
	src/cli/rules.c \
	src/cli/rules.h \
	src/cli/sarif.c \
	src/cli/sarif.h \
	src/cli/settings.c \
	src/cli/settings.h \
	src/cli/staging.c \
	src/cli/staging.h \
	src/cli/words.c \
	src/cli/words.h

bin_PROGRAMS = glirc
glirc_CPPFLAGS = $(CLI_CPPFLAGS)
glirc_LDFLAGS = $(QUICK_START_LDFLAGS)
glirc_LDADD = $(CLI_LIBS)
glirc_SOURCES = src/cli/main.c

# In a folder of its own, where it shadows the system's only for those who ask. Automake installs a
# folder with `exec` in its name along with the other programs.
glslangexecdir = $(pkglibdir)/glslang
glslangexec_PROGRAMS = glslang
glslang_CPPFLAGS = $(CLI_CPPFLAGS)
glslang_LDFLAGS = $(QUICK_START_LDFLAGS)
glslang_LDADD = $(CLI_LIBS)
glslang_SOURCES = src/cli/glslang_main.c

noinst_LTLIBRARIES += libshaderc-internal.la
libshaderc_internal_la_CPPFLAGS = $(PUBLIC_CPPFLAGS) -I$(srcdir)/src $(TALLOC_CFLAGS)
libshaderc_internal_la_SOURCES = \
	src/shaderc/abi.h \
	src/shaderc/compile.c \
	src/shaderc/includes.c \
	src/shaderc/limits.c \
	src/shaderc/options.c \
	src/shaderc/results.c \
	src/shaderc/shim.h

# In a folder of its own, where it shadows the system's only for those who ask. It has glir within,
# so that it is one file to swap.
shadercexecdir = $(pkglibdir)/shaderc
shadercexec_LTLIBRARIES = libshaderc.la
libshaderc_la_SOURCES =
libshaderc_la_LIBADD = libshaderc-internal.la libglir-tools.la libglir-internal.la
libshaderc_la_LIBTOOLFLAGS =
libshaderc_la_LDFLAGS = -version-info 1:0:0 -no-undefined -export-symbols-regex '^shaderc_'
if WINDOWS
libshaderc_la_LDFLAGS += -Wc,-static-libgcc -bindir '$(shadercexecdir)'
endif

shadercpkgconfigdir = $(shadercexecdir)/pkgconfig
shadercpkgconfig_DATA = shaderc.pc

include src/gl/Makefile.am
include src/lsp/Makefile.am

# The second names of glslang and of shaderc's archive. Windows has no links to rely on.
if WINDOWS
ALIAS = cp -p
else
ALIAS = ln -sf
endif

uninstall-local:
	rm -f '$(DESTDIR)$(glslangexecdir)/glslangValidator$(EXEEXT)' \
		'$(DESTDIR)$(shadercexecdir)/libshaderc_combined.a'

# An archive has no visibility of its own. As one object, it can hide all but the names of its API,
# so that the rest cannot clash with those of the program that embeds it.
install-exec-hook:
if VALIDATES
	@echo 'warning: this build validates its IR, and so is several times slower' >&2
endif
	@hide() { \
		test -f "$$2" && test -n '$(OBJCOPY)' || return 0; \
		$(LD) -r $(MERGING_LDFLAGS) -o "$$1.o" --whole-archive "$$2" && \
		$(OBJCOPY) --wildcard -G "$$1_*" -G "_$$1_*" -R '.gnu.lto_*' -R '.gnu.debuglto_*' "$$1.o" && \
		rm -f "$$2" && $(AR) cr "$$2" "$$1.o" && $(RANLIB) "$$2" && rm -f "$$1.o"; \
	}; \
	hide glir '$(DESTDIR)$(libdir)/libglir.a' && hide shaderc '$(DESTDIR)$(shadercexecdir)/libshaderc.a'
	cd '$(DESTDIR)$(glslangexecdir)' && \
		$(ALIAS) "$$(echo glslang | sed '$(transform)')$(EXEEXT)" glslangValidator$(EXEEXT)
	cd '$(DESTDIR)$(shadercexecdir)' && \
		{ test ! -f libshaderc.a || $(ALIAS) libshaderc.a libshaderc_combined.a; }
