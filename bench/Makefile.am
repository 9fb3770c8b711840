EXTRA_DIST += bench/compare.py
EXTRA_PROGRAMS = bench/phases
CLEANFILES += $(EXTRA_PROGRAMS)
bench_phases_LDADD = libglir-internal.la

SHADERS = $(srcdir)/examples/shaders
GLSLC = glslc

# make bench [SHADERS=folder] [GLSLC=program]
.PHONY: bench
bench: all
	@$(MAKE) $(AM_MAKEFLAGS) bench/phases$(EXEEXT)
	@python3 $(srcdir)/bench/compare.py --phases bench/phases --glirc ./glirc \
		--glslc '$(GLSLC)' '$(SHADERS)'
