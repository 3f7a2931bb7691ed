#include <nlohmann/json.hpp>
#include <set>

#include "core/text.h"
#include "render/shared_gl.h"
#include "scene/viewpoint.h"
#include "support/model_yard.h"
#include "support/test.h"
#include "world/open.h"

using namespace farsight;

namespace {

// Opens model files one after another.
class Gallery {
public:
    ViewOptions options{.exact = true, .background = vec3(0.5f)};

    const Scene& open(const std::filesystem::path& path) {
        shown_.reset();
        Warnings warnings;
        Progress progress;
        document_ = open_document(path, nullptr, warnings, progress);
        return shown_.emplace(document_).scene;
    }
    // Throws on any OpenGL error.
    Image picture(int side, const Camera& camera) { return shown_->renderer.picture(camera, options, ivec2(side)); }
    Image picture(int side, ViewPreset view = ViewPreset::overview) {
        return picture(side, preset_camera(shown_->scene, view, ivec2(side)));
    }

private:
    Document document_;
    std::optional<test::Shown> shown_;
};

bool covered(Rgba pixel) {
    return glm::distance(vec3(pixel), vec3(127.5f)) > 3;
}

std::size_t covered_pixels(const Image& image) {
    return std::ranges::count_if(image.pixels, covered);
}

// Of the pixels that `picture` plainly covers, the share that `other` covers too, if faintly or one pixel away.
double share_within(const Image& picture, const Image& other) {
    double plain = 0;
    double matched = 0;
    for (int y = 1; y + 1 < picture.height; ++y) {
        for (int x = 1; x + 1 < picture.width; ++x) {
            if (glm::distance(vec3(picture.at(x, y)), vec3(127.5f)) < 32) continue;
            bool found = false;
            for (int i = 0; i < 9; ++i) found |= covered(other.at(x + i % 3 - 1, y + i / 3 - 1));
            plain += 1;
            matched += found ? 1 : 0;
        }
    }
    return plain > 0 ? matched / plain : 1;
}

struct ColourGap {
    double brightness; // ours over theirs
    double rest;       // the mean difference of a channel, once the brightness is matched
};

// Over the pixels that both pictures cover. The renderers' lights differ in strength, so that is told apart.
ColourGap colour_gap(const Image& ours, const Image& theirs) {
    std::vector<std::pair<vec3, vec3>> pairs;
    glm::dvec2 sums(0);
    for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
        if (!covered(ours.pixels[i]) || !covered(theirs.pixels[i])) continue;
        const auto& [a, b] = pairs.emplace_back(ours.pixels[i], theirs.pixels[i]);
        sums += glm::dvec2(a.r + a.g + a.b, b.r + b.g + b.b);
    }
    ColourGap gap{sums.x / sums.y, 0};
    for (const auto& [a, b] : pairs)
        gap.rest += glm::dot(glm::abs(a - b * static_cast<float>(gap.brightness)), vec3(1)) /
                    (3.0 * static_cast<double>(pairs.size()));
    return gap;
}

} // namespace

TEST_CASE("gallery: versions 900 and 1100 give the picture of their 1000 original", "[corpus]") {
    Gallery gallery;
    gallery.options.time_ms = 500;
    for (const auto& [original, rewritten] :
         {std::pair{"v1000_hd_agedmale/agedmale.mdx", "v1000_hd_agedmale/agedmale"},
          {"v1000_hd_cobblestone/FloorCobblestone.mdx", "v1000_hd_cobblestone/cobblestone"},
          {"v1000_mixed_dock/Dock_Stairs_Small_Steep.mdx", "v1000_mixed_dock/dock"}}) {
        gallery.open(test::corpus("models") / original);
        const Image wanted = gallery.picture(192);
        CHECK(covered_pixels(wanted) > 1000);
        for (const int version : {900, 1100}) {
            INFO(rewritten << version);
            gallery.open(test::corpus(fmt::format("models/{}_v{}.mdx", rewritten, version)));
            CHECK((gallery.picture(192) == wanted));
        }
    }
}

TEST_CASE("gallery: pictures agree with those of independent renderers", "[corpus]") {
    Gallery gallery;
    gallery.options.samples = 1;
    for (const auto& entry : nlohmann::json::parse(test::load_text(test::corpus("pictures/index.json")))) {
        const auto point = [&](const char* key) {
            return vec3(float{entry[key][0]}, float{entry[key][1]}, float{entry[key][2]});
        };
        const std::string file = entry["file"];
        INFO(file);
        const Image wanted = read_image(test::load(test::corpus("pictures") / file));
        gallery.open(test::corpus(entry["model"].get<std::string>()));
        gallery.options.sequence = entry["sequence"].is_null() ? -1 : entry["sequence"].get<int>();
        gallery.options.time_ms = entry["time"];
        gallery.options.team = entry["team_colour"];
        const Camera camera{.eye = point("eye"), .target = point("target"), .fov = entry["vertical_fov_degrees"]};
        const nlohmann::json& light = entry["light"];
        vec3 to_light(float{light["position"][0]}, float{light["position"][1]}, float{light["position"][2]});
        if (light["space"] == "view") to_light = to_light * mat3(View(camera, ivec2(1)).view);
        gallery.options.sun =
            Sun{glm::degrees(std::atan2(to_light.y, to_light.x)), glm::degrees(std::asin(glm::normalize(to_light).z))};

        // Particles are random, so theirs must lie within ours, and only our meshes within their picture.
        gallery.options.hide.particles = true;
        const Image meshes = gallery.picture(wanted.width, camera);
        gallery.options.hide.particles = false;
        const Image found = gallery.picture(wanted.width, camera);
        CHECK(share_within(meshes, wanted) > 0.95);
        CHECK(share_within(wanted, found) > 0.95);
        CHECK(std::abs(std::log2(colour_gap(found, wanted).brightness)) < 1);
        // Pixel by pixel, only where no particle of ours lies.
        Image steady = found;
        for (std::size_t i = 0; i < steady.pixels.size(); ++i) {
            if (found.pixels[i] != meshes.pixels[i]) steady.pixels[i] = Rgba(128);
        }
        CHECK(colour_gap(steady, wanted).rest < 26);
    }
}

TEST_CASE("gallery: models with bad ids draw what they can, with one warning", "[corpus]") {
    Gallery gallery;
    for (const char* name :
         {"models/v800_bad_texture_id/WolfFangFist.mdx", "models/v800_bad_vertex_group/SSJ2_Head.mdx",
          "maps/MCFC.w3x/war3mapImported/IceRockPauldrons.mdx", "maps/MCFC.w3x/DungeonWalls/MoriaDownstairs.mdx"}) {
        INFO(name);
        const Scene& scene = gallery.open(test::corpus(name));
        CHECK(scene.library().warnings().size() == 1);
        CHECK_FALSE(scene.library().model(0).stand_in);
        gallery.options.time_ms = 200;
        CHECK(covered_pixels(gallery.picture(96)) > 100);
    }
}

TEST_CASE("gallery: every corpus model renders, and shows unless it has nothing to draw", "[corpus]") {
    // Lights, a dummy, and a ribbon that stays still until it is attached to a weapon.
    const std::set<std::string> blank{"DNCAshenValeTerrain", "DNCAshenValeUnit", "Light_White_20", "SwordTrailPurple",
                                      "Test"};
    Gallery gallery;
    gallery.options.time_ms = 300;
    const auto expected = nlohmann::json::parse(test::load_text(test::corpus("expected.json")));
    for (const auto& model : expected["models"].items()) {
        INFO(model.key());
        CHECK_FALSE(gallery.open(test::corpus(model.key())).library().model(0).stand_in);
        const std::string name(without_extension(file_name_of(model.key())));
        CHECK((covered_pixels(gallery.picture(64)) == 0) == blank.contains(name));
    }
}

TEST_CASE("gallery: a model whose stand is empty is framed, and shows in its other sequences") {
    mdx::Model model = test::plate_model({{test::flat_layer(mdx::FilterMode::opaque)}}, {"white.tga"}, 2000);
    model.sequences.push_back({.name = "Death", .start = 2000, .end = 3000});
    model.geoset_animations.emplace_back().alpha.add(0, 0);
    model.geosets[0].animation = 0;
    const test::TempFolder folder;
    test::save(folder / "plate.mdx", mdx::write(model));

    Gallery gallery;
    gallery.open(folder / "plate.mdx");
    CHECK(covered_pixels(gallery.picture(64)) == 0);
    gallery.options.sequence = 1;
    const Image picture = gallery.picture(64);
    CHECK(covered_pixels(picture) > 400);
    CHECK(covered(picture.at(32, 36)));
    CHECK_FALSE(covered(picture.at(32, 63)));
}

TEST_CASE("gallery: a portrait opens through its own camera", "[corpus]") {
    Gallery gallery;
    const Scene& scene = gallery.open(test::corpus("models/v1100_hd_golem_portrait/HarvestGolem_Portrait.mdx"));
    const vec3 eye = preset_camera(scene, ViewPreset::overview, ivec2(64)).eye;
    CHECK(glm::distance(eye, vec3(45.9f, -20.44f, 108.56f)) < 0.1f);
}

// The mortar is pale and lies low, so a stone's sunny side is where the diffuse map brightens towards the sun.
TEST_CASE("gallery: the cobblestones' normal map has x in red and y in green", "[corpus]") {
    constexpr int side = 384;
    Gallery gallery;
    const auto agreement = [&](float azimuth, ivec2 towards_sun) {
        gallery.options.channel = Channel::diffuse;
        const Image colour = gallery.picture(side, ViewPreset::top);
        gallery.options.channel = Channel::shaded;
        gallery.options.sun = Sun{azimuth, 25};
        const Image lit = gallery.picture(side, ViewPreset::top);
        gallery.options.sun->azimuth += 180;
        const Image opposite = gallery.picture(side, ViewPreset::top);
        glm::dvec3 sums(0);
        for (int y = 8; y < side - 8; ++y) {
            for (int x = 8; x < side - 8; ++x) {
                const int facing = lit.at(x, y).r - opposite.at(x, y).r;
                const int falling = colour.at(x + towards_sun.x, y + towards_sun.y).r -
                                    colour.at(x - towards_sun.x, y - towards_sun.y).r;
                sums += glm::dvec3(facing * falling, facing * facing, falling * falling);
            }
        }
        return sums.x / std::sqrt(sums.y * sums.z);
    };
    gallery.open(test::corpus("models/v1000_hd_cobblestone/FloorCobblestone.mdx"));
    CHECK(agreement(0, {1, 0}) > 0.6);
    // With the channels swapped, an east sun would light the north or south sides.
    CHECK(std::abs(agreement(0, {0, -1})) < 0.1);
}

// Creases are dark and ridges bright. Over a ridge normals fan out, so what the normal map adds to that fanning must
// follow the brightness: across the picture, which tests the tangent, and up it, which tests the bitangent.
TEST_CASE("gallery: the villager's normal map raises what is bright and sinks what is dark", "[corpus]") {
    constexpr int side = 512;
    const std::filesystem::path home = test::corpus("models/v1000_hd_agedmale");
    const test::TempFolder folder;
    for (const char* name : {"agedmale_diffuse.dds", "agedmale_normal.dds"})
        test::save(folder / name, test::load(home / name));
    Warnings warnings;
    const mdx::Model stored = mdx::read(test::load(home / "agedmale.mdx"), warnings);

    Gallery gallery;
    // From the front, where right is +Y and up is +Z.
    const Camera camera{.eye = {300, 0, 55}, .target = {0, 0, 55}, .ortho_half = vec2(45)};
    const auto picture = [&](Channel channel, vec4 tangent_factor) {
        mdx::Model model = stored;
        for (mdx::Geoset& geoset : model.geosets) {
            for (vec4& tangent : geoset.tangents) tangent *= tangent_factor;
        }
        if (tangent_factor == vec4(0)) {
            for (mdx::Texture& texture : model.textures)
                texture.path = texture.path.ends_with("normal.dds") ? "none.dds" : texture.path;
        }
        test::save(folder / "villager.mdx", mdx::write(model));
        gallery.open(folder / "villager.mdx");
        gallery.options.channel = channel;
        return gallery.picture(side, camera);
    };
    const Image colour = picture(Channel::diffuse, vec4(1)), smooth = picture(Channel::normal, vec4(0));
    const auto agreement = [&](const Image& normals, ivec2 step, int channel) {
        const auto added = [&](ivec2 at) { return normals.at(at.x, at.y)[channel] - smooth.at(at.x, at.y)[channel]; };
        const auto green = [&](ivec2 at) { return int{colour.at(at.x, at.y).g}; };
        glm::dvec3 sums(0);
        for (int i = 4 * side; i < (side - 4) * side; ++i) {
            const ivec2 at(std::clamp(i % side, 4, side - 5), i / side);
            // Outlines and the borders between materials would outweigh the creases.
            const int ridge = 2 * green(at) - green(at + 3 * step) - green(at - 3 * step);
            if (std::abs(green(at + 3 * step) - green(at - 3 * step)) > 30) continue;
            const int fanning = added(at + step) - added(at - step);
            sums += glm::dvec3(ridge * fanning, ridge * ridge, fanning * fanning);
        }
        return sums.x / std::sqrt(sums.y * sums.z);
    };
    const Image normals = picture(Channel::normal, vec4(1));
    // Unrelated pictures of this size correlate by about 0.01.
    CHECK(agreement(normals, {1, 0}, 1) > 0.1);
    CHECK(agreement(normals, {0, -1}, 2) > 0.1);
    // The measure does notice a bitangent of the wrong sign.
    CHECK(agreement(picture(Channel::normal, {1, 1, 1, -1}), {0, -1}, 2) < -0.1);
}
