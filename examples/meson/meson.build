# Compiles the example shaders, and again whenever a file that they include changes.
#
#     meson setup out examples/meson && meson compile -C out
#
# The rule is one for glslc, which it takes if there is no glirc on PATH.
project('shaders', meson_version: '>= 0.59')

glslc = find_program('glirc', 'glslc')

foreach name : ['lit.vert', 'lit.frag', 'histogram.comp']
  custom_target(
    name + '.spv',
    input: '..' / 'shaders' / name,
    output: name + '.spv',
    depfile: name + '.d',
    command: [glslc, '-O', '-MD', '-MF', '@DEPFILE@', '-o', '@OUTPUT@', '@INPUT@'],
    build_by_default: true,
  )
endforeach
