#include "core/text.h"
#include "formats/object_data.h"
#include "formats/wts.h"
#include "storage/source.h"
#include "support/test.h"

namespace farsight {
namespace {

TEST_CASE("lossless: the corpus's object data and strings encode to their own bytes", "[corpus]") {
    int object_files = 0;
    int string_files = 0;
    const auto check_files = [&](const Source& files) {
        if (const std::optional<Bytes> bytes = files.read("war3map.wts")) {
            CHECK((write_wts(read_wts(*bytes)) == *bytes));
            ++string_files;
        }
        for (const std::string stem : {"war3map", "war3mapSkin"}) {
            using enum ObjectFile;
            for (const ObjectFile file : {units, items, destructibles, doodads, abilities, buffs, upgrades}) {
                const std::optional<Bytes> bytes = files.read(stem + std::string(extension_of(file)));
                if (!bytes) continue;
                INFO(stem << extension_of(file));
                Warnings warnings;
                CHECK((write_object_data(read_object_data(*bytes, file, warnings), file) == *bytes));
                ++object_files;
            }
        }
    };
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::corpus())) {
        INFO(entry.path());
        const std::string extension = extension_of(entry.path().string());
        Warnings warnings;
        if (entry.is_directory() || extension == ".w3x" || extension == ".w3m")
            check_files(*open_map_source(entry.path(), warnings));
    }
    CHECK(object_files > 40);
    CHECK(string_files > 10);
}

} // namespace
} // namespace farsight
