#!/usr/bin/env bash
# conform-tgsi and count-tgsi notice what they have to: each test spoils $GLIRC's work in one way.
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/tgsi/host.sh
. "$here/host.sh"
# shellcheck source=tests/support/harness.sh
. "$here/../support/harness.sh"
program=$here/conform-tgsi

# sum NAME COMMAND...: a test of a program that adds two uniforms.
sum() {
    printf '%s\n' '[require]' 'GLSL >= 1.30' '[vertex shader passthrough]' '[fragment shader]' \
        'uniform vec4 a, b;' 'void main() { gl_FragColor = a + b; }' '[test]' "${@:2}" \
        >"$1.shader_test"
}

set_up() {
    export TMPDIR=$PWD
    sum drawn 'uniform vec4 a 0 0.25 0 0.5' 'uniform vec4 b 0 0.5 0 0.5' 'draw rect -1 -1 2 2' \
        'probe all rgba 0 0.75 0 1'
    sum linked 'link success'
}

# wrap COMMAND: writes ./wrapped, which runs glirc and then that, in the folder of the outputs.
wrap() {
    cat >wrapped <<EOF
#!/usr/bin/env bash
"${GLIRC:?}" "\$@" || exit
cd "\${*: -2:1}" && $1
EOF
    chmod +x wrapped
}

ends_with() {
    [ "$(tail -n 1 out)" = "$1" ]
}

test_untouched_text_passes() {
    wrap true
    run 0 ./wrapped --flags -O drawn.shader_test linked.shader_test
    ends_with '2 passed, 0 failed, 0 skipped'
}

test_a_changed_instruction_fails() {
    wrap 'sed -i s/ADD/MUL/ frag.tgsi'
    run 1 ./wrapped drawn.shader_test
    grep -q 'the pixel at (0, 0) is 0 0.12[0-9]* 0 0.25[0-9]*, not 0 0.75 0 1' out
    grep -q -- '--target-env=tgsi' out
    ends_with '0 passed, 1 failed, 0 skipped'
}

test_one_wrong_column_of_pixels_fails() {
    sed -i 's/draw rect -1 -1 2 2/draw rect ortho 0 0 249 250/' drawn.shader_test
    run 1 "$GLIRC" drawn.shader_test
    grep -qF 'the pixel at (249, 0) is 0 0 0 0' out
}

test_text_that_does_not_parse_fails_without_a_draw() {
    wrap 'sed -i s/ADD/PLUS/ frag.tgsi'
    run 1 ./wrapped linked.shader_test
    grep -q 'virglrenderer fails at CREATE_OBJECT SHADER' out
}

# virglrenderer takes a BRK with no loop, and its host's compiler does not.
test_text_that_the_host_cannot_compile_fails_without_a_draw() {
    printf '%s\n' '[require]' 'GLSL >= 4.30' '[compute shader]' 'layout(local_size_x = 1) in;' \
        'void main() {}' '[test]' 'link success' >computed.shader_test
    wrap "sed -i 's/END\$/BRK\\nEND/' ./*.tgsi"
    run 1 ./wrapped linked.shader_test computed.shader_test
    [ "$(grep -c 'error: break may only appear in a loop' out)" = 2 ]
}

test_a_link_error_needs_a_refusal() {
    sum linkable 'link error'
    sed 's/a + b/a + c/' linkable.shader_test >wrong.shader_test
    run 0 "$GLIRC" wrong.shader_test
    run 1 "$GLIRC" linkable.shader_test
    run 1 "$GLIRC" --flags=--no-such-flag wrong.shader_test
}

test_a_skip_names_its_cause() {
    sum strange 'fold paper'
    sed 's/^GLSL.*/&\nINT GL_MAX_SAMPLES >= 1000/' drawn.shader_test >greedy.shader_test
    run 0 "$GLIRC" strange.shader_test greedy.shader_test
    grep -q '^SKIP strange.shader_test: the command .fold paper' out
    grep -q '^SKIP greedy.shader_test: the requirement .INT GL_MAX_SAMPLES >= 1000' out
    ends_with '0 passed, 0 failed, 2 skipped'
}

# The wrapper's parent is the process that holds virglrenderer.
test_a_crash_fails_only_its_test() {
    sed 's/a + b/& \/* fatal *\//' drawn.shader_test >fatal.shader_test
    wrap "if grep -q fatal ./*.frag; then kill -TERM \$PPID; fi"
    run 1 ./wrapped -j1 fatal.shader_test drawn.shader_test
    grep -q "^FAIL fatal.shader_test: virglrenderer's process ended" out
    ends_with '1 passed, 1 failed, 0 skipped'
}

test_a_hang_fails_only_its_test() {
    sed 's/a + b/& \/* fatal *\//' drawn.shader_test >fatal.shader_test
    wrap "if grep -q fatal ./*.frag; then kill -STOP \$PPID; fi"
    run 1 ./wrapped -j1 --timeout 5 fatal.shader_test drawn.shader_test
    grep -q '^FAIL fatal.shader_test: it did not end in 5 s' out
    ends_with '1 passed, 1 failed, 0 skipped'
}

test_a_manifest_has_groups_and_known_failures() {
    printf '%s\t%s\n' path group drawn.shader_test one linked.shader_test two >manifest.tsv
    echo 'drawn.shader_test # it multiplies' >known.txt
    wrap 'sed -i s/ADD/MUL/ frag.tgsi'
    run 0 ./wrapped --manifest manifest.tsv --known-failures known.txt
    [ "$(xargs <out)" = 'one: 0/1 two: 1/1 1 passed, 0 failed, 1 skipped' ]
    run 0 ./wrapped --manifest manifest.tsv --group two
    run 1 ./wrapped --manifest manifest.tsv --only 'dr*'
    run 2 ./wrapped --manifest manifest.tsv --group three
}

# Each stage has one instruction and its END.
test_instructions_are_counted() {
    program=$here/count-tgsi
    wrap "printf '%s\n' VERT 'DCL IN[0]' 'DCL OUT[0], POSITION' 'MOV OUT[0], IN[0]' END >vert.tgsi &&
        printf '%s\n' FRAG 'PROPERTY FS_COLOR0_WRITES_ALL_CBUFS 1' 'DCL OUT[0], COLOR' \
            'IMM[0] FLT32 {0, 0, 0, 0}' '  0: MOV OUT[0], IMM[0]' '  1: END' >frag.tgsi"
    run 0 ./wrapped linked.shader_test --at-most 4
    grep -qx 'instructions: 4' out
    run 1 ./wrapped linked.shader_test --at-most 3
}

run_tests set_up
