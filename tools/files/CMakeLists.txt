# What both programs do with saves and recordings. They include "files/files.h".
add_library(ploy_files STATIC EXCLUDE_FROM_ALL files.c)
target_include_directories(ploy_files PUBLIC ..)
target_compile_definitions(ploy_files PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
