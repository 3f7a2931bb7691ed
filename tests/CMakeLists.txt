find_package(Catch2 REQUIRED)

# Catch2's macros are slow to optimise, and the code under test is optimised in its own libraries.
add_compile_options(-Og)

add_library(test_main OBJECT support/main.cpp)
target_link_libraries(test_main PUBLIC farsight_options Catch2::Catch2)
target_include_directories(test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(test_main PRIVATE -O0)

add_library(test_support STATIC support/files.cpp)
target_link_libraries(test_support PUBLIC farsight_core Catch2::Catch2 nlohmann_json::nlohmann_json)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
if(Catch2_VERSION VERSION_LESS 3)
    target_precompile_headers(test_support PRIVATE ${FARSIGHT_COMMON_HEADERS} <catch2/catch.hpp>)
else()
    target_precompile_headers(test_support PRIVATE ${FARSIGHT_COMMON_HEADERS} <catch2/catch_all.hpp>)
    set(allow_empty --allow-running-no-tests)
endif()

# One program per layer, from everything under tests/LAYER. Cases tagged [corpus] run as a test of their own, so
# that they show as skipped where the corpus is absent.
add_custom_target(tests)
set(also_for_edit farsight_save)
set(also_for_demos farsight_art)
set(also_for_stand_ins farsight_art)
set(also_for_audit farsight_demos)
set(also_for_render farsight_demos)
foreach(layer IN LISTS FARSIGHT_LAYERS)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
    if(NOT sources)
        continue()
    endif()
    add_executable(test_${layer} ${sources})
    target_link_libraries(test_${layer} PRIVATE test_main test_support farsight_${layer} ${also_for_${layer}} ZLIB::ZLIB)
    target_precompile_headers(test_${layer} REUSE_FROM test_support)
    farsight_join_sources(test_${layer} ${sources})
    add_dependencies(tests test_${layer})
    add_test(NAME ${layer} COMMAND test_${layer} ~[corpus]~[.] ${allow_empty})
    add_test(NAME ${layer}.corpus COMMAND test_${layer} [corpus] ${allow_empty})
    set_tests_properties(${layer} ${layer}.corpus PROPERTIES
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} SKIP_RETURN_CODE 77 TIMEOUT 1500)
endforeach()

find_package(X11 REQUIRED)
target_link_libraries(test_app PRIVATE X11::X11)
add_dependencies(test_app farsight)
