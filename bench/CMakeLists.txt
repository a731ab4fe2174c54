# ploy-bench: the harness here, and every C and C++ file in rows/.
if(NOT CMAKE_CXX_COMPILER)
    ploy_leave_out("ploy-bench" "no C++ compiler was found (Debian: g++)")
    return()
endif()
if(NOT TARGET jansson::jansson)
    ploy_leave_out("ploy-bench" "jansson was not found (Debian: libjansson-dev)")
    return()
endif()

ploy_find(nanoflann nanoflann.hpp)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" rows/*.c rows/*.cpp)
add_executable(ploy-bench main.cpp harness.cpp print.cpp)
target_include_directories(ploy-bench PRIVATE .)
target_compile_definitions(ploy-bench PRIVATE PLOY_BENCH_SHARED="${PLOY_SHARED}")
target_compile_options(ploy-bench PRIVATE ${ploy_speed_flags}) # The peers get every flag that Ploy has.
target_link_libraries(ploy-bench PRIVATE ploy::ploy jansson::jansson)

# Links `target`. Without it, drops the files in rows/ that match `pattern`, and says so.
macro(bench_needs target pattern part reason)
    if(TARGET ${target})
        target_link_libraries(ploy-bench PRIVATE ${target})
    elseif(sources MATCHES "rows/${pattern}")
        list(FILTER sources EXCLUDE REGEX "^rows/${pattern}")
        ploy_leave_out("${part}" "${reason}")
    endif()
endmacro()

bench_needs(nanoflann::nanoflann "(nearest|night)" "the bench rows that race nanoflann"
    "it was not found (Debian: libnanoflann-dev)")
bench_needs(nightwatch_sim "night" "the bench rows of Nightwatch" "the game is not built")

target_sources(ploy-bench PRIVATE ${sources})
ploy_add_test(bench/checksums ploy-bench --quick)
