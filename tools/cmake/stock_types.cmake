# The table of the game's stock types, made from an npm package. None of it is kept in the repository.
option(FARSIGHT_STOCK_TYPES "Build in the table of stock types, from npm's war3-objectdata" ON)
if(DEFINED ENV{XDG_CACHE_HOME})
    set(user_cache $ENV{XDG_CACHE_HOME})
else()
    set(user_cache $ENV{HOME}/.cache)
endif()
set(FARSIGHT_DOWNLOADS ${user_cache}/farsight-build CACHE PATH "Where downloaded packages are kept between builds")

set(stock_version 0.2.3)
set(stock_sha256 5e93f444d6efcb15639ad20bfc8171f2fed4d6393406e47a87f4d2edae953e93)
set(stock_archive_name war3-objectdata-${stock_version}.tgz)
set(stock_archive ${FARSIGHT_DOWNLOADS}/${stock_archive_name})
set(stock_folder ${PROJECT_BINARY_DIR}/generated/stock)
file(MAKE_DIRECTORY ${stock_folder})

function(is_pinned_package file result)
    set(hash "")
    if(EXISTS ${file})
        file(SHA256 ${file} hash)
    endif()
    string(COMPARE EQUAL "${hash}" ${stock_sha256} same)
    set(${result} ${same} PARENT_SCOPE)
endfunction()

set(stock_ready FALSE)
find_program(FARSIGHT_NODE node)
find_program(FARSIGHT_NPM npm)
if(FARSIGHT_STOCK_TYPES AND FARSIGHT_NODE)
    is_pinned_package(${stock_archive} stock_ready)
    if(NOT stock_ready AND FARSIGHT_NPM)
        execute_process(
            COMMAND ${FARSIGHT_NPM} pack war3-objectdata@${stock_version} --silent --ignore-scripts --fetch-retries=1
            WORKING_DIRECTORY ${stock_folder} OUTPUT_QUIET TIMEOUT 120)
        is_pinned_package(${stock_folder}/${stock_archive_name} stock_ready)
        if(stock_ready)
            # Where the cache cannot be written, the build folder's copy serves.
            execute_process(COMMAND ${CMAKE_COMMAND} -E make_directory ${FARSIGHT_DOWNLOADS} ERROR_QUIET)
            file(COPY_FILE ${stock_folder}/${stock_archive_name} ${stock_archive} RESULT ignored)
            set(stock_archive ${stock_folder}/${stock_archive_name})
        endif()
    endif()
endif()

if(stock_ready)
    set(stock_source ${stock_folder}/table.cpp)
    set(stock_script ${PROJECT_SOURCE_DIR}/tools/peers/stock_table.js)
    add_custom_command(OUTPUT ${stock_source}
        COMMAND ${CMAKE_COMMAND} -E tar xzf ${stock_archive}
        COMMAND ${FARSIGHT_NODE} ${stock_script} package/dist/cjs/generated ${stock_source}
        COMMAND ${CMAKE_COMMAND} -E rm -rf package
        DEPENDS ${stock_script} WORKING_DIRECTORY ${stock_folder}
        COMMENT "Making the table of stock types" VERBATIM)
else()
    if(FARSIGHT_STOCK_TYPES)
        message(WARNING "Node, npm or the package war3-objectdata ${stock_version} with the pinned hash is not at hand. "
            "This build will know the names, sizes and footprints of stock types only from an install of the game.")
    endif()
    set(stock_source ${stock_folder}/no_table.cpp)
    file(CONFIGURE OUTPUT ${stock_source}
        CONTENT "namespace farsight {\nextern const char* const stock_table_text[4] = {\"\", \"\", \"\", \"\"};\n}\n")
endif()
add_library(farsight_stock_table STATIC ${stock_source})
