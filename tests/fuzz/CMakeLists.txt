# Each NAME_target.c is a fuzz target. `fuzz-replay` is their test in any build. `fuzzer` is for ./dev fuzz, which
# compiles everything with -fsanitize=fuzzer-no-link.
if(NOT UNIX)
    ploy_leave_out("the tests of the fuzz targets" "they need a POSIX system")
    return()
endif()

file(GLOB targets CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_target.c)
list(TRANSFORM targets REPLACE "(.*)_target\\.c" "X(\\1)" OUTPUT_VARIABLE entries)
list(JOIN entries " " entries)
file(CONFIGURE OUTPUT target_list.h CONTENT "#define FUZZ_TARGETS(X) ${entries}\n")

add_library(fuzz_targets OBJECT ${targets} inputs.c documents.c worlds.c)
target_include_directories(fuzz_targets PUBLIC "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(fuzz_targets PUBLIC test_support)

add_executable(fuzz-replay replay.c)
target_link_libraries(fuzz-replay PRIVATE fuzz_targets)
set_target_properties(fuzz-replay PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
ploy_add_test(fuzz/replay fuzz-replay)

if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzzer fuzzer.c)
    target_link_libraries(fuzzer PRIVATE fuzz_targets)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
