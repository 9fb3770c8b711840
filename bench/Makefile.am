EXTRA_DIST += bench/compare.py bench/swap.py
EXTRA_PROGRAMS = bench/phases
CLEANFILES += $(EXTRA_PROGRAMS)
bench_phases_LDFLAGS =
bench_phases_LDADD = libglir-internal.la

SHADERS = $(srcdir)/examples/shaders
GLSLC = glslc

# make bench [SHADERS=folder] [GLSLC=program]
.PHONY: bench
bench: all
	@$(MAKE) $(AM_MAKEFLAGS) bench/phases$(EXEEXT)
	@python3 $(srcdir)/bench/compare.py --phases bench/phases --glirc ./glirc \
		--glslc '$(GLSLC)' '$(SHADERS)'

EXTRA_LTLIBRARIES = bench/shaderc_timer.la
CLEANFILES += $(EXTRA_LTLIBRARIES)
bench_shaderc_timer_la_LIBADD = $(DL_LIBS)
bench_shaderc_timer_la_LDFLAGS = -module -shared -avoid-version -rpath $(abs_builddir)
bench_shaderc_timer_la_CFLAGS = $(AM_CFLAGS) -fvisibility=default

# make bench-swap COMMAND='a program that uses libshaderc, with its arguments'
.PHONY: bench-swap
bench-swap: all
	@$(MAKE) $(AM_MAKEFLAGS) bench/shaderc_timer.la
	@python3 $(srcdir)/bench/swap.py --timer bench/.libs/shaderc_timer.so \
		--library .libs/libshaderc.so.1 -- $(COMMAND)
