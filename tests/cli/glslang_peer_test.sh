#!/usr/bin/env bash
# Runs $GLSLANG and the real glslang on the same lines, and compares all that a build can see of
# them: statuses, streams, file names, headers, depfiles and interfaces.
here=$(cd "$(dirname "$0")" && pwd)
peer=${NEWER_TOOLS-}/glslang/bin/glslang
if [ ! -x "$peer" ]; then
    echo 'Skipped: NEWER_TOOLS names no folder with glslang. See docs/developing.md.'
    exit 77
fi
PATH=$NEWER_TOOLS/bin:$PATH
# shellcheck source=tests/support/harness.sh
. "$here/../support/harness.sh"

# shader FILE LINE...
shader() {
    printf '%s\n' '#version 450' "${@:2}" >"$1"
}

lay_out_files() {
    local includes='#extension GL_GOOGLE_include_directive : require'
    mkdir -p files/{src,lib} && cd files
    shader a.vert 'layout(location = 2) out vec4 v;' 'void main() { gl_Position = v = vec4(1); }'
    shader a.frag 'layout(location = 2) in vec4 v;' 'layout(location = 0) out vec4 c;' \
        'void main() { c = v; }'
    shader misfit.frag 'layout(location = 2) flat in ivec4 v;' 'void main() { gl_FragDepth = v.x; }'
    shader unfed.frag 'layout(location = 5) in vec4 w;' 'void main() { gl_FragDepth = w.x; }'
    shader a.comp.glsl 'void main() {}'
    shader bad.vert 'void main() {' '  int i = oops;' '}'
    shader warns.vert '#extension GL_none : enable' 'void main() {}'
    shader part.vert 'void helper() { gl_Position = vec4(2); }'
    shader caller.vert 'void helper();' 'void main() { helper(); }'
    shader macro.vert '#ifndef AT' '#define AT 1' '#endif' 'layout(location = AT) in vec4 p;' \
        'void main() { gl_Position = p; }'
    shader limit.vert 'layout(location = gl_MaxDrawBuffers) in vec4 p;' 'void main() { gl_Position = p; }'
    shader src/uses.vert "$includes" '#include <z.h>' '#include "near.h"' 'void main() {}'
    shader top.vert "$includes" '#include "src/near.h"' 'void main() {}'
    shader broken.vert "$includes" '#include "lib/bad.h"' 'void main() {}'
    shader unasked.vert '#include "src/near.h"' 'void main() {}'
    local uses='void main() { c = texture(both, v.xy) + texture(sampler2D(t, s), v.xy) +
        imageLoad(i, ivec2(0)) + u.y.x + b.z; }'
    shader bound.frag 'layout(binding = 1) uniform sampler2D both;' \
        'layout(set = 1, binding = 2) uniform texture2D t;' 'layout(binding = 3) uniform sampler s;' \
        'layout(binding = 4, rgba8) uniform image2D i;' 'layout(binding = 7) uniform sampler2D unused;' \
        'layout(binding = 5) uniform U { float x; vec3 y; } u;' 'layout(binding = 6) buffer B { vec4 z; } b;' \
        'layout(location = 0) in vec4 v;' 'layout(location = 0) out vec4 c;' "$uses"
    sed -E '/unused/d; s/layout\((binding = ., )?rgba8\)/FORMAT/; s/layout\([^)]*\)//; s/FORMAT/layout(rgba8)/' \
        bound.frag >unbound.frag
    shader loose.vert 'uniform vec4 tint; uniform mat4 turn; layout(location = 0) in vec4 p;' \
        'void main() { gl_Position = turn * p + tint * gl_VertexID; }'
    shader passes.frag 'struct M { sampler2D a, b; vec2 uv; };' 'uniform M m; uniform sampler2D z;' \
        'float f(M x) { x.uv *= 2.0; return texture(x.b, x.uv).x; }' \
        'void main() { gl_FragDepth = f(m) + texture(z, vec2(0)).x; }'
    shader counts.frag 'layout(binding = 1) uniform atomic_uint n;' 'void main() { atomicCounterIncrement(n); }'
    echo 'void main() { float f; }' >old.frag
    echo 'void main() { gl_Position = vec4(1); }' >old.vert
    echo '#include "near.h"' >lib/z.h
    echo 'int i = oops;' >lib/bad.h
    echo 'MaxDrawBuffers 3' >few.conf
    touch src/near.h
    cp a.vert 'odd #$: name.vert'
    cp a.vert plain.txt
    cd ..
}

# A block without an instance name goes by `_`, with a number that depends on the order of the ids.
interface_of() {
    spirv-val "$1"
    spirv-dis --no-color --no-indent "$1" | sed -nE '
        /^; Version/p
        s/^(OpEntryPoint [A-Za-z]+) [^ ]+ ("[^"]*").*/\1 \2/p
        s/^OpExecutionMode [^ ]+ (Origin.*)/\1/p
        s/^OpDecorate %[_0-9]+ /OpDecorate %_ /
        s/^(OpMemberDecorate %[A-Za-z]+)_0 /\1 /
        /^OpDecorate .* (Location|Binding|DescriptorSet) /p
        /^OpMemberDecorate .* Offset /p' | sort
}

# The text with one row for all the rows of words, which go into $2 as a module.
layout_of() {
    grep -oE '0x[0-9a-f]{8}' "$1" | sed -E 's/0x(..)(..)(..)(..)/\\x\4\\x\3\\x\2\\x\1/' | tr -d '\n' |
        xargs -0 printf >"$2"
    sed -E 's|^\t// .*|VERSION|; s/^\t(0x[0-9a-f]{8},){8}$/ROW/; s/^\t(0x[0-9a-f]{8},){0,7}0x[0-9a-f]{8}$/END/' "$1" |
        uniq
}

# Of each message its kind and its place, but not its words. glslang makes more errors of one fault.
outline_of() {
    sed -E -e '/^    /d; /compilation terminated/d; /^GL_/d; s/^[^ ]*glslang: Error: .*/BAD CALL/' \
        -e 's/^ERROR: [0-9]+ compilation/ERROR: N compilation/; s/^(ERROR: )([^ ]+ )?Linking .*/\1Linking/' \
        -e "s/^((ERROR|WARNING): [^ ]+:[0-9]+: )'.*' : .*/\\1/" "$1" | uniq
}

# observe PROGRAM ARGUMENT...
observe() {
    local status=0 file
    rm -rf run && cp -r files run
    (cd run && "$@" <a.vert >../out 2>../err) || status=$?
    echo "status $status"
    echo 'standard output:' && outline_of out
    echo 'standard error:' && outline_of err
    for file in run/*; do
        [ ! -e "files/${file#run/}" ] || continue
        echo "${file#run/}:"
        if [[ $file == *.d ]]; then
            cat "$file"
        elif [ "$(head -c 3 "$file")" = $'\t//' ]; then
            layout_of "$file" words.spv
            interface_of words.spv
        else
            interface_of "$file"
        fi
    done
}

# Each line of standard input is a call, quoted as for the shell. $1 may narrow what is compared.
agree() {
    local line words failures=0
    while read -r line; do
        eval "words=($line)"
        observe "$peer" "${words[@]}" | grep -E "${1-}" >theirs
        observe "$GLSLANG" "${words[@]}" | grep -E "${1-}" >ours
        diff theirs ours || { echo "for: $line" && failures=$((failures + 1)); }
    done
    [ "$failures" = 0 ]
}

test_checks() {
    agree <<'END'
a.vert
part.vert
a.vert a.frag -t
bad.vert
-C bad.vert a.vert warns.vert
-s bad.vert
-w warns.vert
--absolute-path bad.vert
--stdin -S frag
old.vert
old.frag
-d old.frag
-r -w old.frag
loose.vert
-l a.vert a.frag
-l bad.vert
-l part.vert
-l a.vert misfit.frag
-l caller.vert part.vert
END
}

test_targets_and_names() {
    agree <<'END'
-V a.vert
-V100 --quiet a.vert a.frag
-G a.frag
-V -G100 a.frag
--client vulkan100 a.comp.glsl
--target-env opengl a.frag -o named.spv
--target-env vulkan1.1 a.frag
--target-env vulkan1.2 -V a.frag
--target-env vulkan1.3 a.frag
--target-env vulkan1.4 a.frag
--target-env spirv1.4 --target-env vulkan1.1 a.frag
-V plain.txt -S vert
-V --stdin -S vert
-V caller.vert part.vert
-V a.vert a.comp.glsl
-V a.vert unfed.frag
-V --glsl-version 460 old.vert
-V -e other a.vert
-V -e helper --sep main part.vert
-V -e other --source-entrypoint main a.vert
-V --spirv-val warns.vert
END
}

test_failures() {
    agree <<'END'
-V bad.vert
-V --quiet bad.vert a.frag
-V -s bad.vert
-V broken.vert
-V part.vert
-V caller.vert
-V a.vert misfit.frag
-V --validate-io a.vert unfed.frag
-V missing.vert
-V a.vert -o
-V -E a.vert
-V110 a.vert
-V --stdin
a.vert -o a.spv
--frobnicate a.vert
--target-env spirv1.3 a.vert
END
    agree '^status|spv:' <<'END'
-V old.vert
-V unasked.vert
-V unbound.frag
-V loose.vert
-V plain.txt
-V -I lib a.vert
-V a.vert -o no/folder.spv
--help
END
}

test_headers_and_depfiles() {
    agree <<'END'
-V -x a.frag
-V --vn words a.frag -o words.h
--quiet --target-env vulkan1.3 --variable-name uses --depfile uses.h.d src/uses.vert -Ilib -o uses.h
-V src/uses.vert a.frag -I./lib/ --depfile both.d
-V top.vert --depfile top.d few.conf
-V 'odd #$: name.vert' -o 'o $#.spv' --depfile odd.d
-V bad.vert --depfile bad.d
END
}

test_macros_and_limits() {
    agree <<'END'
-V macro.vert -DAT=4
-V macro.vert --define-macro AT=4 -UAT
-V macro.vert -UAT --D AT=5
-V macro.vert '-P#define AT 6'
-V macro.vert --preamble-text '#define AT 6' --undef-macro AT
-V limit.vert
-V limit.vert few.conf
-c
-dumpversion
END
    agree '^status|location|^Glslang' <<'END'
-E macro.vert -DAT=4
--version
END
}

test_bindings_and_locations() {
    agree <<'END'
-V bound.frag
-V -g0 -Od a.comp.glsl
-V --hlsl-offsets bound.frag
-V bound.frag --sub 10 --sbb 20 --sib 30 --ssb 40 --stb 50 --scsb 60 --suavb 70
-V --shift-UBO-binding frag 10 --shift-ssbo-bindings vert 20 bound.frag
-V --stb 10 0 20 1 --scb 30 1 bound.frag
-V bound.frag --rsb 3
-V --aml --amb unbound.frag
-V bound.frag --stb 5 --stb 0 1
-V a.vert -DGL_OWN=1
-V --aml --amb --sub 8 --stb 16 unbound.frag
-V --aml --amb --bindings-per-resource-type unbound.frag
-V --aml --amb a.vert unbound.frag
END
    # It gives even a loose uniform of OpenGL a descriptor set, which means nothing there.
    agree 'status|Location' <<'END'
-G --aml --uniform-base 5 loose.vert
-G --aml -uturn:9 loose.vert
END
    # Its optimiser also takes the unused members out of a block.
    agree 'status|Binding|Location' <<<'-V -Os bound.frag'
}

test_relaxed_rules() {
    agree <<'END'
-V -R --amb loose.vert
-V -R --amb passes.frag
-V -R --sdub Globals 2 3 loose.vert
-V -R --sdub Globals 2 3 --sbs Globals buffer loose.vert
-V -R --sbs gl_DefaultUniformBlock push_constant loose.vert
-V -R --amb --sacb Counters 4 counts.frag
END
}

test_every_flag_of_its_help_is_known() {
    local flag count=0
    for flag in $("$peer" --help | grep -oE '(^  |\| )--?[a-zA-Z][a-zA-Z0-9_-]*' | tr -d ' |' | grep -vx -- -f); do
        "$GLSLANG" "$flag" >out 2>err || true
        if grep 'there is no option' err; then
            return 1
        fi
        count=$((count + 1))
    done
    [ "$count" -gt 120 ]
}

run_tests lay_out_files
