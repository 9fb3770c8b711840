#!/usr/bin/env bash
# glir-run around an unmodified GL program, tests/gl/paint. Needs $GLIR_RUN.
program=$GLIR_RUN
paint=$(dirname "$GLIR_RUN")/tests/gl/paint
# shellcheck source=tests/support/harness.sh
. "$(dirname "$0")/../support/harness.sh"

good='void main() { float half_of = 0.5; gl_FragColor = gl_Color.bgra * (half_of + 1.5); }'
bad=$'void main() {\n    gl_FragColor = gl_Colour;\n}'

# Mesa writes there each source that it is given.
watch_the_driver() {
    mkdir seen
    export MESA_SHADER_DUMP_PATH=$PWD/seen
}

test_the_pixels_are_those_of_mesa_but_it_sees_no_glsl() {
    for level in -O0 -O; do
        run 0 --backend=spirv "$level" "$paint" "$good"
        [ "$(cat out)" = "240 160 80 255" ]
    done
    [ -z "$(ls seen)" ]
    "$paint" "$good" | cmp - out
    grep -q half_of seen/*.glsl
}

test_the_info_log_is_that_of_glir() {
    run 1 "$paint" "$bad"
    diff - out <<'EOF'
shader1.frag:2:20: error: there is no variable 'gl_Colour'; did you mean 'gl_Color'?
    gl_FragColor = gl_Colour;
                   ^
EOF
    [ -z "$(ls seen)" ]
}

test_a_dump_has_source_ir_and_code() {
    run 0 --dump='new/my dump' "$paint" "$good"
    [ "$(cat 'new/my dump'/*-shader1.frag)" = "$good" ]
    grep -q half_of 'new/my dump'/*-program2.frag.ir
    grep -q ftransform 'new/my dump'/*-fixed.vert
    spirv-val --target-env opengl4.5 'new/my dump'/*-program2.frag.spv
    run 0 -O --dump=small "$paint" "$good"
    [ "$(wc -c <small/*-program2.frag.spv)" -lt "$(wc -c <'new/my dump'/*-program2.frag.spv)" ]
    run 1 --dump=refused "$paint" "$bad"
    [ "$(cat refused/*)" = "$bad" ]
}

test_the_legacy_backend_draws_the_same() {
    run 0 --backend=arb --dump=dump "$paint" "$good"
    [ "$(cat out)" = "240 160 80 255" ]
    grep -q '^!!ARBfp1.0' dump/*-program2.frag.arb
    cmp dump/*-program2.frag.arb seen/*.arb
    [ -z "$(find seen -name '*.glsl')" ]
}

test_the_command_keeps_its_arguments_and_status() {
    run 7 sh -c 'echo "$*"; exit 7' sh -O --dump=x
    [ "$(cat out)" = "-O --dump=x" ]
    run 0 -- true
    run 127 ./missing
    grep -q "cannot run './missing'" err
}

test_a_bad_command_line_is_refused() {
    touch file
    for words in '' -O '--fast true' '--backend=metal true' '--dump= true'; do
        # shellcheck disable=SC2086
        run 2 $words
        grep -q '^glir-run: error: ' err
    done
    run 1 --dump=file/below true
    run 0 --help
    grep -q -- --dump=DIR out
}

run_tests watch_the_driver
