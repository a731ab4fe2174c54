# The program PINNED notices one wrong pin and one missing, and a script whose numbers are off by one bit. KEPT
# notices a wrong hash and a damaged file.
cmake_minimum_required(VERSION 3.21)

file(READ "${CMAKE_CURRENT_LIST_DIR}/pins.txt" pins)
file(READ "${CMAKE_CURRENT_LIST_DIR}/maths.ploy" script)

function(expect_failure pins script)
    file(WRITE "${SCRATCH}/pins.txt" "${pins}")
    file(WRITE "${SCRATCH}/maths.ploy" "${script}")
    execute_process(COMMAND "${PINNED}" pins.txt WORKING_DIRECTORY "${SCRATCH}"
        OUTPUT_VARIABLE output RESULT_VARIABLE status)
    foreach(pattern IN LISTS ARGN)
        if(NOT status STREQUAL "1" OR NOT output MATCHES "${pattern}")
            message(SEND_ERROR "Expected status 1 and '${pattern}', but got status ${status} and:\n${output}")
        endif()
    endforeach()
endfunction()

string(REGEX REPLACE "(night, tick 0: hash )[0-9a-f]+" "\\10" wrong "${pins}")
string(REGEX REPLACE "(maths, the save halfway: )" "\\11" wrong "${wrong}")
string(REGEX REPLACE "maths[^\n]*\n$" "" wrong "${wrong}")
expect_failure("${wrong}" "${script}" "pinned: +night, tick 0: hash 0," "not ok 1 - night" "\nok 9 - maths"
    "got: +maths, the save" "not ok 13 - maths" "pinned: +nothing" "not ok 16 - maths" "dev pin")

string(REPLACE "DRAG = 0.97" "DRAG = 0.9700001" wrong "${script}")
expect_failure("${pins}" "${wrong}" "^ok 1 - night" "got: +maths" "not ok 9 - maths")

file(COPY "${CMAKE_CURRENT_LIST_DIR}/kept" DESTINATION "${SCRATCH}")
file(WRITE "${SCRATCH}/kept/night.hash" "0123456789abcdef\n")
file(WRITE "${SCRATCH}/kept/night.recording" "no recording")
execute_process(COMMAND "${KEPT}" WORKING_DIRECTORY "${SCRATCH}" OUTPUT_VARIABLE output RESULT_VARIABLE status)
if(NOT status STREQUAL "1" OR NOT output MATCHES "0123456789abcdef.*not ok 1.*not ok 2")
    message(SEND_ERROR "Expected both kept files to fail, but got status ${status} and:\n${output}")
endif()
