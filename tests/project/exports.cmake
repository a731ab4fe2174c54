# The shared LIBRARY exports public names and no others. NM is the program that lists them.
cmake_minimum_required(VERSION 3.21)

execute_process(COMMAND "${NM}" -D --defined-only "${LIBRARY}" OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^ \n]+\n" names "${table}")
list(TRANSFORM names STRIP)
foreach(name ploy_version ploy_debugger_create)
    if(NOT name IN_LIST names)
        message(SEND_ERROR "${LIBRARY} does not export ${name}")
    endif()
endforeach()
list(FILTER names EXCLUDE REGEX "^(ploy_.*|_init|_fini|_end|_edata|__bss_start)$") # The rest are the linker's.
if(names)
    message(SEND_ERROR "${LIBRARY} exports names that do not begin with ploy_: ${names}")
endif()
