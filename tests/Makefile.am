EXTRA_DIST += tests/cli/cli_test.sh tests/printers/version1.ir \
	tests/printers/version1-extensions.ir tests/printers/version1-gl.ir \
	tests/cli/reflected.vert tests/cli/reflected.frag tests/cli/reflection-version1.json

if CAN_TEST
AM_CPPFLAGS += -I$(srcdir)/tests $(CMOCKA_CFLAGS) $(VULKAN_CFLAGS)
AM_TESTS_ENVIRONMENT = GLIRC='$(abs_builddir)/glirc'; export GLIRC;
TESTS = $(check_PROGRAMS) tests/cli/cli_test.sh

check_LTLIBRARIES = tests/libsupport.la tests/libdevice.la
tests_libsupport_la_SOURCES = \
	tests/support/optimized.c tests/support/optimized.h \
	tests/support/random_shader.c tests/support/rules.c tests/support/rules.h \
	tests/support/support.c tests/support/support.h
tests_libsupport_la_LIBADD = $(CMOCKA_LIBS)
tests_libdevice_la_SOURCES = tests/support/device.c tests/support/device.h
tests_libdevice_la_LIBADD = $(VULKAN_LIBS)

# Each is one C file of the same name.
LDADD = tests/libsupport.la libglir-internal.la
check_PROGRAMS = \
	tests/api/api_test \
	tests/glsl/builtins_test \
	tests/glsl/extension_rules_test \
	tests/glsl/gl_rules_test \
	tests/glsl/preprocessor_test \
	tests/glsl/rules_test \
	tests/ir/builder_test \
	tests/ir/control_flow_visitor_test \
	tests/ir/visitor_test \
	tests/ir/walker_test \
	tests/link/link_test \
	tests/link/numbering_test \
	tests/link/program_test \
	tests/link/reflection_test \
	tests/printers/dot_test \
	tests/printers/print_test \
	tests/printers/read_test \
	tests/printers/round_trip_test \
	tests/spirv/capabilities_test \
	tests/spirv/compute_test \
	tests/spirv/fragment_test \
	tests/spirv/integer_test \
	tests/spirv/module_test \
	tests/spirv/port_test \
	tests/spirv/subgroup_test \
	tests/ssa/branches_test \
	tests/ssa/inline_test \
	tests/ssa/loops_test \
	tests/ssa/memory_test \
	tests/ssa/parts_test \
	tests/ssa/random_test \
	tests/ssa/simplify_test \
	tests/ssa/survey_test \
	tests/ssa/sweep_test \
	tests/ssa/walk_test \
	tests/util/util_test \
	tests/visitors/before_each_vertex_test \
	tests/visitors/clamp_colors_test \
	tests/visitors/clone_test \
	tests/visitors/expand_operations_test \
	tests/visitors/find_uses_test \
	tests/visitors/flatten_resources_test \
	tests/visitors/gather_uniforms_test \
	tests/visitors/lower_clip_vertex_test \
	tests/visitors/lower_conventions_test \
	tests/visitors/lower_counters_test \
	tests/visitors/lower_discard_test \
	tests/visitors/lower_rectangles_test \
	tests/visitors/lower_subgroup_masks_test \
	tests/visitors/lower_subroutines_test \
	tests/visitors/pack_varyings_test \
	tests/visitors/propagate_precise_test \
	tests/visitors/refresh_types_test \
	tests/visitors/remove_unreachable_test \
	tests/visitors/remove_unused_test \
	tests/visitors/specialize_calls_test \
	tests/visitors/split_ladders_test \
	tests/visitors/split_per_vertex_test \
	tests/visitors/strip_opaque_members_test \
	tests/visitors/validate_test

tests_spirv_compute_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_fragment_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_integer_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_port_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_subgroup_test_LDADD = tests/libdevice.la $(LDADD)
tests_ssa_random_test_LDADD = tests/libdevice.la $(LDADD)
else
check-local:
	@echo 'The tests need the packages$(MISSING_TEST_PACKAGES); install them and configure again.' >&2
	@exit 1
endif
