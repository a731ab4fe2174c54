# For tests that run the program NIGHTWATCH as a user would, in the empty folder WORK. MAPS and MINDS are the
# game's folders.
file(REMOVE_RECURSE "${WORK}")
file(MAKE_DIRECTORY "${WORK}")

# Checks the exit status, and that stdout and stderr match the patterns. Leaves stdout in `out`.
function(expect status out_pattern err_pattern)
    execute_process(COMMAND "${NIGHTWATCH}" ${ARGN} WORKING_DIRECTORY "${WORK}"
        RESULT_VARIABLE result OUTPUT_VARIABLE out ERROR_VARIABLE err)
    if(NOT result STREQUAL status OR NOT out MATCHES "${out_pattern}" OR NOT err MATCHES "${err_pattern}")
        message(SEND_ERROR "nightwatch ${ARGN}: expected ${status}, '${out_pattern}' and '${err_pattern}', "
            "but got ${result} with\n${out}\n${err}")
    endif()
    set(out "${out}" PARENT_SCOPE)
endfunction()

function(expect_member json expected)
    string(JSON value GET "${json}" ${ARGN})
    if(NOT value STREQUAL expected)
        message(SEND_ERROR "${ARGN} should be '${expected}' in ${json}")
    endif()
endfunction()

# Makes the folder `mod`: the game's minds with one text replaced in one file.
function(make_mod file old new)
    file(REMOVE_RECURSE "${WORK}/mod")
    file(COPY "${MINDS}/" DESTINATION "${WORK}/mod")
    file(READ "${MINDS}/${file}" text)
    string(REGEX REPLACE "${old}" "${new}" text "${text}")
    file(WRITE "${WORK}/mod/${file}" "${text}")
endfunction()

set(nothing "^$")
