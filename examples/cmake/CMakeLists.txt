# Compiles the example shaders, and again whenever a file that they include changes.
#
#     cmake -S examples/cmake -B out && cmake --build out
#
# The rule is one for glslc: -DGLSLC=program chooses either.
cmake_minimum_required(VERSION 3.20)
project(shaders NONE)

find_program(GLSLC NAMES glirc glslc REQUIRED)

foreach(name lit.vert lit.frag histogram.comp)
  set(source "${PROJECT_SOURCE_DIR}/../shaders/${name}")
  set(module "${PROJECT_BINARY_DIR}/${name}.spv")
  add_custom_command(
    OUTPUT "${module}"
    COMMAND "${GLSLC}" -O -MD -MF "${module}.d" -o "${module}" "${source}"
    MAIN_DEPENDENCY "${source}"
    DEPFILE "${module}.d"
    VERBATIM)
  list(APPEND modules "${module}")
endforeach()

add_custom_target(shaders ALL DEPENDS ${modules})
