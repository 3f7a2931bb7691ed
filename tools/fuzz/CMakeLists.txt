# The animation sources are listed one by one to spare building the layers they belong to.
add_library(fuzz_targets STATIC targets.cpp archive.cpp
    ${PROJECT_SOURCE_DIR}/src/art/animation.cpp
    ${PROJECT_SOURCE_DIR}/src/art/skeleton.cpp
    ${PROJECT_SOURCE_DIR}/src/scene/effects.cpp)
target_link_libraries(fuzz_targets PUBLIC farsight_storage)
target_precompile_headers(fuzz_targets REUSE_FROM farsight_headers)

add_executable(fuzz fuzz.cpp)
target_link_libraries(fuzz PRIVATE fuzz_targets)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)

add_executable(fuzz_seeds seeds.cpp)
target_link_libraries(fuzz_seeds PRIVATE fuzz_targets)
