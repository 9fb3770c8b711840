#!/usr/bin/env bash
# What glirc.exe does in Windows's own way. Needs $GLIRC and $GLSLANG, which run it under Wine.
here=$(cd "$(dirname "$0")" && pwd)
program=$GLIRC
# shellcheck source=tests/support/harness.sh
. "$here/../support/harness.sh"

# The constant's bytes are CR, LF and Ctrl-Z, which a stream in text mode would change.
lay_out_files() {
    printf '%s\r\n' '#version 450' 'layout(location = 0) out uint u;' \
        'void main() { u = 0x1a0a0d0au; }' >good.vert
    printf '#version 450\r\nvoid main() {\r\n\tint i = oops;\r\n}\r\n' >bad.vert
    mkdir -p 'my lib/deep' src
    printf '#include "deep\\near.h"\n' >'my lib/far.h'
    printf 'const int value = 7;\n' >'my lib/deep/near.h'
    printf '#version 450\n#include <far.h>\nint i = value;\nvoid main() {}\n' >src/uses.vert
    drive="Z:${PWD//\//\\}"
}

test_standard_streams_carry_bytes() {
    run 0 good.vert
    grep -q "OpConstant %uint $((0x1a0a0d0a))" <(spirv-dis a.spv)
    run 0 good.vert -o -
    cmp a.spv out
    { printf '// \032\n' && cat good.vert; } | run 0 -fshader-stage=vertex - -o -
    cmp a.spv out
}

test_backslashes_and_drives_part_folders() {
    run 0 -I 'my lib' src/uses.vert -o wanted.spv
    run 0 -c -I '.\my lib' 'src\uses.vert'
    cmp wanted.spv uses.vert.spv
    run 0 -I "$drive\\my lib\\" "$drive\\src\\uses.vert" -o "$drive\\src\\whole.spv"
    cmp wanted.spv src/whole.spv
    run 0 -c Z:good.vert
    spirv-val good.vert.spv
    run 0 --link good.vert -o 'src\linked'
    spirv-val src/linked/vert.spv
    printf '#version 450\n#include "%s"\nvoid main() {}\n' "$drive\\my lib\\far.h" >src/whole.vert
    run 0 'src\whole.vert'
    run 1 "$drive\\bad.vert"
    grep -qF "$drive\\bad.vert:3:10: error:" err
}

test_names_go_beyond_any_code_page() {
    mkdir 影 && mv 'my lib' 影/été
    cp src/uses.vert '影/тень 🙂.vert'
    run 0 -c -MD -I '影\été' '影\тень 🙂.vert'
    spirv-val 'тень 🙂.vert.spv'
    grep -qF '影/тень\ 🙂.vert 影/été/far.h 影/été/deep/near.h' 'тень 🙂.vert.spv.d'
    mv bad.vert ошибка.vert
    run 1 ошибка.vert
    grep -q '^ошибка.vert:3:10: error:' err
}

test_a_path_may_be_longer_than_260() {
    local long
    long=$(printf 'a-long-name-for-a-folder-%02d/' {1..12})
    mkdir -p "$long" && mv 'my lib'/* src/uses.vert "$long"
    run 0 -I "$long" "${long}uses.vert" -o "${long//\//\\}uses.spv"
    spirv-val "${long}uses.spv"
}

test_an_output_is_replaced_whole_or_not_at_all() {
    echo old >src/kept.spv
    run 1 bad.vert -o 'src\kept.spv'
    [ "$(cat src/kept.spv)" = old ]
    run 0 good.vert -o 'src\kept.spv'
    spirv-val src/kept.spv
    run 2 good.vert -o 'src\none\x.spv'
    grep -q 'No such file or directory' err
    run 2 good.vert -o src
    [ "$(find src -type f | sort | xargs)" = 'src/kept.spv src/uses.vert' ]
    run 0 good.vert -o NUL
    [ ! -e NUL ]
}

test_no_spelling_lets_an_output_replace_a_source() {
    local name
    cp good.vert before
    for name in GOOD.VERT "$drive\\good.vert" 'src\..\good.vert' 'good.vert.'; do
        run 2 good.vert -o "$name"
        grep -q 'is the same file as the input' err
    done
    cmp before good.vert
    run 2 good.vert -o É.spv --reflect=é.SPV
    grep -q 'are the same file' err
}

test_a_rule_has_slashes_and_a_plain_drive() {
    local root=${drive//\\//}
    run 0 -M -I "$drive\\my lib" "$drive\\src\\uses.vert"
    [ "$(cat out)" = \
        "uses.vert.spv: $root/src/uses.vert $root/my\\ lib/far.h $root/my\\ lib/deep/near.h" ]
}

test_ninja_reads_the_rule() {
    # shellcheck disable=SC2016 # these are Ninja's variables
    printf '%s\n' 'rule glirc' "  command = '$GLIRC'"' -MD -I ".\my lib" "src\uses.vert" -o $out' \
        '  depfile = $out.d' '  deps = gcc' 'build uses.spv: glirc src/uses.vert' >build.ninja
    program=ninja
    run 0
    run 0
    grep -q 'no work to do' out
    touch -d tomorrow 'my lib/deep/near.h'
    run 0 -n -d explain
    grep -q 'older than most recent input my lib/deep/near.h' err
}

test_a_response_file_keeps_its_backslashes() {
    printf '%s\r\n' '-I ".\my lib\\" -DNAME=\"x\"' 'src\uses.vert -o src\é.spv' >words.rsp
    run 0 @words.rsp
    spirv-val src/é.spv
}

test_threads_change_nothing() {
    local i
    mkdir one
    for i in {1..40}; do
        sed "s/0x1a0a0d0a/$i/" good.vert >"src/$i.vert"
    done
    (cd one && run 1 -j1 -c ../src/[0-9]*.vert ../bad.vert)
    mkdir many
    (cd many && run 1 -j4 -c ../src/[0-9]*.vert ../bad.vert)
    [ "$(find many -name '*.spv' | wc -l)" = 40 ]
    diff -r one many
}

test_the_stack_holds_the_deepest_nesting() {
    printf '#version 450\nvoid main() { float x; %s x = 1.0; %s }\n' \
        "$(printf 'if (x > 0.0) {%.0s' {1..2000})" "$(printf '}%.0s' {1..2000})" |
        tee deep.vert >deeper.vert
    run 0 -O -j2 --budget=nesting=4096 -c deep.vert deeper.vert
    run 1 deep.vert
    grep -q 'nested more than 256 deep' err
}

test_a_tool_is_found_on_the_path_alone() {
    printf '%s\n' '#include <stdio.h>' '#include <fcntl.h>' '#include <io.h>' \
        'int main(int count, char **words) { int size = 0; _setmode(0, _O_BINARY);' \
        'while (getchar() != EOF) size++; printf("%s read %d", words[count - 1], size); }' |
        x86_64-w64-mingw32-gcc -x c - -o spirv-dis.exe
    run 2 -S good.vert
    grep -q spirv-dis err
    mv spirv-dis.exe 'my lib'
    run 0 good.vert
    WINEPATH="$drive\\my lib" run 0 -S good.vert
    grep -q " read $(wc -c <a.spv)\$" good.vert.spvasm
}

test_glslang_takes_such_paths_too() {
    program=$GLSLANG
    mv 'my lib' é
    sed -i '1a #extension GL_GOOGLE_include_directive : require' src/uses.vert
    run 0 -V -I'.\é' "$drive\\src\\uses.vert" -o 'src\uses.spv' --depfile uses.d
    spirv-val src/uses.spv
    grep -q '^src/uses.spv: Z:/.*/src/uses.vert .*é/deep/near.h' uses.d
}

run_tests lay_out_files
