# Writes the C file OUTPUT, which defines default_map as the bytes of the file MAP, and default_minds as the
# scripts in the folder MINDS.
function(define_bytes declaration file)
    file(READ "${file}" hex HEX)
    string(REPEAT "[0-9a-f]" 64 line)
    string(REGEX REPLACE "(${line})" "\\1\n" hex "${hex}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "'\\\\x\\1'," bytes "${hex}")
    set(code "${code}\n${declaration}[] = {\n${bytes}0};\n" PARENT_SCOPE)
endfunction()

set(code "// Made by embed.cmake.\n#include \"sim/minds.h\"\n")
define_bytes("const char default_map" "${MAP}")
string(APPEND code "const size_t default_map_size = sizeof default_map - 1;\n")

file(GLOB scripts RELATIVE "${MINDS}" "${MINDS}/*.ploy")
set(rows "")
foreach(script IN LISTS scripts)
    string(MAKE_C_IDENTIFIER "${script}" name)
    define_bytes("static const char ${name}" "${MINDS}/${script}")
    string(APPEND rows "    {\"${script}\", ${name}, sizeof ${name} - 1},\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}\nconst ploy_source default_minds[] = {\n${rows}    {0},\n};\n")
