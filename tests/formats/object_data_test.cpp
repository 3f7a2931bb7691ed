#include "formats/object_data.h"

#include "core/random.h"
#include "support/test.h"

namespace farsight {
namespace {

ObjectData random_objects(Random& random, int version, bool levels) {
    ObjectData data{.version = version};
    for (int i = 0; i < 6; ++i) {
        ObjectDefinition object{"hfoo", i % 2 ? FourCC(fmt::format("h00{}", i)) : FourCC()};
        if (version >= 3) object.set_flags.assign(i % 3, i);
        for (u32 set = 0; set < object.set_flags.size(); ++set) {
            for (int n = random.below(5); n > 0; --n) {
                ObjectChange change{.field = "umdl", .value = random.below(99), .level = levels ? random.below(4) : 0};
                if (n % 3 == 1) change.value = std::string(random.below(9), '\xE0');
                if (n % 3 == 2) change = {.field = "usca", .value = random.unit(), .unreal = random.chance(0.5f)};
                change.end_mark = random.below(2);
                change.set = set;
                object.changes.push_back(change);
            }
        }
        (i % 2 ? data.custom : data.stock).push_back(object);
    }
    return data;
}

TEST_CASE("object data: every version reads back, and a cut file gives its first objects but is not rewritten") {
    Random random(3);
    for (const ObjectFile file : {ObjectFile::units, ObjectFile::doodads, ObjectFile::abilities}) {
        for (int version = 1; version <= 3; ++version) {
            const bool levels = file == ObjectFile::abilities || (file == ObjectFile::doodads && version > 1);
            ObjectData data = random_objects(random, version, levels);
            const Bytes bytes = write_object_data(data, file);
            for (std::size_t size = 4; size < bytes.size(); ++size) {
                Warnings warnings;
                const ObjectData part = read_object_data(Bytes(bytes.data(), bytes.data() + size), file, warnings);
                CHECK(warnings.size() == 1);
                CHECK(std::equal(part.stock.begin(), part.stock.end(), data.stock.begin()));
                CHECK(test::contains(test::refusal([&] { write_object_data(part, file); }), "damaged"));
            }
            data.trailing = {1, 2, 3};
            Warnings none;
            CHECK((read_object_data(write_object_data(data, file), file, none) == data));
            CHECK(none.empty());
        }
    }
    Warnings warnings;
    CHECK(test::contains(test::refusal([&] { read_object_data(Bytes{4, 0, 0, 0}, ObjectFile::units, warnings); }),
                         "version 4"));
}

TEST_CASE("object data: doodads of version 1 have no level and no data column") {
    ByteWriter out;
    out.write(std::array<u32, 9>{1, 0, 1, FourCC("ZPsh").value, FourCC("D000").value, 1, FourCC("dvar").value, 0, 7});
    out.write(FourCC("D000"));
    const Bytes bytes = out.finish();
    Warnings warnings;
    ObjectData data = read_object_data(bytes, ObjectFile::doodads, warnings);
    CHECK(warnings.empty());
    CHECK(std::get<i32>(data.custom.at(0).changes.at(0).value) == 7);
    CHECK(write_object_data(data, ObjectFile::doodads) == bytes);

    data.custom[0].changes[0].level = 2;
    const ObjectData raised =
        read_object_data(write_object_data(data, ObjectFile::doodads), ObjectFile::doodads, warnings);
    CHECK(raised.version == 2);
    CHECK((raised.custom == data.custom));
}

} // namespace
} // namespace farsight
