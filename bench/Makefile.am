EXTRA_DIST += bench/build.py bench/chart.py bench/corpus.py bench/editor.py bench/processes.py \
	bench/run.py bench/swap.py
EXTRA_PROGRAMS += bench/empty bench/phases bench/programs
CLEANFILES += bench.json bench-build.json

bench_empty_LDADD =
bench_phases_SOURCES = bench/phases.c bench/measure.c bench/measure.h
bench_phases_LDADD = libglir-internal.la
bench_phases_LDFLAGS =
bench_programs_SOURCES = bench/programs.c bench/measure.c tests/gl/surface.c
bench_programs_CPPFLAGS = $(PUBLIC_CPPFLAGS) -I$(srcdir)/tests
bench_programs_LDADD = libglir-internal.la $(OPENGL_LIBS)
bench_programs_LDFLAGS =

SHADERS = $(srcdir)/examples/shaders
GLSLC = glslc
ROUNDS = 7

# make bench [SHADERS=folder] [GLSLC=program] [ROUNDS=number]
.PHONY: bench bench-chart fit-to-measure
bench: fit-to-measure all
	@$(MAKE) $(AM_MAKEFLAGS) bench/empty$(EXEEXT) bench/phases$(EXEEXT) \
		$$(test -z '$(OPENGL_LIBS)' || echo bench/programs$(EXEEXT))
	@python3 -B $(srcdir)/bench/run.py --glslc '$(GLSLC)' --rounds '$(ROUNDS)' --json bench.json \
		'$(SHADERS)'

fit-to-measure:
if VALIDATES
	@echo 'This build validates its IR. Measure one that is configured without that.' >&2; exit 1
endif

# make bench-build COMMANDS=file [GLSLC=program] [ROUNDS=number]
.PHONY: bench-build
bench-build: fit-to-measure all
	@$(MAKE) $(AM_MAKEFLAGS) bench/empty$(EXEEXT)
	@python3 -B $(srcdir)/bench/build.py --glslc '$(GLSLC)' --rounds '$(ROUNDS)' \
		--json bench-build.json '$(COMMANDS)'

# make bench-editor [SHADERS=folder or file] [GLSLC=program]
.PHONY: bench-editor
bench-editor: fit-to-measure all
	@python3 $(srcdir)/bench/editor.py --glslc '$(GLSLC)' ./glir-lsp$(EXEEXT) '$(SHADERS)'

# Draws the README's chart from what `make bench bench-build` left, and from any runs that were set aside.
bench-chart:
	python3 -B $(srcdir)/bench/chart.py $(srcdir)/docs/speed.svg bench*.json

EXTRA_LTLIBRARIES = bench/shaderc_timer.la
CLEANFILES += $(EXTRA_LTLIBRARIES)
bench_shaderc_timer_la_LIBADD = $(DL_LIBS)
bench_shaderc_timer_la_LDFLAGS = -module -shared -avoid-version -rpath $(abs_builddir)
bench_shaderc_timer_la_CFLAGS = $(AM_CFLAGS) -fvisibility=default

# make bench-swap COMMAND='a program that uses libshaderc, with its arguments'
.PHONY: bench-swap
bench-swap: fit-to-measure all
	@$(MAKE) $(AM_MAKEFLAGS) bench/shaderc_timer.la
	@python3 $(srcdir)/bench/swap.py --timer bench/.libs/shaderc_timer.so \
		--library .libs/libshaderc.so.1 -- $(COMMAND)

EXTRA_DIST += bench/kernels
EXTRA_PROGRAMS += bench/time_kernels
bench_time_kernels_SOURCES = bench/time_kernels.c bench/measure.c
bench_time_kernels_LDADD = tests/libdevice.la $(LDADD) -lm

KERNEL_ROUNDS = 25

# make bench-kernels [GLSLC=program] [KERNEL_ROUNDS=number]. It needs what the tests do.
.PHONY: bench-kernels
bench-kernels: all
	@$(MAKE) $(AM_MAKEFLAGS) bench/time_kernels$(EXEEXT)
	@bench/time_kernels$(EXEEXT) ./glirc$(EXEEXT) '$(GLSLC)' $(srcdir)/bench/kernels \
		'$(KERNEL_ROUNDS)'
