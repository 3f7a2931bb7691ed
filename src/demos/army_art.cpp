#include "demos/army_art.h"

#include <fmt/core.h>

#include <functional>

#include "core/parallel.h"
#include "core/random.h"
#include "stand_ins/kit/model_parts.h"
#include "stand_ins/kit/pattern.h"
#include "storage/source.h"

namespace farsight {
namespace {

// The cells of the one atlas, three by three.
enum class Stuff : u8 { skin, mail, plate, livery, leather, brass, fringe, leaves, bark };
constexpr int atlas_cells = 3;
constexpr int atlas_side = 512;

struct StuffLook {
    u32 colour;
    Substance relief;
    float roughness;
    float metalness = 0;
};
constexpr std::array<StuffLook, 9> stuff_looks{{{0xD9A07C, Substance::plaster, 0.7f},
                                                {0x9299A3, Substance::shingles, 0.5f, 0.6f},
                                                {0xD5DAE0, Substance::metal, 0.35f, 0.7f},
                                                {0xF0F0F0, Substance::cloth, 0.85f},
                                                {0x7A5234, Substance::rock, 0.75f},
                                                {0xE8BC54, Substance::metal, 0.3f, 0.8f},
                                                {0xF0F0F0, Substance::cloth, 0.85f},
                                                {0x4E7C2A, Substance::plain, 0.7f},
                                                {0x7A6048, Substance::bark, 0.95f}}};

std::string atlas_path(std::string_view map) {
    return fmt::format("Army\\Atlas_{}.dds", map);
}

vec2 atlas_uv(Stuff stuff, vec2 uv) {
    const int cell = static_cast<int>(stuff);
    return (vec2(cell % atlas_cells, cell / atlas_cells) + 0.06f + 0.88f * uv) / float{atlas_cells};
}

void add_atlas(MemorySource& files) {
    constexpr int cell_side = 128;
    std::vector<ReliefMap> reliefs;
    std::vector<Image> normals;
    for (const StuffLook& look : stuff_looks)
        normals.push_back(reliefs.emplace_back(look.relief, cell_side).normal_map());
    const auto add = [&](std::string_view map, TextureFormat format, const std::function<vec4(int, vec2)>& colour_at) {
        const Image image = painted(atlas_side, [&](vec2 uv) {
            const ivec2 cell(uv * float{atlas_cells});
            return colour_at(cell.y * atlas_cells + cell.x, glm::fract(uv * float{atlas_cells}));
        });
        files.add(atlas_path(map), write_dds(with_mips(image, format)));
    };
    add("Diffuse", TextureFormat::bc3, [&](int cell, vec2 uv) {
        const vec3 colour = from_hex(stuff_looks[cell].colour);
        if (Stuff(cell) == Stuff::leaves) {
            const vec2 spray = leaf_spray(glm::clamp((uv - 0.06f) / 0.88f, 0.0f, 1.0f));
            return vec4(colour * (0.25f + spray.x), spray.y);
        }
        const bool torn = Stuff(cell) == Stuff::fringe && uv.y > 0.72f + 0.2f * value_noise({uv.x, 0}, {14, 1}, 3);
        return vec4(colour * reliefs[cell].at(uv).tone, torn ? 0 : 1);
    });
    add("Normal", TextureFormat::bc5, [&](int cell, vec2 uv) {
        const ivec2 texel(uv * float{cell_side});
        return vec4(normals[cell].at(texel.x, texel.y)) / 255.0f;
    });
    add("ORM", TextureFormat::bc3, [&](int cell, vec2 uv) {
        const bool team = Stuff(cell) == Stuff::livery || Stuff(cell) == Stuff::fringe;
        return vec4(0.35f + 0.75f * reliefs[cell].at(uv).tone, stuff_looks[cell].roughness, stuff_looks[cell].metalness,
                    team);
    });
}

// Builds one skinned HD geoset out of curved sheets, each an island of the atlas.
class Sculptor {
public:
    // Bones in a row, which a sheet follows from its first row of vertices to its last.
    struct Chain {
        int first = 0;
        int count = 1;

        int last() const { return first + count - 1; }
    };

    // `fineness` is how many edges cover one unit.
    Sculptor(std::string_view name, float fineness, u64 seed) : fineness_(fineness), random_(seed) {
        model_.version = 1100;
        model_.name = name;
        model_.sequences.push_back({.name = "Stand", .start = 0, .end = stand_length});
        model_.nodes.push_back({.name = "Root"});
        geoset_.uv_sets.resize(1);
    }

    Random& random() { return random_; }

    // Each bone sways by up to `degrees`.
    Chain bones(int parent, vec3 from, vec3 to, int count, float degrees) {
        const Chain chain{static_cast<int>(model_.nodes.size()), count};
        const float phase = random_.between(0, 2 * pi);
        const vec3 axis = polar(random_.between(0, 360), 1);
        for (int i = 0; i < count; ++i) {
            mdx::Node bone{.name = fmt::format("Bone{}", chain.first + i),
                           .parent = i == 0 ? parent : chain.first + i - 1,
                           .pivot = glm::mix(from, to, static_cast<float>(i) / static_cast<float>(count))};
            constexpr int keys = 24;
            for (int key = 0; key <= keys; ++key) {
                const float swing =
                    std::sin(phase + 0.6f * static_cast<float>(i) + 4 * pi * static_cast<float>(key) / keys);
                bone.rotation.add(stand_length * key / keys, glm::angleAxis(glm::radians(degrees) * swing, axis));
            }
            model_.nodes.push_back(std::move(bone));
        }
        return chain;
    }

    // `place` maps 0..1 squared to space, and faces the side from which u turns anticlockwise into v.
    void sheet(Stuff stuff, Chain chain, ivec2 cells, const std::function<vec3(vec2)>& place) {
        const auto first = static_cast<int>(geoset_.positions.size());
        for (int y = 0; y <= cells.y; ++y) {
            for (int x = 0; x <= cells.x; ++x) {
                const vec2 uv = vec2(x, y) / vec2(cells);
                const vec2 inside = glm::clamp(uv, 0.01f, 0.99f), du(0.005f, 0), dv(0, 0.005f);
                geoset_.positions.push_back(place(uv));
                geoset_.normals.push_back(
                    glm::cross(place(inside + du) - place(inside - du), place(inside + dv) - place(inside - dv)));
                geoset_.normals.back() = glm::normalize(geoset_.normals.back() + vec3(0, 0, 1e-12f));
                geoset_.uv_sets[0].push_back(atlas_uv(stuff, uv));
                geoset_.skin.push_back(weights_along(chain, uv.y));
                if (x == cells.x || y == cells.y) continue;
                for (const int step : {0, 1, cells.x + 2, 0, cells.x + 2, cells.x + 1})
                    geoset_.indices.push_back(static_cast<u16>(first + y * (cells.x + 1) + x + step));
            }
        }
    }

    // A folded tube with rounded ends, in two halves, of an oval section that runs from one radius to the other.
    void limb(Stuff stuff, Chain chain, vec3 from, vec3 to, vec2 radii, float flatness = 1, float roundness = 0.25f) {
        const vec3 along = glm::normalize(to - from);
        const vec3 across = glm::normalize(glm::cross(along, std::abs(along.x) < 0.9f ? vec3(1, 0, 0) : vec3(0, 0, 1)));
        const vec3 through = glm::cross(along, across) * flatness;
        const u64 seed = geoset_.positions.size();
        const vec2 extent(pi * std::max(radii.x, radii.y), glm::distance(from, to) + radii.x);
        for (const float half : {0.0f, 0.5f}) {
            sheet(stuff, chain, cells_for(extent), [&](vec2 uv) {
                const float turn = glm::fract(half + uv.x / 2), v = glm::smoothstep(0.0f, 1.0f, uv.y);
                const float folds = 0.93f + 0.14f * value_noise({turn, uv.y}, {7, 5}, seed);
                const float radius =
                    glm::mix(radii.x, radii.y, v) * std::pow(std::max(4 * v * (1 - v), 0.0f), roundness) * folds;
                return glm::mix(from, to, v) +
                       (across * std::cos(2 * pi * turn) + through * std::sin(2 * pi * turn)) * radius;
            });
        }
    }

    void ball(Stuff stuff, int bone, vec3 centre, float radius, float height) {
        limb(stuff, {bone}, centre - vec3(0, 0, height), centre + vec3(0, 0, height), vec2(radius), 1, 0.5f);
    }

    // Hangs from an arc around `top`, between two headings.
    void cloth(int parent, vec3 top, vec2 radii, vec2 degrees, float length, int bone_count) {
        const float middle = (degrees.x + degrees.y) / 2;
        const Chain chain =
            bones(parent, top + polar(middle, radii.x), top + polar(middle, radii.y, -length), bone_count, 2);
        sheet(Stuff::fringe, chain, cells_for({glm::radians(degrees.y - degrees.x) * radii.y, length}), [&](vec2 uv) {
            const float radius = glm::mix(radii.x, radii.y, uv.y) + 1.2f * uv.y * std::sin(22 * uv.x);
            return top + polar(glm::mix(degrees.y, degrees.x, uv.x), radius, -length * uv.y);
        });
    }

    Bytes finish() {
        const std::vector<mdx::SkinWeights> skin = std::exchange(geoset_.skin, {});
        make_hd(geoset_);
        geoset_.skin = skin;
        mdx::Layer layer{
            .shader = mdx::Shader::hd, .filter = mdx::FilterMode::alpha_test, .flags = mdx::layer_flag::two_sided};
        for (const auto& [slot, map] :
             {std::pair{mdx::slot::diffuse, "Diffuse"}, {mdx::slot::normal, "Normal"}, {mdx::slot::orm, "ORM"}})
            layer.textures[slot].value =
                add_texture(model_, {.path = atlas_path(map), .repeat_u = true, .repeat_v = true});
        add_geoset(model_, std::move(geoset_), {layer});
        return mdx::write(model_);
    }

private:
    ivec2 cells_for(vec2 extent) const { return glm::max(ivec2(extent * fineness_), ivec2(3, 5)); }

    static mdx::SkinWeights weights_along(Chain chain, float share) {
        const float at = share * static_cast<float>(chain.count - 1);
        const int bone = chain.first + static_cast<int>(at);
        const auto next = static_cast<u8>(255 * glm::fract(at));
        return {.nodes = {static_cast<u16>(bone), static_cast<u16>(next > 0 ? bone + 1 : 0)},
                .weights = {static_cast<u8>(255 - next), next}};
    }

    mdx::Model model_;
    mdx::Geoset geoset_;
    float fineness_;
    Random random_;
};

// Returns the hand's bone. `side` is 1 for the left.
int add_soldier_side(Sculptor& body, int chest, float side, bool heavy) {
    const auto at = [side](float x, float y, float z) { return vec3(x, y * side, z); };
    const Stuff armour = heavy ? Stuff::plate : Stuff::leather;
    const Sculptor::Chain leg = body.bones(0, at(0, 7, 56), at(0, 10, 4), 4, 0.5f);
    body.limb(Stuff::mail, leg, at(0, 7, 58), at(0, 10, 4), {8, 4.5f});
    body.limb(armour, {leg.last() - 1, 2}, at(1, 9, 30), at(0, 10, 3), {6.8f, 5.2f});
    body.limb(Stuff::leather, {leg.last()}, at(-5, 10, 3.5f), at(14, 12, 2.5f), {4.6f, 3.4f});

    const vec3 wrist = at(14, 22, 60);
    const Sculptor::Chain arm = body.bones(chest, at(0, 16, 86), wrist, 4, 2.5f);
    body.limb(Stuff::mail, arm, at(-1, 16, 88), wrist, {6, 3.6f});
    body.limb(armour, {arm.last() - 1, 2}, at(7, 19, 73), wrist, {5.6f, 4.4f});
    body.ball(heavy ? Stuff::plate : Stuff::livery, arm.first, at(0, 17, 87), heavy ? 9.5f : 7.5f, 6.5f);
    body.ball(Stuff::skin, arm.last(), wrist + at(1.5f, 0, -2), 3.4f, 3.6f);
    for (int finger = 0; finger < 5; ++finger) {
        const vec3 knuckle = wrist + at(3, 2.5f, 1 - 1.5f * static_cast<float>(finger)), tip = knuckle + at(4, -5, 0);
        body.limb(Stuff::skin, body.bones(arm.last(), knuckle, tip, 3, 5), knuckle, tip, {1, 0.8f});
    }
    return arm.last();
}

Bytes soldier_model(int kind) {
    constexpr std::array<float, army_soldier_kinds> fineness{0.42f, 0.48f, 0.55f, 0.6f};
    const bool heavy = kind % 2 == 1;
    Sculptor body(fmt::format("Soldier{}", kind), fineness[kind], 100 + kind);
    const Sculptor::Chain spine = body.bones(0, {0, 0, 52}, {0, 0, 92}, 5, 1.2f);
    body.limb(heavy ? Stuff::plate : Stuff::livery, spine, {0, 0, 50}, {0, 0, 93}, {12, 17}, 0.7f);
    body.limb(Stuff::leather, {spine.first}, {0, 0, 55}, {0, 0, 62}, vec2(14), 0.78f, 0.1f);
    body.ball(Stuff::brass, spine.first, {11, 0, 58.5f}, 2.5f, 3);

    const int head = body.bones(spine.last(), {0, 0, 90}, {0, 0, 100}, 2, 3).last();
    body.ball(Stuff::skin, head, {1.5f, 0, 99}, 6.5f, 8.5f);
    body.ball(kind == 3 ? Stuff::brass : Stuff::plate, head, {-0.5f, 0, 104}, 7.8f, 6);
    body.limb(Stuff::livery, body.bones(head, {2, 0, 110}, {-16, 0, 108}, 8, 2), {3, 0, 111}, {-17, 0, 108},
              {3.5f, 1.5f});
    for (int flap = 0; flap < 6; ++flap)
        body.cloth(spine.first, {0, 0, 57}, {11.5f, 17}, vec2(-28, 28) + 60.0f * static_cast<float>(flap), 26, 4);
    body.cloth(spine.last(), {0, 0, 90}, {12, 24}, {120, 240}, kind >= 2 ? 76 : 36, 10);

    const int left = add_soldier_side(body, spine.last(), 1, heavy),
              right = add_soldier_side(body, spine.last(), -1, heavy);
    const float reach = heavy ? 72 : 122;
    body.limb(Stuff::leather, {right}, {19, -22, heavy ? 50 : 8}, {19, -22, reach}, vec2(1.3f), 1, 0.05f);
    body.limb(Stuff::plate, {right}, {19, -22, reach - 8}, {19, -22, reach + (heavy ? 44 : 18)}, {3.6f, 1.5f}, 0.25f);
    body.limb(Stuff::livery, {left}, {20, 23, 62}, {25, 24.5f, 62}, vec2(heavy ? 17 : 12), heavy ? 1.3f : 1, 0.3f);
    body.ball(Stuff::brass, left, {24.5f, 24.5f, 62}, 4, 4);
    return body.finish();
}

Bytes army_tree_model(int kind) {
    Sculptor tree(fmt::format("Tree{}", kind), 0.12f, 200 + kind);
    Random& random = tree.random();
    const float height = kind == 0 ? 300 : 380;
    const Sculptor::Chain trunk = tree.bones(0, vec3(0), {0, 0, height}, 4, 0.5f);
    tree.limb(Stuff::bark, trunk, {0, 0, -30}, {0, 0, height}, {20, 4}, 1, 0.05f);
    constexpr int boughs = 22, sprays = 24;
    for (int bough = 0; bough < boughs; ++bough) {
        const float share = static_cast<float>(bough) / boughs;
        const vec3 root(0, 0, height * (0.35f + 0.6f * share));
        const vec3 tip =
            root + polar(137.5f * static_cast<float>(bough), (kind == 0 ? 130.0f : 105.0f) * std::sqrt(1 - share), 45);
        const Sculptor::Chain chain = tree.bones(trunk.first + 1 + bough * 3 / boughs, root, tip, 2, 1.5f);
        tree.limb(Stuff::bark, chain, root, tip, {5, 1.5f}, 1, 0.05f);
        for (int spray = 0; spray < sprays; ++spray) {
            const vec3 scatter{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
            const vec3 centre = glm::mix(root, tip, random.between(0.5f, 1.05f)) + 24.0f * scatter;
            const vec3 facing = glm::normalize(glm::normalize(centre - root) + 0.6f * scatter + vec3(0, 0, 1));
            const vec3 right = 34.0f * glm::normalize(glm::cross(polar(random.between(0, 360), 1), facing));
            tree.sheet(Stuff::leaves, {chain.last()}, {2, 1}, [&](vec2 uv) {
                return centre + right * (uv.x - 0.5f) + glm::cross(facing, right) * (uv.y - 0.5f) +
                       facing * 16.0f * uv.x * (1 - uv.x);
            });
        }
    }
    return tree.finish();
}

} // namespace

std::string army_soldier_path(int kind) {
    return fmt::format("Army\\Soldier{}.mdx", kind);
}

std::string army_tree_path(int kind) {
    return fmt::format("Army\\Tree{}.mdx", kind);
}

void add_army_art(MemorySource& files) {
    std::array<Bytes, army_soldier_kinds + army_tree_kinds> models;
    alongside(
        [&] {
            parallel_for(models.size(), [&](std::size_t i) {
                const auto kind = static_cast<int>(i);
                models[i] =
                    kind < army_soldier_kinds ? soldier_model(kind) : army_tree_model(kind - army_soldier_kinds);
            });
        },
        [&] { add_atlas(files); });
    for (int kind = 0; kind < army_soldier_kinds; ++kind) files.add(army_soldier_path(kind), std::move(models[kind]));
    for (int kind = 0; kind < army_tree_kinds; ++kind)
        files.add(army_tree_path(kind), std::move(models[army_soldier_kinds + kind]));
}

} // namespace farsight
