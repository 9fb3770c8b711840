libglir_internal_la_SOURCES += \
	src/glsl/builtins/atomics.c \
	src/glsl/builtins/functions.c \
	src/glsl/builtins/functions.def \
	src/glsl/builtins/functions.h \
	src/glsl/builtins/ray_variables.def \
	src/glsl/builtins/state.c \
	src/glsl/builtins/state.h \
	src/glsl/builtins/textures.c \
	src/glsl/builtins/variables.c \
	src/glsl/builtins/variables.h \
	src/glsl/builtins/yuv.c \
	src/glsl/builtins/yuv.h \
	src/glsl/check/assignments.c \
	src/glsl/check/attributes.c \
	src/glsl/check/block_layout.c \
	src/glsl/check/blocks.c \
	src/glsl/check/broken.c \
	src/glsl/check/builtin_blocks.c \
	src/glsl/check/builtin_calls.c \
	src/glsl/check/builtin_constants.c \
	src/glsl/check/builtin_sizes.c \
	src/glsl/check/builtin_state.c \
	src/glsl/check/builtin_textures.c \
	src/glsl/check/builtin_variables.c \
	src/glsl/check/calls.c \
	src/glsl/check/calls.h \
	src/glsl/check/checker.c \
	src/glsl/check/checker.h \
	src/glsl/check/constants.c \
	src/glsl/check/constructors.c \
	src/glsl/check/conversions.c \
	src/glsl/check/cooperative.c \
	src/glsl/check/cooperative_calls.c \
	src/glsl/check/debug_print.c \
	src/glsl/check/declarations.c \
	src/glsl/check/expressions.c \
	src/glsl/check/expressions.h \
	src/glsl/check/feedback.c \
	src/glsl/check/functions.c \
	src/glsl/check/handles.c \
	src/glsl/check/handles.h \
	src/glsl/check/heap_blocks.c \
	src/glsl/check/heaps.c \
	src/glsl/check/heaps.h \
	src/glsl/check/interface.c \
	src/glsl/check/interface.h \
	src/glsl/check/intrinsics.c \
	src/glsl/check/invert_y.c \
	src/glsl/check/layout_qualifiers.c \
	src/glsl/check/logic.c \
	src/glsl/check/meshes.c \
	src/glsl/check/nonuniform.c \
	src/glsl/check/operators.c \
	src/glsl/check/ordering.c \
	src/glsl/check/overloads.c \
	src/glsl/check/parametric.h \
	src/glsl/check/parametric_types.c \
	src/glsl/check/precision.c \
	src/glsl/check/qualifiers.c \
	src/glsl/check/rays.c \
	src/glsl/check/rays.h \
	src/glsl/check/redeclarations.c \
	src/glsl/check/references.c \
	src/glsl/check/requalifications.c \
	src/glsl/check/scope.c \
	src/glsl/check/scope.h \
	src/glsl/check/selections.c \
	src/glsl/check/shader.c \
	src/glsl/check/shader.h \
	src/glsl/check/specialized_sizes.c \
	src/glsl/check/spirv_intrinsics.c \
	src/glsl/check/stage_layout.c \
	src/glsl/check/statements.c \
	src/glsl/check/statements.h \
	src/glsl/check/subroutines.c \
	src/glsl/check/tile_images.c \
	src/glsl/check/types.c \
	src/glsl/check/types.h \
	src/glsl/check/uniforms.c \
	src/glsl/check/variables.c \
	src/glsl/check/yuv.c \
	src/glsl/check/yuv.h \
	src/glsl/frontend.c \
	src/glsl/frontend.h \
	src/glsl/language/device_limits.c \
	src/glsl/language/device_limits.def \
	src/glsl/language/device_limits.h \
	src/glsl/language/features.def \
	src/glsl/language/job.h \
	src/glsl/language/language.c \
	src/glsl/language/language.h \
	src/glsl/language/observer.h \
	src/glsl/language/overrides.c \
	src/glsl/language/overrides.h \
	src/glsl/parse/ast.c \
	src/glsl/parse/ast.h \
	src/glsl/parse/keywords.c \
	src/glsl/parse/keywords.h \
	src/glsl/parse/lexer.c \
	src/glsl/parse/lexer.h \
	src/glsl/parse/recovery.c \
	src/glsl/parse/shortcut.c \
	src/glsl/parse/syntax_errors.c \
	src/glsl/pp/conditionals.c \
	src/glsl/pp/define.c \
	src/glsl/pp/directives.c \
	src/glsl/pp/evaluate.c \
	src/glsl/pp/literal.c \
	src/glsl/pp/literal.h \
	src/glsl/pp/macros.c \
	src/glsl/pp/predefined.c \
	src/glsl/pp/preprocessor.c \
	src/glsl/pp/preprocessor.h \
	src/glsl/pp/print_tokens.c \
	src/glsl/pp/runs.h \
	src/glsl/pp/scan_ahead.c \
	src/glsl/pp/scanner.h \
	src/glsl/pp/token.c \
	src/glsl/pp/token.h \
	src/glsl/pp/tokens.def

GENERATED = src/glsl/parse/parser.c src/glsl/parse/parser.h src/glsl/pp/scanner.c
libglir_internal_la_SOURCES += $(GENERATED)
BUILT_SOURCES = $(GENERATED)
MAINTAINERCLEANFILES = $(GENERATED)
EXTRA_DIST += src/glsl/parse/parser.y src/glsl/pp/scanner.l

src/glsl/parse/parser.c: src/glsl/parse/parser.y
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	$(BISON) -Wall -Werror --defines=src/glsl/parse/parser.h -o $@ $(srcdir)/src/glsl/parse/parser.y

src/glsl/parse/parser.h: src/glsl/parse/parser.c
	@test -f $@ || test -f $(srcdir)/$@ || { rm -f src/glsl/parse/parser.c; $(MAKE) src/glsl/parse/parser.c; }

# Full tables make the fastest scanner.
src/glsl/pp/scanner.c: src/glsl/pp/scanner.l
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(FLEX) -Cfe -o $@ $(srcdir)/src/glsl/pp/scanner.l
