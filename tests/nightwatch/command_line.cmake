# Runs the program NIGHTWATCH as a user would, in the empty folder WORK. MAPS is the game's folder of maps.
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

set(nothing "^$")
expect(0 "^Usage: nightwatch" "${nothing}" --help)
expect(0 "^nightwatch [0-9]+\\.[0-9]+\\.[0-9]+\n$" "${nothing}" --version)
expect(0 "undecided, after 0:01 \\(30 ticks\\).*footmen.*hash" "${nothing}" --headless --ticks 30)
expect(0 "stood until dawn" "${nothing}" --headless --zombies 0)
expect(0 "undecided" "no window" --ticks=0)

expect(0 "^{[^\n]*}\n$" "${nothing}" --headless --json --zombies 50 --ticks 100 --seed 5)
set(first "${out}")
expect_member("${out}" undecided outcome)
expect_member("${out}" 100 ticks)
expect_member("${out}" 50 started Forward)
expect(0 "" "" --headless --json --zombies 50 --ticks 100 --seed 5)
expect_member("${out}" 50 at_dusk zombies)
if(NOT out STREQUAL first)
    message(SEND_ERROR "The same seed gave ${first} and ${out}")
endif()

file(GLOB maps "${MAPS}/*.map")
foreach(map IN LISTS maps)
    expect(0 "\"outcome\": \"(stood|fell)\"" "${nothing}" --headless --json --zombies 100 --map "${map}")
endforeach()

if(CMAKE_HOST_SYSTEM_NAME STREQUAL Linux) # where a name can hold any byte
    string(ASCII 255 stray)
    file(COPY_FILE "${MAPS}/ford.map" "${WORK}/a \"é\"\t${stray}.map")
    expect(0 "" "${nothing}" --headless --json --ticks 1 --map "a \"é\"\t${stray}.map")
    expect_member("${out}" "a \"é\"\t�.map" map)
endif()

expect(2 "${nothing}" "unknown option '--zombie'.*--help" --zombie 5)
expect(2 "${nothing}" "unknown argument 'town.map'" town.map)
expect(2 "${nothing}" "--map needs a file" --map --json)
expect(2 "${nothing}" "--ticks needs a number" --ticks)
expect(2 "${nothing}" "--json takes no value" --json=yes)
foreach(number -1 1e3 12x 1000001 99999999999999999999999)
    expect(2 "${nothing}" "--zombies needs a whole number from 0 to 1000000, not '${number}'" --zombies ${number})
endforeach()

file(WRITE "${WORK}/short.map" "type octile\nheight 3\nwidth 3\nmap\n...\n..\n...\n")
file(WRITE "${WORK}/tiny.map" "type octile\nheight 2\nwidth 3\nmap\n...\n...\n")
expect(1 "${nothing}" "absent.map" --headless --map absent.map)
expect(1 "${nothing}" "short.map:6: " --headless --map short.map)
expect(1 "${nothing}" "tiny.map: the map is too small" --headless --map tiny.map)
