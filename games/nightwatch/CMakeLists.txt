# nightwatch_sim is the simulation, with the default map built in; nightwatch is the program around it.
set(map "${CMAKE_CURRENT_SOURCE_DIR}/maps/hollow.map")
set(embed "${CMAKE_CURRENT_SOURCE_DIR}/embed_map.cmake")
set(map_source "${CMAKE_CURRENT_BINARY_DIR}/default_map.c")
add_custom_command(OUTPUT "${map_source}" DEPENDS "${map}" "${embed}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DMAP=${map}" "-DOUTPUT=${map_source}" -P "${embed}")

file(GLOB sim_sources CONFIGURE_DEPENDS sim/*.c)
add_library(nightwatch_sim STATIC ${sim_sources} "${map_source}")
target_include_directories(nightwatch_sim PUBLIC .)
target_link_libraries(nightwatch_sim PUBLIC ploy::ploy)

file(GLOB app_sources CONFIGURE_DEPENDS app/*.c)
add_executable(nightwatch ${app_sources})
target_link_libraries(nightwatch PRIVATE nightwatch_sim jansson::jansson)

if(PLOY_TESTS)
    target_compile_definitions(nightwatch_sim INTERFACE NIGHTWATCH_MAPS="${CMAKE_CURRENT_SOURCE_DIR}/maps")
    ploy_add_test(nightwatch/command_line "${CMAKE_COMMAND}" "-DNIGHTWATCH=$<TARGET_FILE:nightwatch>"
        "-DMAPS=${CMAKE_CURRENT_SOURCE_DIR}/maps" "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/command_line"
        -P "${PROJECT_SOURCE_DIR}/tests/nightwatch/command_line.cmake")
endif()
