# Runs `PROGRAM paths MAP SCEN --lengths` on small files that it writes in FOLDER.
cmake_minimum_required(VERSION 3.21)

# The rock forbids the diagonal beside it.
file(WRITE "${FOLDER}/small.map" "type octile\nheight 3\nwidth 5\nmap\n.@.@.\n...@.\n...@.\n")

function(expect problems expected_status pattern)
    file(WRITE "${FOLDER}/small.scen" "${problems}")
    execute_process(COMMAND "${PROGRAM}" paths "${FOLDER}/small.map" "${FOLDER}/small.scen" --lengths
        OUTPUT_VARIABLE output ERROR_VARIABLE output RESULT_VARIABLE status)
    if(NOT status STREQUAL expected_status OR NOT output MATCHES "${pattern}")
        message(SEND_ERROR "'${problems}' should end with ${expected_status} and print '${pattern}', "
            "but ended with ${status} and printed:\n${output}")
    endif()
endfunction()

# The lengths in the file are wrong on purpose: those that are printed must have been found.
set(lengths "^4(\\.0*)?\n1\\.414[0-9]*\n$")
expect("version 1\n0\tm\t5\t3\t0\t0\t2\t0\t9\n0\tm\t5\t3\t0\t1\t1\t2\t9\n" 0 "${lengths}")
expect("version 1\r\n0 m 5 3 0 0 2 0 9\r\n\r\n0 m 5 3 0 1 1 2 9" 0 "${lengths}")

expect("version 1\n0 m 5 3 0 0 2\n" 1 "small.scen[^\n]*2")
expect("version 1\n0 m 5 3 0 0 2 0 4\n0 m 5 3 0 0 7 0 4\n" 1 "small.scen[^\n]*3")
