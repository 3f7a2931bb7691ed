#include "formats/casc.h"

#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <optional>

#include "core/error.h"
#include "core/text.h"

namespace farsight::casc {
namespace {

constexpr std::size_t key_digits = 32;
constexpr u32 archive_header_bytes = 30;
constexpr int offset_bits = 30;
constexpr std::size_t longest_name = 1024;
constexpr int deepest_path_node = 256;

bool is_hex_key(std::string_view text) {
    return text.size() == key_digits && text.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

Key parse_key(std::string_view text) {
    Key key{};
    for (std::size_t i = 0; i < key.size(); ++i) std::from_chars(&text[2 * i], &text[2 * i] + 2, key[i], 16);
    return key;
}

// Appends a zlib stream's contents. Room is made as output arrives, never from a size the file claims.
void inflate_onto(Bytes& out, ByteView packed, std::size_t most_bytes) {
    z_stream stream{};
    if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> end(&stream, inflateEnd);
    stream.next_in = const_cast<u8*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    for (int status = Z_OK; status != Z_STREAM_END;) {
        const std::size_t used = out.size();
        const std::size_t room =
            std::min(std::max<std::size_t>(2 * packed.size(), stream.total_out), most_bytes - used) + 1;
        out.resize(used + room);
        stream.next_out = out.data() + used;
        stream.avail_out = static_cast<uInt>(room);
        status = inflate(&stream, Z_NO_FLUSH);
        out.resize(out.size() - stream.avail_out);
        if (status != Z_OK && status != Z_STREAM_END) fail("a compressed frame is damaged or cut short");
        if (out.size() > most_bytes) fail("it unpacks to more than the {} bytes allowed", most_bytes);
    }
}

void decode_frame(Bytes& out, ByteView frame, std::size_t most_bytes) {
    if (frame.empty()) fail("a BLTE frame is empty");
    const ByteView body = frame.subspan(1);
    switch (frame[0]) {
        case 'N':
            if (body.size() > most_bytes - out.size()) fail("it unpacks to more than the {} bytes allowed", most_bytes);
            out.insert(out.end(), body.begin(), body.end());
            break;
        case 'Z': inflate_onto(out, body, most_bytes); break;
        case 'E': fail("it is encrypted");
        default: fail("BLTE frame mode 0x{:02X} is not supported", frame[0]);
    }
}

void add_index_entry(ByteReader& table, std::vector<IndexEntry>& entries) {
    const auto key = table.read<Key>();
    const u64 location = table.read_big_endian(5);
    const auto size = table.read<u32>();
    if (size <= archive_header_bytes) return;
    const auto offset = static_cast<u32>(location & ((1U << offset_bits) - 1));
    entries.push_back(
        {key, static_cast<u16>(location >> offset_bits), offset + archive_header_bytes, size - archive_header_bytes});
}

// A bucket that has not been sorted yet has its entries in pages of slots. A slot in use starts with a check word whose
// top bit is set. As in CascLib, the first entry of a key counts.
void add_journal_entries(ByteView index, std::vector<IndexEntry>& entries) {
    constexpr std::size_t first_page = 0x1000;
    constexpr std::size_t page_bytes = 512;
    constexpr std::size_t slot_bytes = 24;
    for (std::size_t at = first_page; at + page_bytes <= index.size(); at += page_bytes) {
        for (ByteReader page(index.subspan(at, page_bytes)); page.remaining() >= slot_bytes;) {
            ByteReader slot(page.take(slot_bytes));
            if (slot.read<u32>() >> 31 == 0) break;
            add_index_entry(slot, entries);
        }
    }
}

class ManifestWalker {
public:
    using Visit = std::function<void(std::string_view, std::span<const Span>)>;

    ManifestWalker(ByteView span_table, ByteView containers, const Visit& visit)
        : span_table_(span_table), containers_(containers), visit_(visit) {
        while (offset_width_ < 4 && containers.size() >> (8 * offset_width_) != 0) ++offset_width_;
    }

    // The path table is a prefix tree, whose nodes split names anywhere.
    void walk(ByteView nodes, int depth) {
        if (depth > deepest_path_node) fail("its path tree is more than {} deep", deepest_path_node);
        const std::size_t prefix = name_.size();
        for (ByteReader reader(nodes); !reader.at_end();) {
            const auto length = reader.read<u8>();
            if (length == value_mark) {
                const auto value = static_cast<u32>(reader.read_big_endian(4));
                if (!(value & folder_bit)) {
                    visit_file(value);
                } else if ((value & ~folder_bit) < 4) {
                    fail("a folder is shorter than its own header");
                } else {
                    walk(reader.take((value & ~folder_bit) - 4), depth + 1);
                }
                name_.resize(prefix);
                continue;
            }
            name_ += as_text(reader.take(length));
            const u8 next = reader.at_end() ? 0 : nodes[reader.position()];
            if (length == 0 || (next != 0 && next != value_mark)) name_ += '/';
            if (name_.size() > longest_name) fail("a name is longer than {} bytes", longest_name);
        }
    }

private:
    static constexpr u8 value_mark = 0xFF;
    static constexpr u32 folder_bit = 0x80000000;
    static constexpr u8 most_spans = 224; // higher counts mark other things, such as deleted files

    void visit_file(u32 span_offset) {
        ByteReader reader(span_table_);
        reader.seek(span_offset);
        const auto count = reader.read<u8>();
        if (count == 0 || count > most_spans) return;
        spans_.resize(count);
        for (Span& span : spans_) {
            reader.skip(4); // its position in the file
            span.size = static_cast<u32>(reader.read_big_endian(4));
            ByteReader container(containers_);
            container.seek(reader.read_big_endian(offset_width_));
            span.key = container.read<Key>();
        }
        visit_(std::string_view(name_).substr(0, name_.find_last_not_of('/') + 1), spans_);
    }

    ByteView span_table_;
    ByteView containers_;
    const Visit& visit_;
    std::size_t offset_width_ = 1;
    std::string name_;
    std::vector<Span> spans_;
};

} // namespace

BuildInfo read_build_info(ByteView bytes) {
    const std::vector<std::string_view> lines = split(without_bom(as_text(bytes)), '\n');
    if (lines.empty()) fail("it is empty");
    const std::vector<std::string_view> titles = split(trim(lines[0]), '|');

    std::optional<BuildInfo> chosen;
    for (const std::string_view line : std::span(lines).subspan(1)) {
        const std::vector<std::string_view> cells = split(trim(line), '|');
        const auto cell = [&](std::string_view title) {
            for (std::size_t i = 0; i < std::min(titles.size(), cells.size()); ++i) {
                if (titles[i].substr(0, titles[i].find('!')) == title) return std::string(cells[i]);
            }
            return std::string();
        };
        if (cell("Active") != "1") continue;
        const bool retail = cell("Product") == "w3";
        if (retail || !chosen) chosen = BuildInfo{lower(cell("Build Key")), cell("Version"), cell("Tags")};
        if (retail) break;
    }
    if (!chosen) fail("it names no active build");
    if (!is_hex_key(chosen->build_key)) fail("the active build has no valid Build Key");
    return *chosen;
}

BuildConfig read_build_config(ByteView bytes) {
    BuildConfig config;
    bool has_root = false;
    for (const std::string_view line : split(without_bom(as_text(bytes)), '\n')) {
        const std::size_t equals = line.find('=');
        const std::string_view name = trim(line.substr(0, equals));
        if (equals == std::string_view::npos || !name.starts_with("vfs-")) continue;
        // Others, such as vfs-1-size and vfs-root-espec, describe a manifest and name none.
        if (name != "vfs-root" && name.find_first_not_of("0123456789", 4) != std::string_view::npos) continue;
        const std::vector<std::string_view> keys = split(trim(line.substr(equals + 1)), ' ');
        if (keys.size() < 2 || !is_hex_key(keys[1])) fail("{} has no valid encoding key", name);
        if (name == "vfs-root") {
            config.root_manifest = parse_key(keys[1]);
            has_root = true;
        } else {
            config.nested_manifests.push_back(parse_key(keys[1]));
        }
    }
    if (!has_root) fail("it has no vfs-root line, so this is not a Warcraft III storage that can be read");
    return config;
}

std::vector<IndexEntry> read_index(ByteView bytes) {
    constexpr std::size_t entry_bytes = 18;
    ByteReader reader(bytes);
    reader.skip(8);
    if (const auto version = reader.read<u16>(); version != 7) fail("index version {} is unknown (7 is read)", version);
    reader.skip(2);
    if (reader.read<std::array<u8, 4>>() != std::array<u8, 4>{4, 5, 9, offset_bits})
        fail("the index has unknown field widths");
    reader.skip(16);
    const auto length = reader.read<u32>();
    reader.skip(4);
    if (length % entry_bytes != 0) fail("the index's length of {} bytes is not a whole number of entries", length);

    std::vector<IndexEntry> entries;
    for (ByteReader table(reader.take(length)); !table.at_end();) add_index_entry(table, entries);
    if (length == 0) add_journal_entries(bytes, entries);
    return entries;
}

Bytes decode_blte(ByteView blob, std::size_t most_bytes) {
    ByteReader table(blob);
    if (!table.accept("BLTE")) fail("its data does not start with BLTE");
    const u64 header_bytes = table.read_big_endian(4);
    Bytes out;
    if (header_bytes == 0) {
        decode_frame(out, table.rest(), most_bytes);
        return out;
    }
    table.skip(1);
    const u64 count = table.read_big_endian(3);
    if (header_bytes != 12 + 24 * count) fail("a BLTE header of {} bytes cannot hold {} frames", header_bytes, count);
    ByteReader frames(blob);
    frames.seek(header_bytes);
    for (u64 i = 0; i < count; ++i) {
        const u64 stored = table.read_big_endian(4);
        const u64 end = out.size() + table.read_big_endian(4);
        table.skip(16); // its MD5
        if (end > most_bytes) fail("it unpacks to more than the {} bytes allowed", most_bytes);
        decode_frame(out, frames.take(stored), end);
        if (out.size() != end) fail("a BLTE frame is {} bytes short", end - out.size());
    }
    return out;
}

void walk_manifest(ByteView bytes, const std::function<void(std::string_view, std::span<const Span>)>& visit) {
    ByteReader header(bytes);
    if (!header.accept("TVFS")) fail("not a TVFS manifest");
    if (const auto version = header.read<u8>(); version != 1) fail("TVFS version {} is unknown (1 is read)", version);
    header.skip(1);
    if (const auto width = header.read<u8>(); width < sizeof(Key)) fail("its keys have only {} bytes", width);
    header.skip(5);
    const auto next_table = [&] {
        ByteReader reader(bytes);
        reader.seek(header.read_big_endian(4));
        return reader.take(header.read_big_endian(4));
    };
    const ByteView paths = next_table();
    const ByteView spans = next_table();
    const ByteView containers = next_table();
    ManifestWalker(spans, containers, visit).walk(paths, 0);
}

} // namespace farsight::casc
