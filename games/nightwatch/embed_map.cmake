# Writes the C file OUTPUT, which defines default_map as the bytes of the file MAP.
file(READ "${MAP}" hex HEX)
string(REPEAT "[0-9a-f]" 64 line)
string(REGEX REPLACE "(${line})" "\\1\n" hex "${hex}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
file(WRITE "${OUTPUT}" "// Made by embed_map.cmake.
#include \"sim/night.h\"

const char default_map[] = {
${bytes}};
const size_t default_map_size = sizeof default_map;
")
