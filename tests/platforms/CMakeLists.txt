# The one test that is built for every platform, so it needs only the library and Nightwatch's simulation.
add_executable(pinned pinned.c scene_maths.c scene_night.c)
target_link_libraries(pinned PRIVATE nightwatch_sim)
set_target_properties(pinned PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

ploy_add_test(platforms/pinned pinned pins.txt)
set_tests_properties(platforms/pinned PROPERTIES WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")

if(NOT CMAKE_CROSSCOMPILING)
    ploy_add_test(platforms/can_fail "${CMAKE_COMMAND}" "-DPINNED=$<TARGET_FILE:pinned>"
        "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch" -P "${CMAKE_CURRENT_SOURCE_DIR}/can_fail.cmake")
    set_tests_properties(platforms/can_fail PROPERTIES LABELS once)
endif()
