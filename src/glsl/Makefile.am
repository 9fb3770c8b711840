libglir_internal_la_SOURCES += \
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
	src/glsl/variables.c

GENERATED = src/glsl/parser.c src/glsl/parser.h src/glsl/scanner.c
libglir_internal_la_SOURCES += $(GENERATED)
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
