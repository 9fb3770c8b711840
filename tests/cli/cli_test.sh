#!/usr/bin/env bash
# glirc as a build rule sees it: flags, files, exit statuses and messages. Needs $GLIRC.
here=$(cd "$(dirname "$0")" && pwd)
program=$GLIRC
# shellcheck source=tests/support/harness.sh
. "$here/../support/harness.sh"

lay_out_files() {
    printf '#version 450\nvoid main() {}\n' | tee good.vert good.frag.glsl plain.txt >good.comp
    printf '#version 450\nvoid main() {\n\tint i = oops;\n}\n' >bad.vert
    printf '#version 450\n#extension GL_none : enable\nvoid main() {}\n' >warns.vert
    mkdir 'my lib' src
    printf '#include "near.h"\n' >'my lib/far.h'
    printf 'const int value = 7;\n' >'my lib/near.h'
    printf '#version 450\n#include <far.h>\nint i = value + EXTRA;\nvoid main() {}\n' >src/uses.vert
}

test_outputs_are_named_as_glslc_names_them() {
    run 0 good.vert
    spirv-val a.spv
    run 0 -c good.vert good.frag.glsl
    cmp a.spv good.vert.spv
    spirv-val good.frag.spv
    run 0 -fshader-stage=vertex -o - - <plain.txt
    cmp a.spv out
}

test_the_first_legacy_backend_writes_text() {
    echo 'varying vec4 v; void main() { gl_Position = v = gl_Vertex; }' >old.vert
    echo 'varying vec4 v; uniform vec4 u; void main() { gl_FragColor = v * u; }' >old.frag
    run 0 --target-env=arb old.vert
    [ "$(head -n 1 a.arb)" = '!!ARBvp1.0' ]
    run 0 --target-env=arb -S old.vert
    cmp a.arb old.vert.arb
    run 0 --target-env=arb --link old.vert old.frag -o both --reflect=both.json
    cmp a.arb both/vert.arb
    grep -q 'MUL result.color' both/frag.arb
    grep -q '"target": "arb"' both.json
    grep -q '"stage": "frag", "instructions": 1,' both.json
    grep -q '"name": "u".*"code_fragment_local": 0' both.json
    run 1 --target-env=arb -flimit=MaxFragmentProgramInstructions=0 -c old.frag
    test ! -e old.frag.arb
    run 2 --target-env=arb -mfmt=c old.vert
}

test_so_does_the_second() {
    echo 'varying vec4 v; void main() { gl_Position = v = gl_Vertex; }' >old.vert
    echo 'varying vec4 v; uniform vec4 u; void main() { gl_FragColor = v * u; }' >old.frag
    run 0 --target-env=tgsi -c old.vert
    [ "$(head -n 1 old.vert.tgsi)" = VERT ]
    run 0 --target-env=tgsi --link old.vert old.frag -o both --reflect=both.json
    cmp old.vert.tgsi both/vert.tgsi
    grep -qF 'MUL OUT[0], IN[0], CONST[0][0]' both/frag.tgsi
    grep -q '"target": "tgsi"' both.json
    grep -q '"stage": "frag", "instructions": 2, "temporaries": 0, "constants": 1,' both.json
    grep -q '"name": "u".*"code_slots": {"frag": 0}' both.json
    printf '#version 450\n#extension GL_EXT_demote_to_helper_invocation : require\n' >helper.frag
    echo 'void main() { demote; }' >>helper.frag
    run 1 --target-env=tgsi -c helper.frag
    test ! -e helper.frag.tgsi
    run 2 --target-env=tgsi -mfmt=c old.vert
    run 2 --target-env=tgsi -fnan-clamp old.vert
    run 1 --target-env=tgsi "$here/../printers/version1-matrices.ir" # it has callbacks
}

test_the_last_level_of_optimisation_holds() {
    printf '#version 450\nvoid main() { float a = 2.0; gl_Position = vec4(sqrt(a)); }\n' >root.vert
    run 0 -S -O root.vert -o small
    run 0 -S -O0 -Os root.vert -o smaller
    run 0 -S -O -O0 root.vert -o plain
    cmp small smaller
    grep -q Sqrt plain
    test "$(grep -c Sqrt small)" = 0
}

test_the_last_level_of_debug_information_holds() {
    run 0 -gV -gVS good.vert
    grep -qa NonSemantic.Shader.DebugInfo.100 a.spv
    grep -qa 'void main' a.spv
    run 0 -gVS -gV good.vert
    test "$(grep -ca 'void main' a.spv)" = 0
    run 0 -gV -g good.vert
    test "$(grep -ca NonSemantic a.spv)" = 0
}

test_the_relaxed_rules_put_loose_uniforms_into_blocks() {
    printf '#version 450\n%s\n' 'uniform float depth; layout(binding = 1) uniform atomic_uint n;
        void main() { gl_FragDepth = depth + atomicCounterIncrement(n); }' >loose.frag
    run 1 loose.frag
    run 2 -fdefault-uniform-block Globals 2 3 loose.frag
    run 0 -frelaxed-rules -fdefault-uniform-block Globals 2 3 -fatomic-counter-block Counters 4 \
        -S loose.frag -o -
    grep -q 'OpMemberName %Globals 0 "depth"' out
    grep -q 'OpMemberName %Counters_1 0 "n"' out
    [ "$(grep -oE 'DescriptorSet .*' out | sort | xargs)" = 'DescriptorSet 2 DescriptorSet 4' ]
    grep -q 'Binding 3' out
    run 0 -frelaxed-rules -fauto-bind-uniforms -fblock-backing gl_DefaultUniformBlock push_constant \
        -S loose.frag -o -
    grep -q 'OpVariable .* PushConstant' out
}

test_hlsl_offsets_pack_a_vector_after_a_scalar() {
    printf '#version 450\nlayout(binding = 0) uniform U { float x; vec3 y; };\nvoid main() {}\n' >packed.vert
    run 0 -fhlsl-offsets -S packed.vert -o -
    grep -q '%U 1 Offset 4$' out
}

test_an_error_shows_the_line_and_a_caret() {
    run 1 bad.vert
    printf "bad.vert:3:10: error: there is no variable 'oops'\n\tint i = oops;\n\t        ^\n" | cmp - err
    test ! -e a.spv
    run 1 -fdiagnostics-color=always bad.vert
    grep -q $'\033\\[1;31merror' err
}

test_wrong_calls_exit_with_2() {
    local call
    for call in '' '--frobnicate good.vert' missing.vert src plain.txt 'good.vert -o' \
        'good.vert good.comp' '-c good.vert good.comp -o x' '-c good.vert ./good.vert' \
        'good.vert -o good.vert' 'good.vert -o no/such/folder' '-j0 good.vert' \
        '-std=451 good.vert' '--target-env=metal good.vert' '--print-after=none good.vert' \
        '-E --print-ir good.vert' '-MF x good.vert' '--separable good.vert' \
        '--discard=drop good.vert' '--lower=intel-integer, good.vert' '--lower=all good.vert'; do
        # shellcheck disable=SC2086 # the words are meant to be split
        run 2 $call
        grep -q 'error: ' err
    done
}

test_a_failure_leaves_the_old_output() {
    echo old >kept.spv
    run 1 bad.vert -o kept.spv
    (ulimit -f 0 && "$GLIRC" good.vert -o kept.spv 2>/dev/null) && return 1
    test "$(cat kept.spv)" = old
    test -z "$(find . -name '.glirc-*')"
}

# refuses CALL: it exits with 2 for that reason, and the folder stays as it was.
refuses() {
    local before
    before=$(find . -type f ! -name out ! -name err -exec cksum {} + -o -type d | sort)
    # shellcheck disable=SC2086 # the words are meant to be split
    run 2 $1
    grep -q 'the same file' err
    test "$(find . -type f ! -name out ! -name err -exec cksum {} + -o -type d | sort)" = "$before"
}

test_no_output_takes_the_place_of_what_is_read() {
    local flag file
    printf '#version 450\n#include "src/part.h"\nvoid main() {}\n' >uses.vert
    echo 'float part;' >src/part.h
    echo 'MaxLights 8' >limits
    echo '-flimit-file limits' >flags
    ln -s src/part.h soft
    ln uses.vert hard
    for flag in '-o ' '-MD -MF ' '-M -MF ' '-E -o ' --reflect= '--link --reflect='; do
        for file in ./uses.vert hard src/../src/part.h soft limits flags; do
            refuses "@flags uses.vert $flag$file"
        done
    done
    refuses '-fshader-stage=vert - -o good.vert' <good.vert
    # shellcheck disable=SC2094 # that is the mistake
    "$GLIRC" -E uses.vert >>src/part.h 2>err && return 1
    test "$(cat src/part.h)" = 'float part;'
}

test_nor_does_one_whose_name_glirc_chooses() {
    local threads
    printf '#version 450\n#include "part.h"\nvoid main() {}\n' >uses.vert
    echo 'float part;' >part.h
    for name in a.spv good.vert.spv good.comp.spv.d vert.spv; do ln -s part.h "$name"; done
    refuses uses.vert
    refuses '--link uses.vert'
    # Many jobs lie between the one that would write the file and the one that includes it.
    for number in $(seq 40); do cp good.vert "n$number.vert"; done
    for threads in -j1 -j2; do
        refuses "-c $threads good.vert $(echo n*.vert) uses.vert"
        refuses "-c -MD $threads good.comp $(echo n*.vert) uses.vert"
    done
}

test_no_two_outputs_are_one_file() {
    ln -s new dangling
    refuses 'good.vert -o new -MD -MF src/../new'
    refuses 'good.vert -o dangling --reflect=new'
    refuses 'good.vert -o new -MD --reflect=new.d'
    refuses 'good.vert --reflect=a.spv'
    refuses 'good.vert -o - --reflect=out'
    refuses '--link good.vert -o folder --reflect=folder/./vert.spv'
    run 0 good.vert -o /dev/null -MD -MF /dev/null --reflect=/dev/null
}

test_an_open_descriptor_is_written_to_and_never_replaced() {
    local name
    run 0 -M good.vert -o rule
    for name in /dev/stdout /dev/fd/1 /proc/self/fd/1; do
        echo before >log
        "$GLIRC" -M good.vert -o "$name" >>log
        cmp log <(echo before && cat rule)
        { echo before && "$GLIRC" -M good.vert -o "$name" && echo after; } >log
        cmp log <(echo before && cat rule && echo after)
    done
    echo before >log
    exec 5>>log
    "$GLIRC" -M good.vert -o /dev/stderr 2>&5
    "$GLIRC" -M good.vert -o "/proc/$BASHPID/fd/5"
    cmp log <(echo before && cat rule rule)
}

test_a_link_or_a_device_is_written_through() {
    echo old >real.spv
    ln -s real.spv link.spv
    run 0 good.vert -o link.spv
    test -L link.spv
    spirv-val real.spv
    run 0 good.vert -o /dev/null
    run 2 good.vert -o /dev/full
}

test_a_link_to_nothing_gets_a_whole_file_or_none() {
    ln -s src/../end.spv middle.spv
    ln -s middle.spv link.spv
    (ulimit -f 0 && "$GLIRC" good.vert -o link.spv 2>/dev/null) && return 1
    test ! -e end.spv
    run 0 good.vert -o link.spv
    test -L link.spv -a -L middle.spv
    spirv-val end.spv
}

test_no_file_changes_if_standard_output_fails() {
    local status=0
    "$GLIRC" good.vert -o - --reflect=new.json >/dev/full 2>err || status=$?
    test "$status" = 2 -a ! -e new.json
    grep -q 'cannot write to standard output' err
    mkfifo pipe
    # shellcheck disable=SC2094 # a pipe whose reader has gone
    exec 3<>pipe 4>pipe 3<&-
    "$GLIRC" good.vert -o - --reflect=new.json >&4 2>err && return 1
    test ! -s err -a ! -e new.json
    "$GLIRC" --help >/dev/full 2>err && return 1
    grep -q 'cannot write' err
}

# glirc waits to write the reflection into a pipe, when the code is written but not yet in its place.
test_a_signal_leaves_nothing_behind() {
    local signal folder status
    mkfifo pipe
    mkdir kept
    echo old >kept/vert.spv
    for signal in TERM:kept HUP:new KILL:kept; do
        folder=${signal#*:} status=0
        "$GLIRC" --link good.vert -o "$folder" --reflect=pipe &
        until grep -qs 'partner\|fifo_open\|pipe_wait' /proc/$!/wchan || ((++status > 50)); do sleep 0.02; done
        kill -s "${signal%:*}" $!
        wait $! 2>/dev/null || status=$?
        test "$status" = $((128 + $(kill -l "${signal%:*}")))
        test "$(ls -A kept)" = vert.spv -a "$(cat kept/vert.spv)" = old -a ! -e new
    done
}

test_files_as_people_save_them_give_the_same_module() {
    local name
    printf '#version 450\n#define TWO \\\n  2.0\n// a comment\nvoid main()\n{\n  gl_PointSize = TWO;\n}\n' >clean.vert
    run 0 clean.vert -o clean.spv
    run 0 --print-ir clean.vert -o clean.ir
    for name in clean.vert clean.ir; do
        mkdir "saved-$name" && cd "saved-$name"
        { printf '\357\273\277' && cat "../$name"; } >"mark-$name"
        sed 's/$/\r/' "../$name" >"crlf-$name"
        tr '\n' '\r' <"../$name" >"cr-$name"
        tr ' ' '\t' <"../$name" >"tabs-$name"
        head -c -1 "../$name" >"open-$name"
        { cat "../$name" && printf '\0'; } >"nul-$name"
        sed 's|a comment|é ü 日本 \xe9|; s|(glir-ir 1)|& ; é 日本 \xe9|' "../$name" >"größe 日本-$name"
        for saved in *-"$name"; do
            run 0 "$saved"
            cmp a.spv ../clean.spv
        done
        for encoding in UTF-16 UTF-16LE UTF-16BE UTF-32 UTF-32BE; do
            iconv -t "$encoding" "../$name" >"wide-$name"
            run 1 "wide-$name"
            grep -q ":1:1: error: the file is ${encoding:0:6}; save it as UTF-8" err
        done
        cd ..
    done
}

test_an_odd_name_stays_text() {
    # shellcheck disable=SC2016 # the $ is part of the name
    local name='a "b" $(c) #d \ e'
    cp 'my lib/near.h' "${name//\"/}.h"
    printf '#version 450\n#include "%s.h"\nvoid main() {}\n' "${name//\"/}" >"$name.vert"
    run 0 -MD -MF rule -mfmt=c --reflect=r.json "$name.vert" -o code
    printf 'include rule\ncode: ; @echo stale\n' >Makefile
    test "$(MAKEFLAGS='' make -s --no-print-directory)" = ''
    touch -d tomorrow "${name//\"/}.h"
    test "$(MAKEFLAGS='' make -s --no-print-directory 2>/dev/null)" = stale
    run 0 --print-ir=dot "$name.vert"
    # None of these has a place for the name.
    test "$(cat out code r.json | grep -c '#d')" = 0
    run 0 -E "$name.vert" -o whole.vert
    run 0 whole.vert
    cp good.vert $'two\nlines.vert'
    run 2 -M $'two\nlines.vert'
}

test_budgets_can_be_set() {
    run 1 --budget=source-bytes=10 good.vert
    grep -q '^good.vert:1:1: error: there are more than 10 bytes of source' err
    run 1 --budget=include-depth=1 -I 'my lib' src/uses.vert
    grep -q 'far.h:1:10: error: #include is nested more than 1 deep' err
    run 0 --budget=nesting=1000 good.vert
    run 2 --budget=errors=0 good.vert
    run 2 --budget=nesting good.vert
    run 2 --budget=time=1 good.vert
}

test_threads_change_nothing() {
    local files=(good.vert bad.vert warns.vert good.comp)
    run 1 -c "${files[@]}"
    mkdir first
    mv err ./*.spv first
    run 1 -c -j3 "${files[@]}"
    for file in first/*; do cmp "$file" "$(basename "$file")"; done
}

# Files are read and written in groups, and a bad one must cost the others nothing.
test_a_long_batch_has_every_output_and_every_message() {
    local files=() number threads
    for number in $(seq 100); do
        printf '#version 450\nvoid main() { gl_Position = vec4(%s); }\n' "$number" >"n$number.vert"
        files+=("n$number.vert")
    done
    rm n17.vert
    cp bad.vert n60.vert
    run 0 n99.vert
    for threads in -j1 -j2; do
        run 2 -c "$threads" "${files[@]}"
        test "$(grep -o 'n[0-9]*\.vert' err | xargs)" = 'n17.vert n60.vert'
        test "$(find . -name 'n*.vert.spv' | wc -l)" = 98
        cmp a.spv n99.vert.spv
        rm n*.vert.spv
    done
}

test_a_new_output_is_whole_or_absent() {
    (ulimit -f 0 && "$GLIRC" good.vert -o new.spv 2>/dev/null) && return 1
    test -z "$(find . -name new.spv -o -name '.glirc-*')"
    (umask 027 && "$GLIRC" good.vert -o src/new.spv)
    test "$(stat -c %a src/new.spv)" = 640
}

test_functions_of_constants_fold() {
    printf '#version 450\nfloat f = pow(2.0, 3.0) + cos(0.0) + ldexp(log2(4.0), 3);\n' >folds.vert
    run 0 --print-ir folds.vert
    grep -q '(declare private float f 25.0)' out
}

test_warnings() {
    run 0 warns.vert
    grep -q '^warns.vert:2:12: warning: ' err
    run 1 -Werror warns.vert
    run 0 -w -Werror warns.vert
    test ! -s err
    printf '#version 450\nstruct S { int gl_x; };\nvoid main() {}\n' >lax.vert
    run 0 -Werror lax.vert
    test ! -s err
    run 1 -pedantic -Werror lax.vert
}

test_the_target_opengl_reads_source_as_glslc_does_unless_told_otherwise() {
    printf '#version 450\n#ifndef GL_SPIRV\n#error\n#endif\nvoid main() {}\n' >knows.vert
    run 0 --target-env=opengl knows.vert
    run 1 --target-env=opengl --source=gl knows.vert
}

test_includes_and_dependencies() {
    run 0 -I 'my lib' -DEXTRA=9 -DEXTRA=3 --print-ir src/uses.vert
    grep -q '(declare private int i 10)' out
    printf '#include <%s>\n' near.h far.h near.h >twice.vert
    run 0 -I 'my lib' -M twice.vert
    test "$(cat out)" = 'twice.vert.spv: twice.vert my\ lib/near.h my\ lib/far.h'
    run 0 -I 'my lib' -M src/uses.vert
    test "$(cat out)" = 'uses.vert.spv: src/uses.vert my\ lib/far.h my\ lib/near.h'
    run 0 -I 'my lib' -D EXTRA=3 -MD src/uses.vert -o x.spv
    grep -q '^x.spv: src/uses.vert ' x.spv.d
    run 0 -I 'my lib' -DEXTRA=3 -MD -MF rule -MT all -c src/uses.vert
    grep -q '^all: ' rule
    run 0 -I 'my lib' -DEXTRA=3 -E src/uses.vert -o whole.vert
    run 0 whole.vert
    cmp a.spv x.spv
}

test_text_forms_of_the_code() {
    run 0 -S good.vert
    grep -q 'OpEntryPoint Vertex' good.vert.spvasm
    run 0 -mfmt=c good.vert -o -
    grep -q '^{0x07230203,0x00010000,' out
    run 0 -mfmt=num --target-env=vulkan1.2 good.vert -o -
    grep -q '^0x07230203,0x00010500,' out
    PATH=/nonexistent run 2 -S good.vert
    grep -q spirv-tools err
    ln -s /bin/false spirv-dis
    PATH=$PWD run 2 -S good.vert
    grep -q 'spirv-dis.*failed without a message' err
}

test_a_version_can_be_forced() {
    echo 'void main() {}' >bare.comp
    run 1 bare.comp
    run 0 -std=310es --print-ir bare.comp
    grep -q ':glsl_version=310 :glsl_es=1' out
}

test_discard_and_lowerings() {
    printf '%s\n' '#version 450' '#extension GL_KHR_shader_subgroup_ballot : require' \
        '#extension GL_INTEL_shader_integer_functions2 : require' \
        'void main() { if (countLeadingZeros(gl_SubgroupLtMask.x) > 3u) discard; }' >x.frag
    run 0 --print-ir --discard=demote --lower=intel-integer x.frag
    grep -q '(demote)' out
    test "$(grep -o 'lt_mask\|leading_zeros' out)" = lt_mask
    run 0 --print-ir --lower=subgroup-masks,intel-integer x.frag -o listed.ir
    run 0 --print-ir --lower=intel-integer --lower=subgroup-masks x.frag
    cmp listed.ir out
    test "$(grep -c 'lt_mask\|leading_zeros' out)" = 0
    run 1 x.frag
    grep -q '^x.frag:4:.* error: .*--target-env=vulkan1.1' err
}

lay_out_program() {
    printf 'attribute vec4 p;\nuniform vec2 u;\nvarying float v;\nvoid main() { gl_Position = p; v = u.x; }\n' >old.vert
    printf 'varying float v;\nvoid main() { gl_FragColor = vec4(v); }\n' >old.frag
    printf 'varying vec2 v;\nvoid main() {}\n' >other.frag
}

test_a_program_goes_to_a_folder() {
    lay_out_program
    run 0 --link --target-env=opengl --bind-attribute=p=5 --capture=v -o gl old.vert old.frag
    spirv-val --target-env opengl4.5 gl/frag.spv
    spirv-dis gl/vert.spv | grep -c '%p Location 5\|%v XfbStride 4' | grep -qx 2
    run 0 --link --source=gl old.vert old.frag
    spirv-val --target-env vulkan1.0 vert.spv
    run 0 --link --source=gl --print-ir -o ir old.vert old.frag
    run 0 ir/vert.ir
    cmp a.spv vert.spv
}

test_a_failed_link_shows_both_places_and_writes_nothing() {
    lay_out_program
    run 1 --link --source=gl -o new --reflect=new.json old.vert other.frag
    grep -q '^other.frag:1:14: error: ' err
    grep -q '^old.vert:3:15: note: ' err
    test ! -e new -a ! -e new.json
    mkdir -p kept/frag.spv
    echo old >kept/vert.spv
    run 2 --link --source=gl -o kept old.vert old.frag
    test "$(cat kept/vert.spv)" = old
    test -z "$(find . -name '.glirc-*')"
}

test_wrong_calls_about_programs_exit_with_2() {
    local call
    lay_out_program
    for call in '--link -E' '--link -o -' '--link --bind-output=c' '--link --bind-attribute=p=1,1' \
        '--reflect=old.vert' '--capture=v' -flimit=MaxMoons=1 -flimit=MaxLights=0 \
        '--source=vulkan --target-env=opengl' '--link missing.frag'; do
        # shellcheck disable=SC2086 # the words are meant to be split
        run 2 --source=gl $call old.vert
        grep -q 'error: ' err
    done
}

test_limits_and_extensions_describe_a_driver() {
    run 0 '-flimit=MaxLights 3 MaxClipPlanes 6' --show-limits
    grep -c '^MaxLights 3$\|^MaxClipPlanes 6$' out | grep -qx 2
    printf '#extension GL_ARB_draw_instanced : require\n' >wants.vert
    run 0 --source=gl -fsyntax-only --extensions=GL_A,GL_ARB_draw_instanced wants.vert
    run 1 --source=gl -fsyntax-only --extensions=GL_A wants.vert
    run 0 --list-extensions
    grep -qx GL_ARB_draw_instanced out
}

test_reflection_of_version_1_is_still_written_alike() {
    run 0 --link --source=gl --reflect=- -fsyntax-only --capture=shade "$here"/reflected.{vert,frag}
    diff "$here/reflection-version1.json" out
}

test_ir_goes_out_and_comes_back() {
    run 0 good.vert
    run 0 --print-ir good.vert -o good.ir
    run 0 good.ir -o again.spv
    cmp a.spv again.spv
    run 0 --print-ir=dot good.ir
    grep -q '^digraph' out
    run 0 --list-passes
    mv out passes
    run 0 --print-after=all -fsyntax-only good.vert
    grep -q '^; after split-ladders$' out
    grep -q '^split-ladders ' passes
}

test_the_ssa_is_printed_at_either_level() {
    printf '#version 450\nvoid main() { float a = 2.0; gl_Position = vec4(sqrt(a)); }\n' >root.vert
    run 0 --print-ssa root.vert
    has sqrt
    test ! -e a.spv
    run 0 --print-ssa -O root.vert
    has 1.414
    run 0 --print-ssa -O --link root.vert -o linked
    grep -q 1.414 linked/vert.ssa
    run 2 --print-ssa --print-ir root.vert
    run 2 --print-ssa --target-env=arb root.vert
}

test_stored_ir_of_version_1_still_opens_whole() {
    local stored
    for stored in version1.ir version1-{extensions,vulkan,matrices,fragment,mesh,rays,vendors,gl}.ir; do
        stored=$here/../printers/$stored
        run 0 --print-after=read -fsyntax-only "$stored"
        diff <(grep -v '^;' "$stored") <(grep -v '^;' out)
    done
    run 1 "$stored"
    grep -q 'can only be checked and printed' err
    for stored in version1.ir version1-extensions.ir version1-vulkan.ir; do
        run 0 --target-env=vulkan1.1 "$here/../printers/$stored"
        spirv-val --target-env vulkan1.1 a.spv
    done
    # Debian 12's spirv-val is too old for these.
    for stored in version1-{matrices,fragment,mesh,rays,vendors}.ir; do
        run 0 --target-env=vulkan1.3 "$here/../printers/$stored"
        [ -z "${NEWER_TOOLS-}" ] || "$NEWER_TOOLS/bin/spirv-val" --target-env vulkan1.3 a.spv
    done
}

# has PATTERN...: each is in ./out.
has() {
    local pattern
    for pattern; do
        grep -q -- "$pattern" out || { echo "no $pattern in:" && cat out && return 1; }
    done
}

test_bindings_start_from_their_bases() {
    cat >bound.frag <<'END'
#version 450
uniform sampler2D unused, combined;
uniform sampler state;
layout(rgba8) uniform image2D image;
layout(binding = 1) uniform U { vec4 v; } given;
buffer B { vec4 v; } storage;
void main() { storage.v = given.v + imageSize(image).x + textureSize(combined, 0).x; }
END
    run 0 -fauto-bind-uniforms -S -o - bound.frag
    has '%combined Binding 0' '%image Binding 2' '%storage Binding 3' '%unused Binding 4'
    local bases=(-ftexture-binding-base 10 -fsampler-binding-base frag 20 -fimage-binding-base 30
        -fcbuffer-binding-base 40 -fssbo-binding-base 0x32 -fssbo-binding-base vertex 60)
    run 0 -fauto-bind-uniforms "${bases[@]}" -S -o - bound.frag
    has '%combined Binding 10' '%state Binding 20' '%image Binding 30' '%given Binding 41' \
        '%storage Binding 50'
    run 0 -fauto-bind-uniforms -O -S -o - bound.frag
    [ "$(grep -c Binding out)" = 4 ]
    run 0 -fauto-bind-uniforms -O -fpreserve-bindings -S -o - bound.frag
    [ "$(grep -c Binding out)" = 6 ]
    run 2 -fubo-binding-base good.vert
    run 2 good.vert -fubo-binding-base frag -1
}

test_flags_that_change_the_code() {
    printf '#version 450\nlayout(location = 0) in vec4 p;\n' >flags.vert
    echo 'void main() { gl_Position = clamp(p, 0.0, min(0.0 / 0.0, 7.0)); }' >>flags.vert
    run 0 -finvert-y -fremap-depth -fnan-clamp -fentry-point=other --target-env=vulkan1.4 -g -S -o - flags.vert
    has OpFNegate OpFMul NClamp '%float 7' 'OpEntryPoint Vertex %main "main"' 'Version: 1.6' '^void main()'
    run 0 -S -o - flags.vert
    has FClamp
    [ "$(grep -c 'OpFNegate\|void main()' out)" = 0 ]
}

test_y_is_inverted_where_glslc_inverts_it() {
    printf '#version 450\nvoid main() { %s gl_Position.y += 3.0; }\n' 'gl_Position = vec4(1);' >whole.vert
    run 0 -finvert-y -O -S -o - whole.vert
    has '%float_2$'
    run 0 -finvert-y --link -O -S -o - whole.vert
    has '%float_n4$'
    printf '#version 450\nvoid main() { gl_Position.xy = vec2(1); }\n' >parts.vert
    run 0 -finvert-y parts.vert
    grep -q 'warning: y is not inverted' err
    printf '#version 450\nvoid main() { if (true) gl_Position = vec4(1); }\n' >bare.vert
    run 0 -finvert-y bare.vert
    grep -q ':2:37: warning: y is not inverted' err
}

test_a_long_source_goes_into_the_module_in_parts() {
    { cat good.vert && printf '// é\n%.0s' {1..100000}; } >long.vert
    run 0 -g long.vert
    spirv-val a.spv
    [ "$(spirv-dis a.spv | grep -c OpSourceContinued)" = 2 ]
}

test_limits_come_from_a_file() {
    printf '\357\273\277MaxSamples 3\r\nMaxMeshViewCountNV 4\r\nMaxDrawBuffers 5\r\n' >limits
    printf 'whileLoops 1\ngeneralSamplerIndexing 0\n' >>limits
    run 0 -flimit-file limits '-flimit=MaxDrawBuffers 6' --show-limits
    has '^MaxSamples 3$' '^MaxDrawBuffers 6$'
    run 2 -flimit-file absent good.vert
}

test_a_response_file_stands_for_its_words() {
    printf '\357\273\277-I "my lib"\r\n@inner' >outer
    printf '%s\n' "-DEXTRA='1 + 2' -o with\\ space.spv" >inner
    run 0 @outer src/uses.vert
    spirv-val 'with space.spv'
    echo @loop >loop
    run 2 @loop
    grep -q 'name itself' err
    echo '"open' >quote
    run 2 @quote
    run 2 @absent
}

test_hlsl_and_the_rest_are_refused_by_name() {
    local word
    for word in -fhlsl-iomap -fuav-binding-base -fresource-set-binding x.hlsl \
        x.spvasm -fauto-combined-image-sampler; do
        run 2 "$word" good.vert
        grep -q -- "'$word' is .*not" err
    done
    run 2 -x hlsl good.vert
    grep -q HLSL err
    [ ! -e a.spv ]
}

test_the_manual_lists_what_the_compiler_takes() {
    "$here/../../scripts/support-table" "$program" | diff "$here/../../docs/support.md" -
    printf '#version 450\n#extension GL_3DL_array_objects : require\n' >old.vert
    run 1 old.vert
    grep -q '^old.vert:2:12: error: extension not supported: GL_3DL_array_objects$' err
    run 0 -E old.vert
    run 0 -M old.vert
}

test_the_man_page_has_each_flag_of_the_help() {
    local flag count=0
    run 0 --help
    sed 's/\\f[BIR]//g; s/\\-/-/g' "$here/../../man/glirc.1" >page
    for flag in $(grep -oE '(^|[ ,])--?[a-zA-Z][a-zA-Z0-9-]*' out | tr -d ' ,'); do
        grep -qE -- "(^|, )$flag\\b" page || { echo "no $flag" && return 1; }
        count=$((count + 1))
    done
    [ "$count" -gt 40 ]
}

test_the_manual_has_each_code_once() {
    local top=$here/../..
    sed -n 's/^ *X(.*, "\(.*\)").*/\1/p' "$top/src/util/codes.def" >codes
    [ "$(sort -u codes | wc -l)" = "$(grep -c '^ *X(' "$top/src/util/codes.def")" ]
    sed -n '/^## Codes/,$s/^| [^ a-z-]\([a-z-]*\)[^ ] | .*/\1/p' "$top/docs/diagnostics.md" | diff codes -
}

# sarif STATUS ARGUMENT... <PYTHON: standard error is one document, of which the statements hold.
sarif() {
    local statements
    statements=$(cat)
    run "$1" -fdiagnostics-format=sarif "${@:2}"
    python3 -c 'import json
document = json.loads(open("err", "rb").read().decode("utf-8"))
(run,) = document["runs"]
(invocation,) = run["invocations"]
results, notifications = run["results"], invocation["toolExecutionNotifications"]
codes = [result["ruleId"] for result in results]
assert document["version"] == "2.1.0" and run["columnKind"] == "utf16CodeUnits"
assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == list(dict.fromkeys(codes))
def span(region):
    return [region[key] for key in ("startLine", "startColumn", "endLine", "endColumn")]
def where(location):
    physical = location["physicalLocation"]
    return [physical["artifactLocation"]["uri"], *span(physical["region"])]
'"$statements" || { cat err && return 1; }
}

test_sarif_changes_only_the_messages() {
    run 0 good.vert -o text.spv
    sarif 0 good.vert <<<'assert invocation["executionSuccessful"] and results == notifications == []'
    cmp a.spv text.spv
    sarif 0 warns.vert <<<'assert [result["level"] for result in results] == ["warning"]'
    sarif 1 -Werror warns.vert <<<'assert [result["level"] for result in results] == ["error"]'
    sarif 1 -fdiagnostics-color=always bad.vert <<'END'
assert codes == ["unknown-name"] and invocation["executionSuccessful"]
assert results[0]["message"] == {"text": "there is no variable 'oops'"}
assert where(results[0]["locations"][0]) == ["bad.vert", 3, 10, 3, 14]
END
    run 1 -fdiagnostics-format=sarif -fdiagnostics-format=text bad.vert
    grep -q '^bad.vert:3:10: error' err
    run 2 -fdiagnostics-format=json good.vert
    grep -q 'there are text, sarif' err
}

test_sarif_is_one_document_for_the_whole_run() {
    local inputs=(bad.vert good.vert warns.vert none.vert src/uses.vert)
    sarif 2 -c "${inputs[@]}" <<'END'
assert codes == ["unknown-name", "unsupported-extension", "include-failed"]
assert [each["level"] for each in notifications] == ["error"]
assert "cannot read 'none.vert'" in notifications[0]["message"]["text"]
assert not invocation["executionSuccessful"]
END
    mv err alone
    run 2 -fdiagnostics-format=sarif -j3 -c "${inputs[@]}"
    cmp alone err
    sarif 2 good.vert -o none/a.spv <<<'assert "cannot write" in notifications[0]["message"]["text"]'
    sarif 2 good.vert -o good.vert <<<'assert "same file" in notifications[0]["message"]["text"]'
    sarif 2 plain.txt <<<'assert codes == ["unknown-stage"] and not invocation["executionSuccessful"]'
}

test_sarif_has_notes_origins_and_fixes() {
    printf '#version 450\nlayout(location = 0) out int v; void main() { v = 1; }\n' >a.vert
    printf '#version 450\n#include "in.h"\nvoid main() { gl_FragDepth = v; }\n' >b.frag
    echo 'layout(location = 0) in float v;' >in.h
    sarif 1 --link a.vert b.frag -o both <<'END'
assert codes == ["interface-mismatch"]
assert where(results[0]["locations"][0]) == ["in.h", 1, 31, 1, 32]
assert [(where(each), each["message"]["text"]) for each in results[0]["relatedLocations"]] == [
    (["b.frag", 2, 10, 2, 16], "included from here"),
    (["a.vert", 2, 30, 2, 31], "the other declaration is here")]
END
    printf '#version 450\r\nvoid main() { demote; }\r\n' >needs.frag
    sarif 1 needs.frag <<'END'
(change,) = results[0]["fixes"][0]["artifactChanges"]
(edit,) = change["replacements"]
assert change["artifactLocation"]["uri"] == "needs.frag" and span(edit["deletedRegion"]) == [2, 1, 2, 1]
assert edit["insertedContent"]["text"] == "#extension GL_EXT_demote_to_helper_invocation : require\r\n"
END
}

test_sarif_keeps_names_and_text_apart_from_its_syntax() {
    local name=$'a b#%\xc3\xa9.vert'
    printf '#version 450\n#error "\\q\001\377\303\251" {0} a[1]\n#error [a](b)\n' >"$name"
    sarif 1 -fsyntax-only "$name" "$PWD/bad.vert" <<'END'
assert results[0]["message"]["text"] == '#error "\\q\x01\ufffd\xe9" {{0}} a[1]'
assert results[1]["message"]["text"] == r"#error \[a\](b)"
assert where(results[0]["locations"][0])[0] == "a%20b%23%25%C3%A9.vert"
uri = where(results[2]["locations"][0])[0]
assert uri.startswith("file:///") and uri.endswith("/bad.vert")
END
}

# completes LINE 'WORD...'
completes() {
    local words
    read -ra words <<<"$1"
    COMPREPLY=()
    COMP_LINE=$1 COMP_POINT=${#1} _glirc "$GLIRC" "${words[-1]}" "${words[-2]}"
    [ "${COMPREPLY[*]}" = "$2" ] || { echo "'$1' gives '${COMPREPLY[*]}'" && return 1; }
}

test_bash_completes_flags_and_their_values() {
    # shellcheck source=completions/glirc
    . "$here/../../completions/glirc"
    set +o pipefail
    completes 'glirc --tar' '--target-env= --target-spv='
    completes 'glirc --print-s' --print-ssa
    completes 'glirc -fss' -fssbo-binding-base
    completes 'glirc --target-env=o' 'opengl opengl4.5'
    completes 'glirc --budget=ne' nesting=
    completes 'glirc --print-after=split-l' split-ladders
    completes 'glirc -fdiagnostics-format=s' sarif
    completes 'glirc -x g' glsl
    completes 'glirc --reflect=' ''
    completes 'glirc good.' ''
}

# The processor would give a positive NaN for the first on ARM, and drop the payload on RISC-V.
test_a_folded_nan_has_the_same_bits_everywhere() {
    printf '#version 450\nlayout(location = 0) out uvec3 o; void main() { o = floatBitsToUint(%s); }' \
        'vec3(0.0 / 0.0, asin(2.0), 1.0 + uintBitsToFloat(0x7f800001u))' >nan.frag
    run 0 --print-ir nan.frag
    grep -q "$((0xffc00000))u\? $((0xffc00000))u\? $((0x7fc00001))" out
}

run_tests lay_out_files
