#include <algorithm>

#include "storage/archive_writer.h"
#include "storage/mpq.h"
#include "targets.h"

namespace farsight::fuzz {

void apply_to_tables(Bytes& archive, void (*cipher)(std::span<u8>, u32)) {
    const auto header = ByteReader(archive).read<mpq::Header>();
    const auto apply = [&](u64 at, u64 rows, std::string_view key_name) {
        if (at < sizeof header || at > archive.size()) return;
        cipher(std::span(archive).subspan(at, std::min(rows * sizeof(mpq::Slot), archive.size() - at)),
               mpq::key_of(key_name));
    };
    apply(header.slots_at, header.slots, mpq::slots_key_name);
    apply(header.blocks_at, header.blocks, mpq::blocks_key_name);
}

// The tables are encrypted, so one changed byte garbles all after it. An input that starts with "open" has them in the
// clear, and they are encrypted here.
void archive(ByteView bytes) {
    constexpr u64 largest_file = 1 << 20;
    Bytes stored(bytes.begin(), bytes.end());
    if (ByteReader in(bytes); in.accept("open")) {
        stored.erase(stored.begin(), stored.begin() + 4);
        apply_to_tables(stored, mpq::encrypt);
    }
    const auto files = open_archive(stored, "fuzz");
    std::vector<std::string> names = files->list();
    names.insert(names.end(), {"war3map.w3e", "war3map.j"});
    std::erase_if(names, [&](const std::string& name) {
        try {
            return files->size_of(name) > largest_file || !files->read(name);
        } catch (const InputError&) {
            return true;
        }
    });
    files->file_count();
    pack_archive({}, *files, names);
}

} // namespace farsight::fuzz
