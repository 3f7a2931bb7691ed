add_library(farsight_options INTERFACE)
target_include_directories(farsight_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(farsight_options INTERFACE glm::glm fmt::fmt)
if(WIN32)
    # Joined sources have more sections than the usual object format holds. UNICODE makes StormLib take wide paths.
    target_compile_options(farsight_options INTERFACE -Wa,-mbig-obj)
    target_compile_definitions(farsight_options INTERFACE
        UNICODE _UNICODE WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00 UTF8PROC_STATIC)
endif()
# Designated initialisers leave out fields on purpose.
target_compile_options(farsight_options INTERFACE
    -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${FARSIGHT_WERROR}>:-Werror>)
# Nothing reads errno or the floating-point flags after arithmetic. Results stay the same, and need fewer branches.
target_compile_options(farsight_options INTERFACE -fno-math-errno -fno-trapping-math)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # In a joined source, GCC takes every file for a header, and warns of its private types.
    target_compile_options(farsight_options INTERFACE -fpch-preprocess -Wno-subobject-linkage)
    if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC 12 reports overlaps and overruns that are not there inside std::string and std::vector.
        target_compile_options(farsight_options INTERFACE
            -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread)
    endif()
endif()
if(FARSIGHT_SANITIZE)
    target_compile_options(farsight_options INTERFACE -fsanitize=${FARSIGHT_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(farsight_options INTERFACE -fsanitize=${FARSIGHT_SANITIZE})
endif()

set(FARSIGHT_COMMON_HEADERS
    <algorithm> <array> <atomic> <chrono> <cmath> <cstring> <filesystem> <functional> <map> <memory> <mutex>
    <numbers> <numeric> <optional> <set> <span> <string> <unordered_map> <unordered_set> <variant> <vector>
    <fmt/format.h> <glm/glm.hpp> <glm/gtc/matrix_transform.hpp> <glm/gtc/quaternion.hpp>)
# A target of its own, since a layer's private definitions would make the header useless to the others.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/headers.cpp CONTENT "\n")
add_library(farsight_headers OBJECT ${PROJECT_BINARY_DIR}/generated/headers.cpp)
target_link_libraries(farsight_headers PRIVATE farsight_options)
target_precompile_headers(farsight_headers PRIVATE ${FARSIGHT_COMMON_HEADERS})

# Most of a file's compile time goes on templates that its neighbours instantiate too, so the files of a folder are
# compiled a few at a time. tools/build lists edited files in edited-files.txt, and each of those is compiled alone.
set(edited_list ${PROJECT_BINARY_DIR}/edited-files.txt)
if(NOT EXISTS ${edited_list})
    file(TOUCH ${edited_list})
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${edited_list})
file(STRINGS ${edited_list} FARSIGHT_EDITED_FILES)

function(farsight_join_sources target)
    if(NOT FARSIGHT_QUICK)
        return()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
        cmake_path(GET name PARENT_PATH folder)
        string(MAKE_C_IDENTIFIER ${folder} folder)
        math(EXPR seen_in_${folder} "${seen_in_${folder}} + 1")
        math(EXPR unit "(${seen_in_${folder}} - 1) / ${FARSIGHT_FILES_PER_UNIT}")
        if(NOT name IN_LIST FARSIGHT_EDITED_FILES)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${unit})
        endif()
    endforeach()
endfunction()

# These wait on the user or the disk, and optimising them fully would take a third of the build.
set(FARSIGHT_COLD_LAYERS platform save ui app)

# The sources below a folder, less those in a folder named after another system.
function(farsight_sources_below folder result)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/${FARSIGHT_OTHER_SYSTEM}/[^/]*$")
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# farsight_layer(NAME link-arguments...) makes the library farsight_NAME from everything under src/NAME.
function(farsight_layer name)
    farsight_sources_below(${PROJECT_SOURCE_DIR}/src/${name} sources)
    list(FILTER sources EXCLUDE REGEX "/(app/|console_)main\\.cpp$")
    add_library(farsight_${name} STATIC ${sources})
    set(FARSIGHT_LAYERS ${FARSIGHT_LAYERS} ${name} PARENT_SCOPE)
    target_link_libraries(farsight_${name} PUBLIC farsight_options ${ARGN})
    farsight_join_sources(farsight_${name} ${sources})
    if(FARSIGHT_QUICK AND name IN_LIST FARSIGHT_COLD_LAYERS AND CMAKE_BUILD_TYPE STREQUAL Release)
        target_compile_options(farsight_${name} PRIVATE -Og)
    endif()
    target_precompile_headers(farsight_${name} REUSE_FROM farsight_headers)
endfunction()
