# nightwatch_sim is the simulation, with the default map and minds built in; nightwatch is the program around it.
set(map "${CMAKE_CURRENT_SOURCE_DIR}/maps/hollow.map")
set(minds "${CMAKE_CURRENT_SOURCE_DIR}/minds")
set(embed "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake")
set(embedded "${CMAKE_CURRENT_BINARY_DIR}/embedded.c")
file(GLOB scripts CONFIGURE_DEPENDS minds/*.ploy)
add_custom_command(OUTPUT "${embedded}" DEPENDS "${map}" ${scripts} "${embed}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DMAP=${map}" "-DMINDS=${minds}" "-DOUTPUT=${embedded}" -P "${embed}")

file(GLOB sim_sources CONFIGURE_DEPENDS sim/*.c)
add_library(nightwatch_sim STATIC ${sim_sources} "${embedded}")
target_include_directories(nightwatch_sim PUBLIC .)
target_link_libraries(nightwatch_sim PUBLIC ploy::ploy)
if(PLOY_TESTS)
    target_compile_definitions(nightwatch_sim INTERFACE NIGHTWATCH_MAPS="${CMAKE_CURRENT_SOURCE_DIR}/maps")
endif()

if(NOT TARGET jansson::jansson)
    ploy_leave_out("nightwatch" "jansson was not found (Debian: libjansson-dev)")
    return()
endif()
file(GLOB app_sources CONFIGURE_DEPENDS app/*.c)
add_executable(nightwatch ${app_sources})
target_link_libraries(nightwatch PRIVATE nightwatch_sim ploy_files jansson::jansson)
add_dependencies(programs nightwatch)

if(PLOY_TESTS)
    ploy_add_test(nightwatch/command_line "${CMAKE_COMMAND}" "-DNIGHTWATCH=$<TARGET_FILE:nightwatch>"
        "-DMAPS=${CMAKE_CURRENT_SOURCE_DIR}/maps" "-DMINDS=${minds}"
        "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/command_line"
        -P "${PROJECT_SOURCE_DIR}/tests/nightwatch/command_line.cmake")
endif()
if(PLOY_TESTS AND TARGET ploy_tool)
    ploy_add_test(nightwatch/minds_check ploy_tool check --strict "${minds}")
    ploy_add_test(nightwatch/minds_layout ploy_tool fmt --check "${minds}")
    ploy_add_test(nightwatch/minds_alone ploy_tool test "${minds}")
endif()
