add_library(farsight_options INTERFACE)
target_include_directories(farsight_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(farsight_options INTERFACE glm::glm fmt::fmt)
# Designated initialisers leave out fields on purpose.
target_compile_options(farsight_options INTERFACE
    -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${FARSIGHT_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(farsight_options INTERFACE -fpch-preprocess)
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

# farsight_layer(NAME link-arguments...) makes the library farsight_NAME from everything under src/NAME.
function(farsight_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/app/main\\.cpp$")
    add_library(farsight_${name} STATIC ${sources})
    set(FARSIGHT_LAYERS ${FARSIGHT_LAYERS} ${name} PARENT_SCOPE)
    target_link_libraries(farsight_${name} PUBLIC farsight_options ${ARGN})
    if(name STREQUAL core)
        target_precompile_headers(farsight_core PRIVATE ${FARSIGHT_COMMON_HEADERS})
    else()
        target_precompile_headers(farsight_${name} REUSE_FROM farsight_core)
    endif()
endfunction()
