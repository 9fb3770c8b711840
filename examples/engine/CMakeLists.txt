# Each target of glir's CMake package in use: a shader compiled by the build, and two programs that
# compile theirs as they run.
#
#     cmake -S examples/engine -B out -DCMAKE_PREFIX_PATH=PREFIX && cmake --build out
cmake_minimum_required(VERSION 3.20)
project(engine C)

find_package(glir 0.1 REQUIRED)

add_executable(embed ../embed.c)
target_link_libraries(embed PRIVATE glir::glir)

add_executable(embed_static ../embed.c)
target_link_libraries(embed_static PRIVATE glir::glir_static)

add_executable(shaderc ../shaderc.c)
target_link_libraries(shaderc PRIVATE glir::shaderc)

add_executable(shaderc_shared ../shaderc.c)
target_link_libraries(shaderc_shared PRIVATE glir::shaderc_shared)

set(source "${PROJECT_SOURCE_DIR}/../shaders/lit.frag")
add_custom_command(
  OUTPUT lit.frag.spv
  COMMAND glir::glirc -O -MD -c "${source}"
  MAIN_DEPENDENCY "${source}"
  DEPFILE lit.frag.spv.d
  VERBATIM)
add_custom_target(shaders ALL DEPENDS lit.frag.spv)
