# The program WITH has the debugger in it, and WITHOUT, which never calls that, has none of it. NM lists their names.
cmake_minimum_required(VERSION 3.21)

execute_process(COMMAND "${NM}" "${WITH}" OUTPUT_VARIABLE with COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${NM}" "${WITHOUT}" OUTPUT_VARIABLE without COMMAND_ERROR_IS_FATAL ANY)
foreach(part ploy_debugger_ pl_history_ pl_probe_ pl_json_ pl_socket_)
    if(NOT with MATCHES "${part}" OR without MATCHES "${part}")
        message(SEND_ERROR "Names with ${part} must be in ${WITH}, and not in ${WITHOUT}")
    endif()
endforeach()
