# The tests link this one, in which every function can be reached.
noinst_LTLIBRARIES = libglir-internal.la
libglir_internal_la_LIBADD = $(TALLOC_LIBS) $(LIBM)
libglir_internal_la_SOURCES = $(GENERATED) \
	src/util/arena.c \
	src/util/arena.h \
	src/util/atom.c \
	src/util/atom.h \
	src/util/budgets.c \
	src/util/budgets.h \
	src/util/common.h \
	src/util/decimal.c \
	src/util/decimal.h \
	src/util/diagnostics.c \
	src/util/diagnostics.h \
	src/util/hash.h \
	src/util/limits.h \
	src/util/map.c \
	src/util/map.h \
	src/util/sorted.h \
	src/util/source.c \
	src/util/source.h \
	src/util/suggest.c \
	src/util/suggest.h \
	src/util/text.c \
	src/util/text.h \
	src/util/vector.c \
	src/util/vector.h \
	src/ir/builder.c \
	src/ir/builder.h \
	src/ir/builtin_types.c \
	src/ir/constant_operands.c \
	src/ir/constant_operands.h \
	src/ir/expand.c \
	src/ir/fold.c \
	src/ir/fold.h \
	src/ir/image_formats.def \
	src/ir/layout.c \
	src/ir/layout.h \
	src/ir/names.c \
	src/ir/node.c \
	src/ir/node.h \
	src/ir/nodes.def \
	src/ir/operation.c \
	src/ir/operation.h \
	src/ir/ordering.c \
	src/ir/ordering.h \
	src/ir/operations.def \
	src/ir/pattern.c \
	src/ir/pattern.h \
	src/ir/properties.def \
	src/ir/qualifiers.c \
	src/ir/qualifiers.h \
	src/ir/queries.c \
	src/ir/queries.h \
	src/ir/scalar.c \
	src/ir/scalar.h \
	src/ir/search.c \
	src/ir/search.h \
	src/ir/specialization.c \
	src/ir/specialization.h \
	src/ir/stages.h \
	src/ir/subgroup_operations.def \
	src/ir/system_values.def \
	src/ir/texture.c \
	src/ir/texture.h \
	src/ir/type.c \
	src/ir/type.h \
	src/ir/visitor.c \
	src/ir/visitor.h \
	src/ir/walker.c \
	src/ir/walker.h \
	src/visitors/adjust_position.c \
	src/visitors/before_each_vertex.c \
	src/visitors/broadcast_color.c \
	src/visitors/clamp_colors.c \
	src/visitors/clone.c \
	src/visitors/copy_specialized_arrays.c \
	src/visitors/expand_operations.c \
	src/visitors/find_live.c \
	src/visitors/find_uses.c \
	src/visitors/flatten_resources.c \
	src/visitors/gather_uniforms.c \
	src/visitors/limit_discarded_loops.c \
	src/visitors/lower_clip_vertex.c \
	src/visitors/lower_conventions.c \
	src/visitors/lower_counters.c \
	src/visitors/lower_depth_mode.c \
	src/visitors/lower_discard.c \
	src/visitors/lower_rectangles.c \
	src/visitors/lower_subgroup_masks.c \
	src/visitors/lower_subroutines.c \
	src/visitors/pack_varyings.c \
	src/visitors/propagate_precise.c \
	src/visitors/refresh_types.c \
	src/visitors/remove_unreachable.c \
	src/visitors/remove_unused.c \
	src/visitors/select_inputs.c \
	src/visitors/specialize_calls.c \
	src/visitors/split_ladders.c \
	src/visitors/split_per_vertex.c \
	src/visitors/strip_opaque_members.c \
	src/visitors/validate.c \
	src/visitors/validate.h \
	src/visitors/validate_declarations.c \
	src/visitors/validate_interface.c \
	src/visitors/validate_values.c \
	src/visitors/visitors.h \
	src/printers/dot.c \
	src/printers/print.c \
	src/printers/printers.h \
	src/printers/read.c \
	src/printers/read_rvalues.c \
	src/printers/read_types.c \
	src/printers/read_words.c \
	src/printers/reader.h \
	src/printers/sexpr.c \
	src/printers/sexpr.h \
	src/printers/spelling.c \
	src/printers/spelling.h \
	src/glsl/assignments.c \
	src/glsl/ast.c \
	src/glsl/ast.h \
	src/glsl/attributes.c \
	src/glsl/block_layout.c \
	src/glsl/blocks.c \
	src/glsl/builtin_atomics.c \
	src/glsl/builtin_calls.c \
	src/glsl/builtin_constants.c \
	src/glsl/builtin_functions.c \
	src/glsl/builtin_functions.def \
	src/glsl/builtin_functions.h \
	src/glsl/builtin_sizes.c \
	src/glsl/builtin_state.c \
	src/glsl/builtin_textures.c \
	src/glsl/builtin_variables.c \
	src/glsl/builtin_variables.h \
	src/glsl/calls.c \
	src/glsl/checker.c \
	src/glsl/checker.h \
	src/glsl/conditionals.c \
	src/glsl/constants.c \
	src/glsl/constructors.c \
	src/glsl/conversions.c \
	src/glsl/debug_print.c \
	src/glsl/define.c \
	src/glsl/device_limits.c \
	src/glsl/device_limits.def \
	src/glsl/device_limits.h \
	src/glsl/directives.c \
	src/glsl/evaluate.c \
	src/glsl/expressions.c \
	src/glsl/features.def \
	src/glsl/feedback.c \
	src/glsl/frontend.c \
	src/glsl/frontend.h \
	src/glsl/functions.c \
	src/glsl/interface.c \
	src/glsl/invert_y.c \
	src/glsl/keywords.c \
	src/glsl/keywords.h \
	src/glsl/language.c \
	src/glsl/language.h \
	src/glsl/layout_qualifiers.c \
	src/glsl/lexer.c \
	src/glsl/lexer.h \
	src/glsl/literal.c \
	src/glsl/literal.h \
	src/glsl/logic.c \
	src/glsl/macros.c \
	src/glsl/nonuniform.c \
	src/glsl/operators.c \
	src/glsl/ordering.c \
	src/glsl/overloads.c \
	src/glsl/overloads.h \
	src/glsl/precision.c \
	src/glsl/predefined.c \
	src/glsl/preprocessor.c \
	src/glsl/preprocessor.h \
	src/glsl/print_tokens.c \
	src/glsl/qualifiers.c \
	src/glsl/redeclarations.c \
	src/glsl/references.c \
	src/glsl/requalifications.c \
	src/glsl/scan_ahead.c \
	src/glsl/scanner.h \
	src/glsl/scope.c \
	src/glsl/selections.c \
	src/glsl/specialized_sizes.c \
	src/glsl/stage_layout.c \
	src/glsl/statements.c \
	src/glsl/subroutines.c \
	src/glsl/token.c \
	src/glsl/token.h \
	src/glsl/types.c \
	src/glsl/uniforms.c \
	src/glsl/variables.c \
	src/link/bindings.c \
	src/link/capture.c \
	src/link/check_calls.c \
	src/link/check_limits.c \
	src/link/check_program.c \
	src/link/check_stage.c \
	src/link/crowded_varyings.c \
	src/link/default_block.c \
	src/link/follow_glslc.c \
	src/link/gl_types.c \
	src/link/interface.c \
	src/link/interface.h \
	src/link/link.h \
	src/link/lister.h \
	src/link/locations.c \
	src/link/match_uniforms.c \
	src/link/match_varyings.c \
	src/link/merge.c \
	src/link/numbering.c \
	src/link/numbering.h \
	src/link/optional.c \
	src/link/program.c \
	src/link/program.h \
	src/link/prune_varyings.c \
	src/link/raster_state.c \
	src/link/reconcile.c \
	src/link/reflect.c \
	src/link/reflect_parts.c \
	src/link/reflect_places.c \
	src/link/reflection.h \
	src/link/resolve_calls.c \
	src/link/size_arrays.c \
	src/link/uniform_locations.c \
	src/ssa/branches.c \
	src/ssa/calls.c \
	src/ssa/constructs.c \
	src/ssa/flatten.c \
	src/ssa/inline.c \
	src/ssa/joins.c \
	src/ssa/lanes.c \
	src/ssa/loops.c \
	src/ssa/memory.c \
	src/ssa/numbering.c \
	src/ssa/operations.c \
	src/ssa/parts.c \
	src/ssa/simplify.c \
	src/ssa/slots.c \
	src/ssa/ssa.h \
	src/ssa/survey.c \
	src/ssa/survey.h \
	src/ssa/sweep.c \
	src/ssa/unroll.c \
	src/ssa/values.c \
	src/ssa/variables.c \
	src/ssa/walk.c \
	src/ssa/walk.h \
	src/spirv/barriers.c \
	src/spirv/atomics.c \
	src/spirv/coherence.c \
	src/spirv/capabilities.c \
	src/spirv/constants.c \
	src/spirv/control_flow.c \
	src/spirv/conversions.c \
	src/spirv/encoder.h \
	src/spirv/functions.c \
	src/spirv/invocations.h \
	src/spirv/memory.c \
	src/spirv/module.c \
	src/spirv/nonuniform.c \
	src/spirv/operations.c \
	src/spirv/references.c \
	src/spirv/small_types.c \
	src/spirv/source.c \
	src/spirv/spirv.h \
	src/spirv/subgroups.c \
	src/spirv/textures.c \
	src/spirv/types.c \
	src/spirv/variables.c \
	src/spirv/words.c \
	src/arb/access.c \
	src/arb/arb.h \
	src/arb/ends.c \
	src/arb/functions.c \
	src/arb/generate.c \
	src/arb/graph.c \
	src/arb/graph.h \
	src/arb/logic.c \
	src/arb/opcodes.def \
	src/arb/operations.c \
	src/arb/paths.c \
	src/arb/print.c \
	src/arb/products.c \
	src/arb/refusals.c \
	src/arb/registers.c \
	src/arb/schedule.c \
	src/arb/select.c \
	src/arb/simplify.c \
	src/arb/sources.c \
	src/arb/stage.h \
	src/arb/state.c \
	src/arb/textures.c \
	src/arb/uniforms.c \
	src/arb/varyings.c \
	src/arb/walk.c \
	src/arb/walk.h \
	src/api/compilation.c \
	src/api/compile.c \
	src/api/context.c \
	src/api/context.h \
	src/api/include.c \
	src/api/log.c \
	src/api/passes.c \
	src/api/program.c \
	src/api/resources.c \
	src/api/result.c \
	src/api/tree.c

lib_LTLIBRARIES = libglir.la
libglir_la_SOURCES =
libglir_la_LIBADD = libglir-internal.la
libglir_la_LDFLAGS = -version-info 0:0:0 -no-undefined
EXTRA_DIST += src/api/libglir.map
if HAVE_VERSION_SCRIPT
libglir_la_LDFLAGS += -Wl,--version-script=$(srcdir)/src/api/libglir.map
EXTRA_libglir_la_DEPENDENCIES = src/api/libglir.map
endif

noinst_LTLIBRARIES += libglir-tools.la
libglir_tools_la_SOURCES = src/tools/tools.c src/tools/tools.h

# The library is linked in, since loading it would be a good part of a short run.
bin_PROGRAMS = glirc
glirc_CPPFLAGS = $(PUBLIC_CPPFLAGS) -I$(srcdir)/src
glirc_LDFLAGS = $(QUICK_START_LDFLAGS)
glirc_LDADD = libglir-internal.la libglir-tools.la
glirc_SOURCES = \
	src/cli/arguments.c \
	src/cli/batch.c \
	src/cli/buffer.c \
	src/cli/cli.h \
	src/cli/files.c \
	src/cli/flag_actions.c \
	src/cli/flags.c \
	src/cli/flags.h \
	src/cli/formats.c \
	src/cli/includes.c \
	src/cli/job.c \
	src/cli/late_math.c \
	src/cli/link.c \
	src/cli/main.c \
	src/cli/nameless.c \
	src/cli/outputs.c \
	src/cli/overwrites.c \
	src/cli/paths.c \
	src/cli/reflection.c \
	src/cli/response_files.c \
	src/cli/settings.c \
	src/cli/signals.c \
	src/cli/staging.c \
	src/cli/usage.c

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

if HAVE_SHARED
# In a folder of its own, where it shadows the system's only for those who ask. It has glir within,
# so that it is one file to swap.
shadercdir = $(pkglibdir)/shaderc
shaderc_LTLIBRARIES = libshaderc.la
libshaderc_la_SOURCES =
libshaderc_la_LIBADD = libshaderc-internal.la libglir-tools.la libglir-internal.la
libshaderc_la_LDFLAGS = -version-info 1:0:0 -no-undefined -shared -export-symbols-regex '^shaderc_'

shadercpkgconfigdir = $(shadercdir)/pkgconfig
shadercpkgconfig_DATA = shaderc.pc
endif

include src/gl/Makefile.am

GENERATED = src/glsl/parser.c src/glsl/parser.h src/glsl/scanner.c
BUILT_SOURCES = $(GENERATED)
MAINTAINERCLEANFILES = $(GENERATED)
EXTRA_DIST += src/glsl/parser.y src/glsl/scanner.l

src/glsl/parser.c: src/glsl/parser.y
	$(AM_V_GEN)$(MKDIR_P) src/glsl && \
	$(BISON) -Wall -Werror --defines=src/glsl/parser.h -o $@ $(srcdir)/src/glsl/parser.y

src/glsl/parser.h: src/glsl/parser.c
	@test -f $@ || test -f $(srcdir)/$@ || { rm -f src/glsl/parser.c; $(MAKE) src/glsl/parser.c; }

# Full tables make the fastest scanner.
src/glsl/scanner.c: src/glsl/scanner.l
	$(AM_V_GEN)$(MKDIR_P) src/glsl && $(FLEX) -Cfe -o $@ $(srcdir)/src/glsl/scanner.l

# An archive has no visibility of its own. As one object, it can hide all but the glir_ names,
# which then cannot clash with those of the program that embeds it.
install-exec-hook:
	@archive='$(DESTDIR)$(libdir)/libglir.a'; \
	if test -f "$$archive" && test -n '$(OBJCOPY)'; then \
		$(LD) -r -o libglir.o --whole-archive "$$archive" && \
		$(OBJCOPY) --localize-hidden -R '.gnu.lto_*' -R '.gnu.debuglto_*' libglir.o && \
		rm -f "$$archive" && $(AR) cr "$$archive" libglir.o && $(RANLIB) "$$archive" && \
		rm -f libglir.o; \
	fi
