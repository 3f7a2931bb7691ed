# The libraries whose Debian sources bring no build that suits MinGW, and those that are headers alone.
# SOURCES is the folder that tools/mingw/libraries unpacked them in.
cmake_minimum_required(VERSION 3.25)
project(farsight_mingw_libraries LANGUAGES C CXX)

set(prefix ${CMAKE_INSTALL_PREFIX})
add_compile_options(-w)

# library(NAME patterns...) installs libNAME.a, made from the matching files below SOURCES.
function(library name)
    list(TRANSFORM ARGN PREPEND ${SOURCES}/)
    file(GLOB files ${ARGN})
    add_library(${name} STATIC ${files})
    install(TARGETS ${name})
endfunction()

function(headers)
    list(TRANSFORM ARGN PREPEND ${SOURCES}/)
    file(GLOB files ${ARGN})
    install(FILES ${files} TYPE INCLUDE)
endfunction()

function(pkg_config name compile link)
    file(WRITE ${CMAKE_BINARY_DIR}/${name}.pc
        "Name: ${name}\nDescription: ${name}\nVersion: 0\nCflags: ${compile}\nLibs: ${link}\n")
    install(FILES ${CMAKE_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

# Debian's own package files for these would put all of /usr/include on the search path.
function(header_package name folder)
    install(DIRECTORY /usr/include/${folder} TYPE INCLUDE)
    file(WRITE ${CMAKE_BINARY_DIR}/${name}Config.cmake "add_library(${name}::${name} INTERFACE IMPORTED)\n"
        "target_include_directories(${name}::${name} INTERFACE \"${prefix}/include\")\n" ${ARGN})
    install(FILES ${CMAKE_BINARY_DIR}/${name}Config.cmake DESTINATION lib/cmake/${name})
endfunction()

header_package(glm glm)
header_package(nlohmann_json nlohmann)
header_package(CLI11 CLI)
header_package(Catch2 catch2 "set(Catch2_VERSION 2)\n")
install(DIRECTORY /usr/include/stb TYPE INCLUDE)
pkg_config(stb "-I${prefix}/include/stb" "")

library(bz2 bzip2/blocksort.c bzip2/bzlib.c bzip2/compress.c bzip2/crctable.c bzip2/decompress.c bzip2/huffman.c
    bzip2/randtable.c)
headers(bzip2/bzlib.h)

library(utf8proc utf8proc/utf8proc.c)
target_compile_definitions(utf8proc PRIVATE UTF8PROC_STATIC)
headers(utf8proc/utf8proc.h)
pkg_config(libutf8proc "-I${prefix}/include -DUTF8PROC_STATIC" "-L${prefix}/lib -lutf8proc")

library(imgui imgui/imgui.cpp imgui/imgui_draw.cpp imgui/imgui_tables.cpp imgui/imgui_widgets.cpp
    imgui/backends/imgui_impl_opengl3.cpp)
target_include_directories(imgui PRIVATE ${SOURCES}/imgui)
target_compile_options(imgui PRIVATE -O1)
headers(imgui/im*.h imgui/backends/imgui_impl_opengl3.h)

# StormLib's own build would bring old copies of zlib and bzip2.
set(storm stormlib/src)
library(storm ${storm}/*.cpp ${storm}/adpcm/adpcm.cpp ${storm}/huffman/*.cpp ${storm}/sparse/*.cpp ${storm}/jenkins/*.c
    ${storm}/lzma/C/LzFind.c ${storm}/lzma/C/Lzma*.c ${storm}/pklib/*plode.c)
file(GLOB_RECURSE storm_ciphers ${SOURCES}/${storm}/libtomcrypt/*.c ${SOURCES}/${storm}/libtommath/*.c)
target_sources(storm PRIVATE ${storm_ciphers})
target_include_directories(storm PRIVATE ${SOURCES}/bzip2)
target_compile_definitions(storm PRIVATE _7ZIP_ST __SYS_ZLIB __SYS_BZLIB UNICODE _UNICODE)
target_compile_options(storm PRIVATE -Og)
target_precompile_headers(storm PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<windows.h$<ANGLE-R>>")
headers(${storm}/StormLib.h ${storm}/StormPort.h)

# Only libgit2's text merge is used, so it gets no TLS and no SSH. It does not link without the other two libraries.
set(pcre2 ${SOURCES}/pcre2/src)
configure_file(${pcre2}/config.h.generic pcre2/config.h COPYONLY)
configure_file(${pcre2}/pcre2.h.generic pcre2/pcre2.h COPYONLY)
configure_file(${pcre2}/pcre2_chartables.c.dist pcre2/pcre2_chartables.c COPYONLY)
file(GLOB pcre2_files ${pcre2}/pcre2_*.c)
list(FILTER pcre2_files EXCLUDE REGEX "_(jit_m.*|.*test|dftables|fuzzsupport|printint|ucptables|dfa_match)\\.c$")
add_library(pcre2 OBJECT ${pcre2_files} ${CMAKE_BINARY_DIR}/pcre2/pcre2_chartables.c)
target_include_directories(pcre2 PUBLIC ${CMAKE_BINARY_DIR}/pcre2 PRIVATE ${pcre2})
target_compile_definitions(pcre2 PUBLIC PCRE2_STATIC PCRE2_CODE_UNIT_WIDTH=8 PRIVATE HAVE_CONFIG_H HAVE_MEMMOVE)
target_compile_options(pcre2 PRIVATE -O0)

set(git libgit2/src)
foreach(feature THREADS ARCH_64 REGEX_PCRE2 QSORT_S SHA1_WIN32 SHA256_WIN32)
    set(GIT_${feature} 1)
endforeach()
configure_file(${SOURCES}/${git}/features.h.in git2/git2/sys/features.h)
library(git2 ${git}/libgit2/*.c ${git}/libgit2/*/*.c ${git}/util/*.c ${git}/util/allocators/*.c ${git}/util/win32/*.c
    ${git}/util/hash/win32.c http-parser/http_parser.c)
target_include_directories(git2 PRIVATE ${CMAKE_BINARY_DIR}/git2 ${SOURCES}/libgit2/include ${SOURCES}/${git}/libgit2
    ${SOURCES}/${git}/util ${SOURCES}/http-parser)
target_compile_definitions(git2 PRIVATE WIN32 _WIN32_WINNT=0x0600 _GNU_SOURCE _FILE_OFFSET_BITS=64 __USE_MINGW_ANSI_STDIO=1)
target_compile_options(git2 PRIVATE -O0)
target_precompile_headers(git2 PRIVATE ${SOURCES}/${git}/util/git2_util.h)
set_source_files_properties(${SOURCES}/http-parser/http_parser.c PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
target_link_libraries(git2 PRIVATE pcre2)
install(DIRECTORY ${SOURCES}/libgit2/include/ TYPE INCLUDE)
pkg_config(libgit2 "-I${prefix}/include" "-L${prefix}/lib -lgit2 -lws2_32 -lsecur32")
