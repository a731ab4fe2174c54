# Each NAME.c is the program example-NAME, and a test holds its output to NAME.expected.
file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS examples)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(example-${name} "${source}")
    target_link_libraries(example-${name} PRIVATE ploy::ploy)
    add_dependencies(programs example-${name})
    ploy_add_test(examples/${name} "${CMAKE_COMMAND}"
        "-DPROGRAM=$<TARGET_FILE:example-${name}>"
        "-DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/${name}.expected"
        -P "${PROJECT_SOURCE_DIR}/cmake/expect_output.cmake")
    set_tests_properties(examples/${name} PROPERTIES WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()
