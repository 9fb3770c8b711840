unit_tests += \
	tests/ssa/branches_test \
	tests/ssa/inline_test \
	tests/ssa/intrinsics_test \
	tests/ssa/joins_test \
	tests/ssa/loops_test \
	tests/ssa/memory_test \
	tests/ssa/notes_test \
	tests/ssa/parts_test \
	tests/ssa/print_test \
	tests/ssa/random_test \
	tests/ssa/simplify_test \
	tests/ssa/survey_test \
	tests/ssa/sweep_test \
	tests/ssa/validate_test \
	tests/ssa/walk_test

if HAVE_JANSSON
unit_tests += tests/spirv/grammar_test
endif
tests_spirv_grammar_test_LDADD = $(LDADD) $(JANSSON_LIBS)
