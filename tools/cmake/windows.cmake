# What makes the program one for Windows: its resources, its console launcher and the files that go with it.
enable_language(RC)

# Tests get the manifest too. Threads get the stack that they have on Linux.
configure_file(assets/windows/farsight.rc.in farsight.rc @ONLY)
add_library(farsight_resources OBJECT ${PROJECT_BINARY_DIR}/farsight.rc)
set_source_files_properties(${PROJECT_BINARY_DIR}/farsight.rc PROPERTIES OBJECT_DEPENDS
    "${PROJECT_SOURCE_DIR}/assets/windows/farsight.manifest;${PROJECT_SOURCE_DIR}/assets/windows/farsight.ico")
target_link_libraries(farsight_platform INTERFACE $<TARGET_OBJECTS:farsight_resources>)
add_dependencies(farsight_platform farsight_resources)
target_link_options(farsight_platform INTERFACE LINKER:--stack=0x800000)

# See src/platform/windows/utf8_paths.cpp. These are do_in() of codecvt<wchar_t> and of codecvt_utf8_utf16<wchar_t>.
foreach(symbol _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_
        _ZNKSt25__codecvt_utf8_utf16_baseIwE5do_inERiPKcS3_RS3_PwS5_RS5_)
    target_link_options(farsight_platform INTERFACE
        LINKER:--wrap=${symbol},--undefined=farsight_decode_path,--defsym=__wrap_${symbol}=farsight_decode_path)
endforeach()

set_target_properties(farsight PROPERTIES WIN32_EXECUTABLE ON)
add_executable(farsight_console src/platform/windows/console_main.cpp)
target_compile_options(farsight_console PRIVATE $<TARGET_PROPERTY:farsight_options,INTERFACE_COMPILE_OPTIONS>)
set_target_properties(farsight_console PROPERTIES OUTPUT_NAME farsight SUFFIX .com)
add_dependencies(farsight farsight_console)

install(TARGETS farsight farsight_console DESTINATION .)
install(FILES README.md assets/third-party-notices.txt DESTINATION .)
install(DIRECTORY docs assets/sample-scene DESTINATION .)
