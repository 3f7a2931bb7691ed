// fuzz_seeds CORPUS OUT: makes a folder of small starting inputs in OUT for each target.
#include <algorithm>
#include <fstream>

#include "core/random.h"
#include "core/text.h"
#include "formats/casc.h"
#include "formats/image.h"
#include "formats/map_terrain.h"
#include "formats/mdx.h"
#include "formats/model_file.h"
#include "storage/file_kind.h"
#include "storage/map_names.h"
#include "storage/mpq.h"
#include "targets.h"

using namespace farsight;
namespace fs = std::filesystem;

namespace {

constexpr std::size_t largest_seed = 24'000;

void offer(const fs::path& out, std::string_view name, ByteView bytes) {
    const std::string folded = fold_name(name);
    const std::string_view seed = as_text(bytes).substr(0, largest_seed);
    for (const fuzz::Target& target : fuzz::targets()) {
        const auto matches = [&](std::string_view ending) { return folded.ends_with(ending); };
        if (std::ranges::none_of(split(target.seed_endings, ' '), matches)) continue;
        std::ofstream(out / target.name / fmt::format("{:016x}", hash_text(seed)), std::ios::binary) << seed;
    }
}

// Most real models, textures and terrains are too large to be seeds, and a cut one is refused at once.
void offer_shrunk(const fs::path& out, const std::string& name, ByteView bytes) {
    offer(out, name, bytes);
    if (mdx::is_model(bytes)) {
        Warnings warnings;
        mdx::Model model = mdx::read(bytes, warnings);
        model.geosets.resize(std::min<std::size_t>(model.geosets.size(), 2));
        for (mdx::Geoset& geoset : model.geosets) geoset.positions.resize(12, vec3(0));
        constexpr std::array<u32, 6> versions{900, 1000, 1100, 1200, 1300, 1800};
        model.version = versions[hash_text(name) % versions.size()];
        offer(out, name, mdx::write(model));
        offer(out, ".mdl", convert_model(mdx::write(model), ModelForm::text, warnings));
    } else if (extension_of(name) == ".dds") {
        const TextureData texture = read_texture(bytes);
        const Image small = thumbnail(texture, 16);
        offer(out, ".dds", write_dds(with_mips(small, texture.format)));
        offer(out, ".png", write_png(small));
        offer(out, ".png", write_grey_png({4, 4, std::vector<u16>(16, 1000)}));
    } else if (extension_of(name) == ".w3e") {
        MapTerrain terrain = read_terrain(bytes);
        terrain.width = terrain.height = 5;
        terrain.corners.resize(25);
        offer(out, name, write_terrain(terrain));
    }
}

void offer_blobs(const fs::path& out, ByteView archive) {
    const std::string_view text = as_text(archive);
    for (std::size_t at = text.find("BLTE"); at != std::string_view::npos; at = text.find("BLTE", at + 4)) {
        // The 30 bytes before a blob hold its size, themselves included.
        if (at < 30) continue;
        ByteReader header(archive.subspan(at - 14));
        const std::size_t size = header.read<u32>() - 30;
        const ByteView blob = archive.subspan(at, std::min(size, archive.size() - at));
        offer(out, ".blte", blob);
        try {
            const Bytes content = casc::decode_blte(blob, 1 << 20);
            if (as_text(content).starts_with("TVFS")) offer(out, ".tvfs", content);
        } catch (const InputError&) {
            continue;
        }
    }
}

void offer_archive(const fs::path& out, Bytes bytes) {
    if (bytes.size() > largest_seed - 4) return;
    offer(out, ".mpq", bytes);
    if (ByteReader(bytes).next_is(mpq::map_header_tag)) bytes.erase(bytes.begin(), bytes.begin() + mpq::alignment);
    fuzz::apply_to_tables(bytes, mpq::decrypt);
    offer(out, ".mpq", as_bytes("open" + std::string(as_text(bytes))));
}

void offer_file(const fs::path& out, const fs::path& path) {
    const std::string name = path.generic_string();
    if (file_kind_of(name) == FileKind::map || file_kind_of(name) == FileKind::campaign) {
        offer_archive(out, read_file(path));
        const std::shared_ptr<Source> map = open_archive(path);
        for (const std::string& inner : names_in_map(*map).names)
            offer_shrunk(out, inner, map->read(inner).value_or(Bytes{}));
    } else if (path.stem() == "data") {
        offer_blobs(out, read_file(path));
    } else {
        offer_shrunk(out, name.find("/Data/config/") == std::string::npos ? name : ".config", read_file(path));
    }
}

} // namespace

int main(int count, char** arguments) {
    if (count != 3) {
        fmt::print(stderr, "usage: fuzz_seeds CORPUS OUT\n");
        return 2;
    }
    const fs::path out = arguments[2];
    for (const fuzz::Target& target : fuzz::targets()) fs::create_directories(out / target.name);
    offer(out, ".ini",
          as_bytes("[map]\nmap_name = \"a\\0\"\n[player1]\nname = [=[\nb]=]\n[D000]\nv = {1 = 2.5, {nil}}"));
    offer(out, "FileAliases.json", as_bytes(R"([{"src": "a.mdl", "dest": "b.mdl", "assetType": "Model"}])"));
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(arguments[1])) {
        try {
            if (entry.is_regular_file()) offer_file(out, entry.path());
        } catch (const InputError& error) {
            fmt::print(stderr, "{}: {}\n", entry.path().string(), error.what());
        }
    }
}
