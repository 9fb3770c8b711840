if HAVE_GL
gl_tests = \
	tests/gl/assembly_test.gl \
	tests/gl/evaluators_test.gl \
	tests/gl/feedback_test.gl \
	tests/gl/fixed_function_test.gl \
	tests/gl/lists_test.gl \
	tests/gl/objects_test.gl \
	tests/gl/out_of_memory_test.gl \
	tests/gl/pixels_test.gl \
	tests/gl/samplers_test.gl \
	tests/gl/sharing_test.gl
check_PROGRAMS += $(gl_tests) tests/gl/paint
TESTS += $(gl_tests) tests/gl/run_test.sh

check_LTLIBRARIES += tests/libsurface.la tests/libcanvas.la
tests_libsurface_la_SOURCES = tests/gl/surface.c tests/gl/surface.h
tests_libsurface_la_LIBADD = $(OPENGL_LIBS)
tests_libcanvas_la_SOURCES = tests/gl/canvas.c tests/gl/canvas.h
tests_libcanvas_la_LIBADD = tests/libsurface.la
tests_gl_paint_LDADD = tests/libsurface.la
tests_gl_assembly_test_gl_LDADD = tests/libcanvas.la $(LDADD)
tests_gl_evaluators_test_gl_LDADD = tests/libcanvas.la $(LDADD)
tests_gl_feedback_test_gl_LDADD = tests/libcanvas.la $(LDADD)
tests_gl_fixed_function_test_gl_LDADD = tests/libcanvas.la $(LDADD)
tests_gl_lists_test_gl_LDADD = tests/libcanvas.la $(LDADD)
tests_gl_objects_test_gl_LDADD = tests/libcanvas.la $(LDADD)
tests_gl_out_of_memory_test_gl_LDADD = tests/libcanvas.la $(LDADD) $(DL_LIBS)
tests_gl_pixels_test_gl_LDADD = tests/libcanvas.la $(LDADD)
tests_gl_samplers_test_gl_LDADD = tests/libcanvas.la $(LDADD)
tests_gl_sharing_test_gl_LDADD = tests/libcanvas.la $(LDADD)
tests_gl_out_of_memory_test_gl_LDFLAGS = $(AM_LDFLAGS) -export-dynamic
endif
