command_tests = tests/cli/cli_test.sh tests/cli/glslang_test.sh tests/cli/glslang_peer_test.sh \
	tests/tgsi/runner_test.sh tests/tgsi/shaders_test.sh
EXTRA_DIST += $(command_tests) tests/cli/windows_test.sh tests/lsp \
	tests/ports/constants.py tests/ports/same_bytes.py tests/ports/with-wine \
	tests/gl/run_test.sh tests/support/harness.sh \
	tests/printers/version1.ir tests/printers/version1-vulkan.ir \
	tests/printers/version1-extensions.ir tests/printers/version1-gl.ir \
	tests/printers/version1-matrices.ir tests/printers/version1-fragment.ir \
	tests/printers/version1-mesh.ir tests/printers/version1-rays.ir \
	tests/printers/version1-vendors.ir \
	tests/cli/reflected.vert tests/cli/reflected.frag tests/cli/reflection-version1.json \
	tests/fuzz/compile.findings tests/fuzz/link.findings tests/fuzz/ir.findings

# The runner of shader tests for virglrenderer, and its tests.
EXTRA_DIST += \
	tests/tgsi/conform-tgsi tests/tgsi/count-tgsi tests/tgsi/host.sh tests/tgsi/shaders \
	tests/tgsi/commands.py tests/tgsi/commands_drawing.py tests/tgsi/commands_probes.py \
	tests/tgsi/commands_queries.py tests/tgsi/commands_state.py \
	tests/tgsi/commands_textures.py tests/tgsi/compiler.py tests/tgsi/driver.py \
	tests/tgsi/feedback.py tests/tgsi/fixed_function.py tests/tgsi/formats.py \
	tests/tgsi/framebuffer.py tests/tgsi/mesa.py tests/tgsi/outcome.py \
	tests/tgsi/player.py tests/tgsi/program.py tests/tgsi/protocol.py \
	tests/tgsi/recording.py tests/tgsi/reflection.py tests/tgsi/renderer.py \
	tests/tgsi/report.py tests/tgsi/requirements.py tests/tgsi/script.py \
	tests/tgsi/selection.py tests/tgsi/session.py tests/tgsi/textures.py \
	tests/tgsi/values.py tests/tgsi/vertices.py tests/tgsi/workers.py

# A test that ends in .gl runs under glir-run, and a cross build's programs under its emulator.
TEST_EXTENSIONS = .gl .py .sh
PY_LOG_COMPILER = python3 -B
GL_LOG_COMPILER = ./glir-run
LOG_COMPILER = $(EMULATOR)

.PHONY: list-tests
list-tests:
	@printf '%s\n' $(TESTS)

if CAN_TEST
AM_CPPFLAGS += -I$(srcdir)/tests $(CMOCKA_CFLAGS) $(VULKAN_CFLAGS)
AM_TESTS_ENVIRONMENT = export GLIR_RUN='$(abs_builddir)/glir-run' GLIR_LSP='$(abs_builddir)/$(commands)glir-lsp' \
	GLIRC='$(abs_builddir)/$(commands)glirc' GLSLANG='$(abs_builddir)/$(commands)glslang' \
	LIBGL_ALWAYS_SOFTWARE=1 MESA_SHADER_CACHE_DISABLE=true;
if EMULATED
commands = tests/
check_SCRIPTS = tests/glirc tests/glslang tests/glir-lsp
CLEANFILES += $(check_SCRIPTS)
# With the emulator's whole path, since a test may change PATH.
$(check_SCRIPTS): Makefile
	$(AM_V_GEN)set -- $(EMULATOR) && emulator=$$(command -v "$$1") && shift && \
	printf '#!/bin/sh\nexec "%s" %s "%s" "$$@"\n' "$$emulator" "$$*" \
		'$(abs_builddir)/$(@F)$(EXEEXT)' >$@ && chmod +x $@
endif

# The others are programs for POSIX.
if WINDOWS
TESTS = tests/cli/windows_test.sh
SH_LOG_COMPILER = $(srcdir)/tests/ports/with-wine
else
check_PROGRAMS = $(unit_tests)
TESTS = $(unit_tests) $(command_tests)
if HAVE_JANSSON
TESTS += tests/lsp/server_test.py
endif

check_LTLIBRARIES = tests/libsupport.la tests/libdevice.la
tests_libsupport_la_SOURCES = \
	tests/support/debug_reader.c tests/support/debug_reader.h \
	tests/support/optimized.c tests/support/optimized.h \
	tests/support/machine.c tests/support/machine.h \
	tests/support/random_arithmetic.c \
	tests/support/random_compute.c tests/support/random_shader.c tests/support/random_shader.h \
	tests/support/tgsi.c tests/support/tgsi.h \
	tests/support/rows.h tests/support/rules.c tests/support/rules.h \
	tests/support/support.c tests/support/support.h
tests_libsupport_la_LIBADD = $(CMOCKA_LIBS)
tests_libdevice_la_SOURCES = tests/support/device.h tests/support/tracer.h \
	tests/support/results.c tests/support/results.h
if HAVE_VULKAN
tests_libdevice_la_SOURCES += tests/support/device.c tests/support/gpu.h tests/support/tracer.c
tests_libdevice_la_LIBADD = $(VULKAN_LIBS)
else
tests_libdevice_la_SOURCES += tests/support/no_device.c
endif

# Each is one C file of the same name.
LDADD = tests/libsupport.la libglir-internal.la
AM_LDFLAGS = $(NO_LTO_LDFLAGS)
unit_tests = \
	tests/api/api_test \
	tests/api/budgets_test \
	tests/api/diagnostics_test \
	tests/api/out_of_memory_test \
	tests/api/threads_test \
	tests/api/tools_test \
	tests/api/tree_test \
	tests/arb/code_test \
	tests/arb/interface_test \
	tests/arb/random_test \
	tests/arb/refusals_test \
	tests/arb/walk_test \
	tests/tgsi/code_test \
	tests/tgsi/interface_test \
	tests/tgsi/lower_test \
	tests/tgsi/random_test \
	tests/tgsi/refusals_test \
	tests/glsl/builtins_test \
	tests/glsl/es_rules_test \
	tests/glsl/extension_rules_test \
	tests/glsl/gl_rules_test \
	tests/glsl/interface_rules_test \
	tests/glsl/parametric_rules_test \
	tests/glsl/preprocessor_test \
	tests/glsl/recovery_test \
	tests/glsl/rules_test \
	tests/glsl/scanner_test \
	tests/glsl/shortcut_test \
	tests/glsl/vulkan_rules_test \
	tests/ir/builder_test \
	tests/ir/control_flow_visitor_test \
	tests/ir/search_test \
	tests/ir/visitor_test \
	tests/ir/walker_test \
	tests/link/follow_glslang_test \
	tests/link/follow_glslc_test \
	tests/link/link_test \
	tests/link/numbering_test \
	tests/link/program_test \
	tests/link/raster_state_test \
	tests/link/reflection_test \
	tests/printers/dot_test \
	tests/printers/print_test \
	tests/printers/read_test \
	tests/printers/round_trip_test \
	tests/shaderc/shaderc_test \
	tests/spirv/abort_test \
	tests/spirv/attributes_test \
	tests/spirv/capabilities_test \
	tests/spirv/casts_and_indices_test \
	tests/spirv/compute_derivatives_test \
	tests/spirv/compute_test \
	tests/spirv/cooperative_test \
	tests/spirv/debug_info_test \
	tests/spirv/declared_test \
	tests/spirv/fragment_test \
	tests/spirv/functions_test \
	tests/spirv/heaps_test \
	tests/spirv/interface_test \
	tests/spirv/mesh_test \
	tests/spirv/long_vectors_test \
	tests/spirv/minifloats_test \
	tests/spirv/module_test \
	tests/spirv/opengl_extensions_test \
	tests/spirv/port_test \
	tests/spirv/ray_modules_test \
	tests/spirv/rays_test \
	tests/spirv/relaxed_test \
	tests/spirv/shared_blocks_test \
	tests/spirv/storage_test \
	tests/spirv/subgroup_test \
	tests/spirv/task_test \
	tests/spirv/tensors_test \
	tests/spirv/vendors_test \
	tests/spirv/vulkan_extensions_test \
	tests/spirv/yuv_test \
	tests/talloc/talloc_test \
	tests/util/real_test \
	tests/util/util_test \
	tests/visitors/adjust_position_test \
	tests/visitors/before_each_vertex_test \
	tests/visitors/broadcast_color_test \
	tests/visitors/clamp_colors_test \
	tests/visitors/clone_test \
	tests/visitors/copy_specialized_arrays_test \
	tests/visitors/copy_written_struct_test \
	tests/visitors/expand_operations_test \
	tests/visitors/find_live_test \
	tests/visitors/find_uses_test \
	tests/visitors/flatten_resources_test \
	tests/visitors/gather_uniforms_test \
	tests/visitors/limit_discarded_loops_test \
	tests/visitors/lower_clip_vertex_test \
	tests/visitors/lower_conventions_test \
	tests/visitors/lower_counters_test \
	tests/visitors/lower_depth_mode_test \
	tests/visitors/lower_discard_test \
	tests/visitors/lower_rectangles_test \
	tests/visitors/lower_subgroup_masks_test \
	tests/visitors/lower_subroutines_test \
	tests/visitors/pack_varyings_test \
	tests/visitors/propagate_precise_test \
	tests/visitors/refresh_types_test \
	tests/visitors/remove_unreachable_test \
	tests/visitors/remove_unused_test \
	tests/visitors/select_inputs_test \
	tests/visitors/specialize_calls_test \
	tests/visitors/split_ladders_test \
	tests/visitors/split_per_vertex_test \
	tests/visitors/strip_opaque_members_test \
	tests/visitors/validate_interface_test \
	tests/visitors/validate_test

include tests/ssa/Makefile.am

# All that the library allocates with. .ci/check-install keeps the list whole.
if OWN_TALLOC
tests_api_out_of_memory_test_LDFLAGS = $(AM_LDFLAGS) -Wl,--wrap=malloc -Wl,--wrap=realloc
else
tests_api_out_of_memory_test_LDFLAGS = $(AM_LDFLAGS) -Wl,--wrap=talloc_named_const \
	-Wl,--wrap=_talloc_zero -Wl,--wrap=_talloc_array -Wl,--wrap=_talloc_realloc_array \
	-Wl,--wrap=talloc_strdup
endif
tests_arb_random_test_LDADD = tests/libdevice.la $(LDADD)
tests_shaderc_shaderc_test_LDADD = libshaderc-internal.la libglir-tools.la $(LDADD)
tests_spirv_casts_and_indices_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_compute_derivatives_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_compute_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_mesh_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_vendors_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_rays_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_cooperative_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_declared_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_fragment_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_functions_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_port_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_relaxed_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_shared_blocks_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_storage_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_subgroup_test_LDADD = tests/libdevice.la $(LDADD)
tests_spirv_yuv_test_LDADD = tests/libdevice.la $(LDADD)
tests_tgsi_random_test_LDADD = tests/libdevice.la $(LDADD)
tests_ssa_joins_test_LDADD = tests/libdevice.la $(LDADD)
tests_ssa_random_test_LDADD = tests/libdevice.la $(LDADD)

if HAVE_INT128
unit_tests += tests/spirv/integer_test
endif
tests_spirv_integer_test_LDADD = tests/libdevice.la $(LDADD)

if HAVE_SPIRV_TOOLS
unit_tests += tests/fuzz/findings_test
check_LTLIBRARIES += tests/libtrial.la
endif
tests_libtrial_la_SOURCES = tests/fuzz/trial.c tests/fuzz/trial.h
tests_libtrial_la_LIBADD = $(SPIRV_TOOLS_LIBS) -lstdc++
tests_fuzz_findings_test_LDADD = tests/libtrial.la $(LDADD)

# This takes librenderdoc-dev. tests/renderdoc/step_test.py runs it.
EXTRA_PROGRAMS += tests/renderdoc/capture
EXTRA_DIST += tests/renderdoc/step_test.py tests/renderdoc/sum.comp tests/renderdoc/twice.glsl
tests_renderdoc_capture_LDADD = tests/libdevice.la $(LDADD)

# These take clang. scripts/fuzz builds and runs them.
EXTRA_PROGRAMS += tests/fuzz/compile_fuzzer tests/fuzz/link_fuzzer tests/fuzz/ir_fuzzer
FUZZER = tests/fuzz/fuzzer.c tests/fuzz/mutate.c
FUZZER_LIBS = tests/libtrial.la libglir-internal.la
tests_fuzz_compile_fuzzer_SOURCES = $(FUZZER)
tests_fuzz_compile_fuzzer_CFLAGS = $(AM_CFLAGS) -fsanitize=fuzzer -DTRIAL=try_compiling
tests_fuzz_compile_fuzzer_LDADD = $(FUZZER_LIBS)
tests_fuzz_link_fuzzer_SOURCES = $(FUZZER)
tests_fuzz_link_fuzzer_CFLAGS = $(AM_CFLAGS) -fsanitize=fuzzer -DTRIAL=try_linking
tests_fuzz_link_fuzzer_LDADD = $(FUZZER_LIBS)
tests_fuzz_ir_fuzzer_SOURCES = $(FUZZER)
tests_fuzz_ir_fuzzer_CFLAGS = $(AM_CFLAGS) -fsanitize=fuzzer -DTRIAL=try_reading_ir
tests_fuzz_ir_fuzzer_LDADD = $(FUZZER_LIBS)

include tests/gl/Makefile.am
endif
else
check-local:
	@echo 'The tests need the packages$(MISSING_TEST_PACKAGES); install them and configure again.' >&2
	@exit 1
endif
