#include "formats/image.h"

#include <nlohmann/json.hpp>

#include "core/random.h"
#include "formats/resample.h"
#include "platform/process.h"
#include "support/test.h"

using namespace farsight;

namespace {

constexpr std::array block_formats{TextureFormat::bc1, TextureFormat::bc2, TextureFormat::bc3, TextureFormat::bc5};

glm::dvec4 mean_of(const Image& image) {
    glm::dvec4 sum(0);
    for (const Rgba pixel : image.pixels) sum += glm::dvec4(pixel);
    return sum / static_cast<double>(image.pixels.size());
}

// The mean absolute difference of the channel that differs most.
double distance(const Image& a, const Image& b, int channels = 4) {
    REQUIRE(a.width == b.width);
    REQUIRE(a.height == b.height);
    glm::dvec4 sum(0);
    for (std::size_t i = 0; i < a.pixels.size(); ++i)
        sum += glm::abs(glm::dvec4(a.pixels[i]) - glm::dvec4(b.pixels[i]));
    return *std::max_element(&sum[0], &sum[0] + channels) / static_cast<double>(a.pixels.size());
}

Image noise(Random& random) {
    Image image = Image::filled(1 + random.below(40), 1 + random.below(40));
    for (Rgba& pixel : image.pixels) pixel = std::bit_cast<Rgba>(static_cast<u32>(random.next()));
    return image;
}

Image gradient(int width, int height) {
    Image image = Image::filled(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) image.at(x, y) = Rgba(x * 4, 255 - x * 2 - y, y * 3, 130 + x + y);
    }
    return image;
}

// Two by four pixels whose palette entry n is blue n, green 2n, red 3n.
Bytes palette_blp(u32 alpha_bits, const Bytes& alpha) {
    ByteWriter out;
    out.write(FourCC("BLP1"));
    out.write(std::array<u32, 6>{1, alpha_bits, 2, 4, 5, 0});
    out.write(std::array<u32, 32>{156 + 1024});
    for (int n = 0; n < 256; ++n) out.write(Rgba(n, 2 * n, 3 * n, 7));
    out.write(std::array<u8, 8>{0, 1, 2, 3, 4, 5, 6, 7});
    out.write_bytes(alpha);
    return out.finish();
}

Bytes with_u32(Bytes bytes, std::size_t offset, u32 value) {
    std::memcpy(&bytes[offset], &value, sizeof(value));
    return bytes;
}

std::string refusal_of(ByteView bytes) {
    return test::refusal([&] { read_image(bytes); });
}

} // namespace

TEST_CASE("image: every corpus texture matches the independent readers", "[corpus]") {
    const auto expected = nlohmann::json::parse(test::load_text(test::corpus("expected.json")))["textures"];
    REQUIRE(expected.size() > 100);
    for (const auto& [name, facts] : expected.items()) {
        INFO(name);
        const Image image = read_image(test::load(test::corpus(name)));
        if (facts["width"].is_null()) continue;
        CHECK(image.width == facts["width"].get<int>());
        CHECK(image.height == facts["height"].get<int>());
        const std::string encoding = facts["encoding"];
        const bool lossless = encoding.starts_with("TGA") || test::contains(encoding, "paletted");
        const glm::dvec4 mean = mean_of(image);
        for (int channel = 0; channel < 4; ++channel) {
            const auto& value = facts["mean_rgba"][channel];
            if (!value.is_null()) CHECK(std::abs(mean[channel] - value.get<double>()) <= (lossless ? 0.02 : 3));
        }
        if (facts.contains("reference_png")) {
            const Image reference = read_image(test::load(test::corpus(facts["reference_png"].get<std::string>())));
            CHECK(distance(image, reference) <= (lossless ? 0 : 3.5));
        }
    }
}

TEST_CASE("image: a truncated corpus texture is refused, or complete", "[corpus]") {
    int refused = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::corpus("textures"))) {
        if (!entry.is_regular_file()) continue;
        const Bytes whole = test::load(entry.path());
        const Image complete = read_image(whole);
        for (std::size_t size = 0; size < whole.size(); size += size < 200 ? 1 : size / 3) {
            const Bytes part(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size));
            try {
                if (read_image(part) != complete) FAIL(entry.path().string() << " cut to " << size);
            } catch (const InputError&) {
                ++refused;
            }
        }
    }
    CHECK(refused > 8000);
}

TEST_CASE("image: writers round-trip, and refuse every truncation of the pixels") {
    Random random(1);
    for (int round = 0; round < 6; ++round) {
        const Image image = noise(random);
        const TextureData one_level{
            TextureFormat::rgba8, image.width, image.height, {encode(image, TextureFormat::rgba8)}};
        for (const Bytes& file : {write_png(image), write_tga(image), write_dds(one_level)}) {
            REQUIRE(read_image(file) == image);
            const std::size_t trailer = image_container(file) == std::string("PNG") ? 24 : 0;
            for (std::size_t size = 0; size + trailer < file.size(); size += 1 + size / 200) {
                if (refusal_of(ByteView(file).first(size)).empty()) FAIL(image_container(file) << " cut to " << size);
            }
        }
    }
}

TEST_CASE("image: a damaged file is refused, or has the size that its header now states") {
    struct Sample {
        Bytes file;
        std::size_t width_at, height_at;
        std::size_t field_bytes = 4;
    };
    Random random(2);
    const Image image = gradient(12, 9);
    for (const Sample& sample : {Sample{write_tga(image), 12, 14, 2}, Sample{palette_blp(4, Bytes(4)), 12, 16},
                                 Sample{write_dds(with_mips(image, TextureFormat::bc3)), 16, 12},
                                 Sample{write_dds(with_mips(image, TextureFormat::rgba8)), 16, 12}}) {
        int refused = 0;
        int resized_by_damage = 0;
        for (int round = 0; round < 600; ++round) {
            Bytes damaged = sample.file;
            for (int i = 0; i < 3; ++i) damaged[random.below(i == 0 ? 20 : 160)] = static_cast<u8>(random.below(12));
            const auto stated = [&](std::size_t offset) {
                int side = 0;
                std::memcpy(&side, &damaged[offset], sample.field_bytes);
                return side;
            };
            const Image whole = read_image(sample.file);
            Image read;
            if (!test::refusal([&] { read = read_image(damaged); }).empty()) {
                ++refused;
                continue;
            }
            REQUIRE(read.width == stated(sample.width_at));
            REQUIRE(read.height == stated(sample.height_at));
            resized_by_damage += read.pixels.size() != whole.pixels.size() ? 1 : 0;
        }
        CHECK(refused > 50);
        CHECK(resized_by_damage > 0);
    }
}

TEST_CASE("image: a JPEG BLP reads alike however its header is written") {
    // An 8 by 8 baseline JPEG of four components. Each has one block whose mean is 64 over the middle grey.
    Bytes tables{0xFF, 0xD8, 0xFF, 0xDB, 0, 67, 0};
    tables.resize(tables.size() + 64, 8);
    for (const auto& [table, symbol] : {std::pair<u8, u8>{0x00, 7}, {0x10, 0}}) {
        tables.insert(tables.end(), {0xFF, 0xC4, 0, 20, table, 1});
        tables.resize(tables.size() + 15);
        tables.push_back(symbol);
    }
    const Bytes level{0xFF, 0xC0, 0,    20, 8, 0,    8,  0,    8,    4,    1,    0x11, 0,    2,    0x11,
                      0,    3,    0x11, 0,  4, 0x11, 0,  0xFF, 0xDA, 0,    14,   4,    1,    0,    2,
                      0,    3,    0,    4,  0, 0,    63, 0,    0x40, 0x20, 0x10, 0x08, 0x0F, 0xFF, 0xD9};
    const auto blp = [&](u32 content, u32 alpha_bits, const Bytes& header_end, const Bytes& level_start) {
        ByteWriter out;
        const auto shared = static_cast<u32>(tables.size() + header_end.size());
        out.write(std::array<u32, 7>{FourCC("BLP1").value, content, alpha_bits, 8, 8, 4, 0});
        out.write(std::array<u32, 16>{160 + shared});
        out.write(std::array<u32, 16>{static_cast<u32>(level_start.size() + level.size())});
        out.write(shared);
        for (const Bytes& part : {tables, header_end, level_start, level}) out.write_bytes(part);
        return read_image(out.finish());
    };
    const Image wanted = Image::filled(8, 8, Rgba(192));
    CHECK(blp(0, 8, {}, {}) == wanted);
    CHECK(blp(0, 8, {0xFF, 0xD9}, {0xFF, 0xD8}) == wanted);
    CHECK(blp(0, 8, {0xFF, 0xD9, 0, 0}, {0xFF, 0xD8}) == wanted);
    CHECK(blp(0, 8, {0xFF, 0xD9}, {}) == wanted);
    CHECK(blp(2, 8, {}, {}) == wanted);
    CHECK(blp(0, 1000, {}, {}) == wanted);
    CHECK(blp(0, 0, {}, {}).at(0, 0) == Rgba(192, 192, 192, 255));
}

TEST_CASE("image: a TGA pixel past its palette is black") {
    const Bytes tga{0, 1, 1, 0, 0, 1, 0, 24, 0, 0, 0, 0, 2, 0, 1, 0, 8, 0, 10, 20, 30, 0, 9};
    CHECK(read_image(tga).pixels == std::vector{Rgba(30, 20, 10, 255), Rgba(0, 0, 0, 255)});
}

TEST_CASE("image: resampled corners keep their ends, and tiling ones their seam") {
    const std::vector<float> ramp{0, 30, 60};
    CHECK(resampled(ramp, {3, 1}, {5, 1}, GridKind::corners) == std::vector<float>{0, 15, 30, 45, 60});
    CHECK(resampled(ramp, {1, 3}, {1, 6}, GridKind::tiling) == std::vector<float>{0, 15, 30, 45, 60, 30});
    const std::vector<u16> spike{0, 0, 0, 400, 0};
    CHECK(resampled(spike, {5, 1}, {3, 1}, GridKind::corners).at(1) == 100);
}

TEST_CASE("image: palette BLP alpha of each depth") {
    const Image opaque = read_image(palette_blp(0, {}));
    CHECK(opaque.at(1, 2) == Rgba(15, 10, 5, 255));
    const Image one_bit = read_image(palette_blp(1, {0b10}));
    CHECK(one_bit.at(0, 0).a == 0);
    CHECK(one_bit.at(1, 0).a == 255);
    const Image four_bits = read_image(palette_blp(4, {0x21, 0, 0, 0xF0}));
    CHECK(four_bits.at(0, 0).a == 17);
    CHECK(four_bits.at(1, 0).a == 34);
    CHECK(four_bits.at(1, 3).a == 255);
    CHECK(read_image(palette_blp(8, {1, 2, 3, 4, 5, 6, 7, 8})).at(0, 1).a == 3);
}

TEST_CASE("image: refusals name the cause") {
    const Bytes dds = write_dds(with_mips(gradient(8, 8), TextureFormat::bc1));
    CHECK(test::contains(refusal_of({}), "empty"));
    CHECK(test::contains(refusal_of(as_bytes("MDLXVERS and so on, for a while")), "model"));
    CHECK(test::contains(refusal_of(as_bytes("plain text is no kind of picture")), "not a BLP"));
    CHECK(test::contains(refusal_of(with_u32(palette_blp(0, {}), 0, FourCC("BLP0").value)), "BLP0"));
    CHECK(test::contains(test::refusal([] { read_grey_png(as_bytes({"II*\0\x08", 5})); }), "TIFF"));
    CHECK(test::contains(refusal_of(with_u32(dds, 16, 100000)), "limit is 8192"));
    CHECK(test::contains(refusal_of(with_u32(dds, 12, 0)), "empty"));
    CHECK(test::contains(refusal_of(with_u32(dds, 84, FourCC("ATI1").value)), "'ATI1' is not supported"));
}

TEST_CASE("image: block compression stays close to the original") {
    const Image image = gradient(50, 30);
    for (const TextureFormat format : block_formats) {
        INFO(name_of(format));
        const TextureData texture = read_texture(write_dds(with_mips(image, format)));
        CHECK(texture.format == format);
        REQUIRE(texture.levels.size() == 6);
        const int channels = format == TextureFormat::bc5 ? 2 : format == TextureFormat::bc1 ? 3 : 4;
        CHECK(distance(decode(texture), image, channels) < 4.5);
        CHECK(decode(texture, 5).pixels.size() == 1);
        CHECK(thumbnail(texture, 12) == decode(texture, 2));
    }
}

TEST_CASE("image: BC1 keeps holes exactly where alpha is low") {
    Random random(3);
    for (int round = 0; round < 20; ++round) {
        const Image image = noise(random);
        const Image back = decode(with_mips(image, TextureFormat::bc1));
        CHECK(std::ranges::equal(image.pixels, back.pixels,
                                 [](Rgba before, Rgba after) { return after.a == (before.a < 128 ? 0 : 255); }));
    }
}

TEST_CASE("image: resizing keeps the mean colour") {
    Random random(4);
    for (int round = 0; round < 30; ++round) {
        const Image image = noise(random);
        const Image smaller = resized(image, 1 + random.below(image.width), 1 + random.below(image.height));
        CHECK(glm::distance(mean_of(smaller), mean_of(image)) < 1.1);
        CHECK(glm::distance(mean_of(halved(image)), mean_of(image)) < 1.1);
    }
    const Image stretched = resized({2, 1, {Rgba(0), Rgba(200)}}, 4, 1);
    CHECK(stretched.pixels == std::vector{Rgba(0), Rgba(50), Rgba(150), Rgba(200)});
}

TEST_CASE("image: grey PNGs keep 16 bits, and 8 bits fill the range") {
    const GreyImage heights{3, 2, {0, 1, 256, 0x1234, 0xFFFE, 0xFFFF}};
    CHECK(read_grey_png(write_grey_png(heights)).pixels == heights.pixels);
    CHECK(read_image(write_grey_png(heights)).at(0, 1) == Rgba(0x12, 0x12, 0x12, 255));
    const Image colour{3, 1, {Rgba(0), Rgba(100, 100, 100, 9), Rgba(255)}};
    CHECK(read_grey_png(write_png(colour)).pixels == std::vector<u16>{0, 100 * 257, 0xFFFF});
}

TEST_CASE("a PNG text chunk that claims a gigabyte costs no memory") {
    Bytes file = write_png(Image::filled(1, 1));
    constexpr int signature_and_header = 33;
    file.insert(file.begin() + signature_and_header, {0x40, 0, 0, 0, 't', 'E', 'X', 't'});
    const auto before = peak_memory_bytes();
    CHECK(test::contains(test::refusal([&] { read_grey_png(file); }), "cut short"));
    CHECK(peak_memory_bytes() - before < 100'000'000);
}
