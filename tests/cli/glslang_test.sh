#!/usr/bin/env bash
# The glslang command as builds and editors see it. Needs $GLSLANG and $GLIRC.
# glslang_peer_test.sh holds it to the real one.
here=$(cd "$(dirname "$0")" && pwd)
program=$GLSLANG
# shellcheck source=tests/support/harness.sh
. "$here/../support/harness.sh"

# shader FILE LINE...
shader() {
    printf '%s\n' '#version 450' "${@:2}" >"$1"
}

includes='#extension GL_GOOGLE_include_directive : require'

lay_out_files() {
    shader good.vert 'void main() { gl_Position = vec4(1); }'
    shader good.frag.glsl 'void main() {}'
    shader bad.vert 'void main() {' '  int i = oops;' '}'
    shader warns.vert '#extension GL_none : enable' 'void main() {}'
    shader part.vert 'void helper() {}'
    cp good.vert plain.txt
}

# holds FILE LINE...: those are all of its lines.
holds() {
    printf '%s\n' "${@:2}" | diff - "$1"
}

# has PATTERN ARGUMENT...: the assembly of that call has such a line.
has() {
    run 0 --spirv-dis "${@:2}"
    grep -qE -- "$1" out || { echo "${*:2} gives no '$1'" && return 1; }
}

lacks() {
    run 0 --spirv-dis "${@:2}"
    ! grep -E -- "$1" out
}

test_outputs_are_named_after_their_stages() {
    run 0 -V good.vert good.frag.glsl
    holds err good.vert good.frag.glsl
    test ! -s out
    spirv-val --target-env vulkan1.0 vert.spv
    spirv-val --target-env vulkan1.0 frag.spv
    run 0 --quiet -V plain.txt -S vert -o named.spv
    test ! -s err
    "$GLIRC" good.vert -o - | cmp - named.spv
    run 0 --stdin -S vert -V -o - <plain.txt
    holds err stdin
    cmp out named.spv
}

test_one_name_for_several_stages_gets_the_last() {
    run 0 -V good.vert good.frag.glsl -o one.spv
    grep -q 'Warning: .* the vertex shader is left out' err
    spirv-dis one.spv | grep -q 'OpEntryPoint Fragment'
    run 0 -V --quiet good.vert good.frag.glsl -o /dev/null
    test ! -s err
}

test_a_mere_check_answers_as_editors_expect() {
    run 0 good.vert
    test ! -s out
    run 0 part.vert good.vert -t
    holds out part.vert good.vert
    run 2 -C bad.vert
    holds out bad.vert "ERROR: 0:3: 'oops' : there is no variable 'oops'" \
        'ERROR: 1 compilation errors.  No code generated.' '' ''
    test ! -s err
    run 0 warns.vert
    holds out warns.vert "WARNING: 0:2: 'GL_none' : extension not supported: GL_none" ''
    run 0 -w warns.vert
    test ! -s out
    run 2 -s bad.vert
    test ! -s out
    run 2 --error-column --absolute-path bad.vert
    grep -qF "ERROR: $(pwd -P)/bad.vert:3:11: " out
    test -z "$(find . -name '*.spv')"
}

test_a_build_has_its_messages_on_standard_error() {
    run 2 -V bad.vert good.frag.glsl
    holds out 'SPIR-V is not generated for failed compile or link'
    holds err bad.vert "ERROR: bad.vert:3: 'oops' : there is no variable 'oops'" \
        'ERROR: 1 compilation errors.  No code generated.' '' '' good.frag.glsl
    test -z "$(find . -name '*.spv')"
}

test_a_link_error_has_its_own_status() {
    local flag
    shader caller.vert '#extension GL_none : enable' 'void helper();' 'void main() { helper(); }'
    for flag in -l -V -G; do
        run 3 "$flag" part.vert
        grep -q '^ERROR: Linking vertex stage: .*main' err
        run 3 "$flag" caller.vert
        grep -q "^ERROR: Linking vertex stage: caller.vert:4: 'helper'" err
        test "$(grep -c '^WARNING\|^caller.vert$' err)" = 2
        run 0 "$flag" caller.vert part.vert
    done
    spirv-val --target-env opengl4.5 vert.spv
}

test_a_message_is_one_line_of_plain_text() {
    shader $'two\nlines.vert' $'#error \033[2J'
    run 2 -V --quiet $'two\nlines.vert'
    grep -q '^ERROR: two?lines.vert:2: ' err
    test "$(grep -c $'\033' err)" = 0
}

test_wrong_calls_exit_with_1() {
    local call
    cp good.vert good.vert.hlsl
    for call in '--frobnicate good.vert' missing.vert plain.txt '-V good.vert -o' 'good.vert -o x' \
        '-V good.vert -o good.vert' '-V good.vert --depfile good.vert' '-V good.vert -o no/folder' \
        '-V good.vert --depfile vert.spv' '-V -E good.vert' '-V110 good.vert' '-V --stdin' \
        '--target-env spirv1.3 good.vert' '--target-env vulkan9 good.vert' '-V -I dir good.vert' \
        '-V --sub frag' '-V good.vert --sub 1 2 3' '-V --sub -1 good.vert' '-V -uname good.vert' \
        '-V --vn a;b good.vert' '-V --sep main good.vert' '--glsl-version 451 good.vert' \
        '-V good.vert --sdub Block 1' '-V --sbs Block register good.vert' 'good.vert none.conf'; do
        # shellcheck disable=SC2086 # the words are meant to be split
        run 1 $call
        grep -q '^glslang: Error: ' err
    done
    test -z "$(find . -name '*.spv')"
    cmp good.vert plain.txt
    for call in -D --hlsl-iomap good.vert.hlsl; do
        run 1 -V "$call" good.vert
        grep -qF -- "'$call' is for HLSL" err
    done
    run 1 -V --no-link good.vert
    grep -qF -- "'--no-link' is not supported" err
    run 1 -V
    grep -q '^Usage: ' out
}

test_the_version_is_where_builds_look_for_it() {
    run 0 --version
    [ "$(head -n 1 out)" = 'Glslang Version: 11:16.6.0' ]
    grep -qF "This is glir $("$GLIRC" --version | cut -d ' ' -f 2)," out
    run 0 -dumpversion
    holds out 11:16.6.0
}

test_a_header_compiles_to_the_same_words() {
    run 0 -V good.vert
    run 0 -V --vn words good.vert -o words.h
    run 0 -V -x good.vert -o words.inc
    printf '%s\n' '#include <stdint.h>' '#include <stdio.h>' '#include "words.h"' \
        'const uint32_t again[] = {' '#include "words.inc"' '};' \
        'int main(void) { fwrite(words, sizeof words, 1, stdout); fwrite(again, sizeof again, 1, stdout); }' >use.c
    "${CC:-cc}" use.c -o use
    ./use | cmp - <(cat vert.spv vert.spv)
}

test_includes_are_looked_for_beside_every_includer() {
    mkdir src 'my lib'
    shader src/uses.vert "$includes" '#include <z.h>' '#include "..\a.h"' 'void main() { near; }'
    echo '#include "near.h"' >'my lib/z.h'
    echo 'const int near = 1;' >src/near.h
    echo '#include "b.h"' >a.h
    touch b.h
    run 0 -V src/uses.vert good.frag.glsl '-Imy lib' --depfile rules
    local sources='src/uses.vert good.frag.glsl my\ lib/z.h src/../a.h src/../b.h src/near.h'
    holds rules "vert.spv: $sources" "frag.spv: $sources"
    # By then z.h has ended.
    mv b.h 'my lib/far.h'
    mv 'my lib/z.h' src
    mv 'my lib' src/lib
    echo '#include "lib/far.h"' >src/z.h
    echo '#include "far.h"' >a.h
    echo '#include "empty.h"' >src/lib/far.h
    touch src/lib/empty.h
    run 2 -V src/uses.vert -Isrc --depfile rules
    grep -q "^ERROR: src/../a.h:1: .*cannot include 'far.h'" err
    holds rules "vert.spv: $sources" "frag.spv: $sources"
}

test_macros_and_preambles_take_their_turns() {
    shader macros.vert 'A B C'
    run 0 -E macros.vert -DA=1 -UA --D B=2 '-P#define C B' --undef-macro B --define-macro B=3
    grep -qx 'A 3 3' out
    run 0 -E macros.vert --vn unused
    grep -qx 'A B C' out
}

test_the_target_chooses_the_version() {
    has 'Version: 1.0' -V good.vert
    has 'Version: 1.5' --target-env vulkan1.2 -V good.vert
    has 'Version: 1.4' --target-env spirv1.4 --TARGET-ENV vulkan1.1 good.vert
    has 'Version: 1.3' --target-env=vulkan1.1 good.vert # as glir's messages spell it
    has OriginLowerLeft -V -G100 good.frag.glsl
    has OriginUpperLeft --target-env opengl --client vulkan100 good.frag.glsl
    shader drops.frag 'void main() { discard; }'
    has OpKill -V --discard-is-terminate drops.frag
    has OpDemote --target-env vulkan1.3 drops.frag
    has OpTerminate --target-env vulkan1.3 --discard-is-terminate drops.frag
}

test_only_optimising_drops_a_resource() {
    shader unused.frag 'layout(binding = 4) uniform sampler2D unused;' 'void main() {}'
    has 'Binding 4' -V unused.frag
    has 'Binding 4' -V -Od -Os unused.frag
    lacks Binding -V -Os unused.frag
    lacks Binding -V -O unused.frag
}

test_a_configuration_changes_the_limits() {
    shader limit.vert 'int sized[gl_MaxDrawBuffers];' 'void main() { sized[0] = 1; }'
    run 0 -c
    grep -qx 'MaxDrawBuffers 32' out
    sed 's/^MaxDrawBuffers .*/MaxDrawBuffers 5/' out >five.conf
    has 'OpTypeArray %int %uint_32' -V limit.vert
    has 'OpTypeArray %int %uint_5' -V --quiet limit.vert five.conf
    test ! -s err
    echo 'MaxMoons 2 whileLoops 0' >odd.conf
    run 0 odd.conf limit.vert
    grep -q "Warning: odd.conf: there is no limit 'MaxMoons'" err
    grep -q "Warning: odd.conf: 'whileLoops 0' has no effect" err
    echo 'MaxLights many' >odd.conf
    run 1 odd.conf limit.vert
}

test_the_tools_of_spirv_are_run() {
    run 0 -H --spirv-val --quiet good.vert
    spirv-dis --no-color vert.spv | cmp - out
    test ! -s err
    run 0 -V --target-env spirv1.4 --spirv-val --quiet good.vert
    test ! -s err
    printf '#!/bin/sh\necho "error: not for $*"; exit 1\n' >spirv-val
    chmod +x spirv-val
    PATH=$PWD:$PATH run 0 --target-env vulkan1.1 --spirv-val good.vert
    grep -q 'Warning: --spirv-val: error: not for .*vulkan1.1' err
}

run_tests lay_out_files
