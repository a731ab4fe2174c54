# A game that embeds Ploy gets the library alone, and keeps its own settings.
cmake_minimum_required(VERSION 3.21)
project(game C)

set(before "${CMAKE_BUILD_TYPE}|${CMAKE_C_FLAGS}|${CMAKE_C_STANDARD}|${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_subdirectory(../../.. ploy)
set(after "${CMAKE_BUILD_TYPE}|${CMAKE_C_FLAGS}|${CMAKE_C_STANDARD}|${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
if(NOT before STREQUAL after)
    message(FATAL_ERROR "Ploy changed the game's settings from ${before} to ${after}")
endif()

get_directory_property(targets DIRECTORY "${ploy_SOURCE_DIR}" BUILDSYSTEM_TARGETS)
get_directory_property(folders DIRECTORY "${ploy_SOURCE_DIR}" SUBDIRECTORIES)
if(NOT targets STREQUAL "ploy" OR folders)
    message(FATAL_ERROR "Ploy brought more than its library: ${targets} ${folders}")
endif()

get_target_property(options ploy COMPILE_OPTIONS)
if(NOT MSVC AND (NOT options MATCHES "-ffp-contract=off" OR options MATCHES "-W"))
    message(FATAL_ERROR "Ploy should keep -ffp-contract=off and ask for no warnings, but has ${options}")
endif()

add_executable(game game.c)
target_link_libraries(game PRIVATE ploy::ploy)
