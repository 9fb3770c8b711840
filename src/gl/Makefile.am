if HAVE_GL
# Named as libglvnd's GLX wants it. EGL takes any name, from the JSON file.
pkglib_LTLIBRARIES = libGLX_glir.la
libGLX_glir_la_CPPFLAGS = $(PUBLIC_CPPFLAGS) $(TALLOC_CFLAGS)
libGLX_glir_la_LIBADD = libglir-internal.la $(DL_LIBS)
libGLX_glir_la_LDFLAGS = -no-undefined -shared -export-symbols-regex '^__(egl|glx)_Main$$'
libGLX_glir_la_SOURCES = \
	src/gl/assembly.c \
	src/gl/attributes.c \
	src/gl/capabilities.c \
	src/gl/context.c \
	src/gl/context.h \
	src/gl/draw.c \
	src/gl/draw.h \
	src/gl/draws.def \
	src/gl/driver.c \
	src/gl/driver.h \
	src/gl/dump.c \
	src/gl/entry_points.c \
	src/gl/environment.h \
	src/gl/evaluators.c \
	src/gl/executable.c \
	src/gl/executable.h \
	src/gl/families.def \
	src/gl/fixed_fragment.c \
	src/gl/fixed_stages.c \
	src/gl/fixed_vertex.c \
	src/gl/handles.c \
	src/gl/instances.c \
	src/gl/limits.def \
	src/gl/lists.c \
	src/gl/objects.h \
	src/gl/old_queries.c \
	src/gl/parts.c \
	src/gl/pipelines.c \
	src/gl/pixel_rectangles.c \
	src/gl/program_queries.c \
	src/gl/programs.c \
	src/gl/queries.c \
	src/gl/raster_position.c \
	src/gl/raster_state.c \
	src/gl/recorded_arrays.c \
	src/gl/resources.c \
	src/gl/samplers.c \
	src/gl/scripts.c \
	src/gl/shaders.c \
	src/gl/shadows.c \
	src/gl/stages.c \
	src/gl/state_uniforms.c \
	src/gl/subroutines.c \
	src/gl/support.c \
	src/gl/support.h \
	src/gl/uniform_commands.c \
	src/gl/uniforms.c \
	src/gl/vendor.c \
	src/gl/vendor.h \
	src/gl/vendor_egl.c \
	src/gl/vendor_glx.c \
	src/gl/vertex_commands.c \
	src/gl/vertex_formats.c \
	src/gl/vertices.h

vendordir = $(pkglibdir)
vendor_DATA = egl_vendor.json
CLEANFILES += egl_vendor.json

bin_PROGRAMS += glir-run
glir_run_CPPFLAGS = $(PUBLIC_CPPFLAGS) -DLAYER_FOLDER='"$(pkglibdir)"'
glir_run_LDADD =
glir_run_SOURCES = src/gl/environment.h src/gl/run.c
endif

egl_vendor.json:
	$(AM_V_GEN)echo '{"file_format_version": "1.0.0", "ICD": {"library_path": "libGLX_glir.so.0"}}' >$@
