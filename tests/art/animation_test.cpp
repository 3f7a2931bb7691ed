#include "art/animation.h"

#include <nlohmann/json.hpp>

#include "core/random.h"
#include "support/test.h"

using namespace farsight;
using mdx::Interpolation;

namespace {

mdx::Model timeline(std::size_t nodes = 0) {
    mdx::Model model;
    model.sequences = {{"Stand", 1000, 2000}, {"Walk", 3000, 4000}};
    model.global_sequences = {400, 0};
    model.nodes.resize(nodes);
    return model;
}

template <class T>
T value_at(const mdx::Track<T>& track, float time, int sequence = 0, float global = 0) {
    const mdx::Model model = timeline();
    return TrackSampler(model, {sequence, time, global})(track);
}

quat turn(float degrees, vec3 axis = {0, 0, 1}) {
    return glm::angleAxis(glm::radians(degrees), axis);
}

bool close_to(vec3 a, vec3 b) {
    UNSCOPED_INFO(fmt::format("({}, {}, {}) against ({}, {}, {})", a.x, a.y, a.z, b.x, b.y, b.z));
    return glm::distance(a, b) < 1e-3f;
}

std::vector<mat4> posed(const mdx::Model& model, const Viewer* viewer = nullptr) {
    std::vector<mat4> matrices(model.nodes.size());
    Skeleton(model).pose({0, 0, 0}, viewer, matrices);
    return matrices;
}

vec3 moved(const mat4& matrix, vec3 point) {
    return matrix * vec4(point, 1);
}

int stand_among(const std::vector<std::pair<const char*, float>>& sequences, std::string_view props = {}) {
    mdx::Model model;
    for (const auto& [name, rarity] : sequences) model.sequences.push_back({.name = name, .rarity = rarity});
    return choose_stand(model, props);
}

} // namespace

TEST_CASE("animation: each interpolation follows its formula") {
    mdx::Track<float> track{0, Interpolation::step, mdx::none, {1000, 2000}, {2, 10}, {99, 4}, {6, 99}};
    CHECK(value_at(track, 250) == 2);
    track.interpolation = Interpolation::linear;
    CHECK(value_at(track, 250) == 4);
    track.interpolation = Interpolation::hermite;
    CHECK(value_at(track, 250) == Approx((54 * 2 + 9 * 6 - 3 * 4 + 10 * 10) / 64.0));
    track.interpolation = Interpolation::bezier;
    CHECK(value_at(track, 250) == Approx((27 * 2 + 27 * 6 + 9 * 4 + 10) / 64.0));

    const mdx::Track<i32> cells{0, Interpolation::linear, mdx::none, {1000, 2000}, {1, 9}};
    CHECK(value_at(cells, 900) == 1);

    mdx::Track<quat> spin{turn(0), Interpolation::linear, mdx::none, {1000, 2000}, {turn(0), -turn(80)}};
    CHECK(close_to(value_at(spin, 250) * vec3(1, 0, 0), turn(20) * vec3(1, 0, 0)));
    spin.interpolation = Interpolation::hermite;
    spin.in_tangents = spin.out_tangents = {turn(60), turn(60)};
    CHECK(close_to(value_at(spin, 500) * vec3(1, 0, 0), turn(50) * vec3(1, 0, 0)));
}

TEST_CASE("animation: only the keys of the playing sequence count") {
    const mdx::Track<float> track{7, Interpolation::linear, mdx::none, {500, 1100, 1700, 2500}, {-50, 0, 8, 50}};
    CHECK(value_at(track, 500, 1) == 7);
    CHECK(value_at(track, 500, mdx::none) == 7);
    CHECK(value_at(track, 800) == Approx(6)); // a quarter of the way round to the first key
    CHECK(value_at(track, 0) == Approx(2));
    CHECK(value_at(track, 3400) == Approx(4));
    CHECK(value_at(track, -600) == Approx(4));
}

TEST_CASE("animation: global sequences run on their own clock") {
    mdx::Track<float> track{7, Interpolation::linear, 0, {0, 400}, {0, 4}};
    CHECK(value_at(track, 123, 1, 900) == Approx(1));
    CHECK(value_at(track, 0, mdx::none, 300) == Approx(3));
    track.global_sequence = 1;
    CHECK(value_at(track, 0, 0, 300) == 0);
    track = {7, Interpolation::linear, 0, {500, 600}, {5, 6}};
    CHECK(value_at(track, 0, 0, 300) == 5);
}

TEST_CASE("animation: sampling agrees with a plain search of the keys") {
    Random random(5);
    for (int round = 0; round < 300; ++round) {
        mdx::Track<float> track{-1};
        std::vector<std::pair<float, float>> unrolled; // the sequence's keys over three loops
        for (i32 time = 500 + random.below(900); time < 2600; time += 1 + random.below(600))
            track.add(time, random.unit());
        for (const int shift : {-2000, -1000, 0}) {
            for (std::size_t key = 0; key < track.times.size(); ++key) {
                if (track.times[key] >= 1000 && track.times[key] <= 2000)
                    unrolled.emplace_back(track.times[key] + shift, track.keys[key]);
            }
        }
        const float time = random.between(1, 999);
        float expected = -1;
        for (std::size_t key = 1; key < unrolled.size(); ++key) {
            const auto [from, to] = std::pair(unrolled[key - 1], unrolled[key]);
            if (from.first <= time && time < to.first)
                expected = glm::mix(from.second, to.second, (time - from.first) / (to.first - from.first));
        }
        REQUIRE(value_at(track, time) == Approx(expected).margin(1e-3));
    }
}

TEST_CASE("animation: a node turns about its pivot and inherits as its flags say") {
    mdx::Model model = timeline(2);
    model.nodes[0] = {.parent = 1, .pivot = {11, 0, 0}};
    model.nodes[1].pivot = {10, 0, 0};
    model.nodes[1].translation.add(1000, {0, 0, 5});
    model.nodes[1].rotation.add(1000, turn(90));
    model.nodes[1].scale.add(1000, vec3(2));
    const auto tip_with = [&](u32 flags) {
        model.nodes[0].flags = flags;
        return moved(posed(model)[0], {12, 0, 0});
    };
    CHECK(close_to(tip_with(0), {10, 4, 5}));
    CHECK(close_to(tip_with(mdx::node_flag::own_rotation), {12, 2, 5}));
    CHECK(close_to(tip_with(mdx::node_flag::own_scale), {10, 3, 5}));
    CHECK(close_to(tip_with(mdx::node_flag::own_translation), {10, 4, 0}));
    CHECK(Skeleton(model).pose_of(0, TrackSampler(model, {0, 0, 0})) == posed(model)[0]);
}

TEST_CASE("animation: billboards face the viewer") {
    const Viewer viewer{{0, -0.6f, 0.8f}, {1, 0, 0}, {0, 0.8f, 0.6f}};
    mdx::Model model = timeline(2);
    model.nodes[1].parent = 0;
    const auto basis_with = [&](u32 flags) {
        model.nodes[0].flags = flags;
        return mat3(posed(model, &viewer)[1]);
    };
    CHECK(close_to(basis_with(mdx::node_flag::billboard)[0], viewer.back));
    CHECK(close_to(basis_with(mdx::node_flag::billboard)[2], viewer.up));
    CHECK(close_to(basis_with(mdx::node_flag::billboard_z)[0], {0, -1, 0}));
    CHECK(close_to(basis_with(mdx::node_flag::billboard_z)[2], {0, 0, 1}));
    CHECK(close_to(basis_with(mdx::node_flag::billboard_y)[0], {0, 0, 1}));
    CHECK(close_to(basis_with(mdx::node_flag::billboard_x)[1], viewer.back));
    CHECK(close_to(posed(model)[1][1], {0, 1, 0}));
}

TEST_CASE("animation: vertices average a group of any size, or weigh their skin") {
    mdx::Model model = timeline(300);
    for (int node = 0; node < 300; ++node) model.nodes[node].translation.add(1000, {node, 0, 0});
    mdx::Geoset geoset{.positions = {{0, 1, 0}, {0, 2, 0}}, .vertex_groups = {0, 1}};
    geoset.groups = {{1, 2, 3, 4, 5, 6, 7, 8, 9, 295}, {}};
    CHECK(close_to(skinned_position(geoset, 0, posed(model)), {34, 1, 0}));
    CHECK(close_to(skinned_position(geoset, 1, posed(model)), {0, 2, 0}));
    geoset.skin = {{{290, 10, 0, 0}, {51, 204, 0, 0}}, {}};
    CHECK(close_to(skinned_position(geoset, 0, posed(model)), {66, 1, 0}));
    CHECK(close_to(skinned_position(geoset, 1, posed(model)), {0, 2, 0}));
}

TEST_CASE("animation: surfaces, and knowing what stays still") {
    mdx::Model model = timeline(2);
    model.materials.emplace_back().layers.emplace_back();
    model.geosets = {{.positions = {{0, 0, 0}}, .indices = {0, 0, 0}, .groups = {{0}}, .material = 0, .animation = 0}};
    model.geoset_animations.resize(1);
    model.geoset_animations[0].alpha = {0, Interpolation::linear, mdx::none, {3000, 4000}, {1, 0}};
    model.nodes[0].scale = {
        vec3(1), Interpolation::linear, mdx::none, {1000, 2000, 3000, 4000}, {vec3(2), vec3(2), vec3(2), vec3(3)}};
    model.nodes[1].scale = {vec3(1), Interpolation::linear, 0, {0, 400}, {vec3(1), vec3(2)}};
    model.nodes[1].flags = mdx::node_flag::billboard;

    CHECK(sample_geoset(model, 0, {0, 0, 0}).a == 1);
    CHECK(sample_geoset(model, 0, {1, 750, 0}).a == Approx(0.25));
    CHECK_FALSE(surfaces_change(model, 0));
    CHECK(surfaces_change(model, 1));
    CHECK_FALSE(Skeleton(model).moves(0));
    CHECK_FALSE(Skeleton(model).has_billboards());
    CHECK(Skeleton(model).moves(1));
    model.nodes[0].parent = 1;
    CHECK(Skeleton(model).moves(0));
    CHECK(Skeleton(model).has_billboards());

    mdx::TextureAnimation& animation = model.texture_animations.emplace_back();
    animation.translation.add(1000, {0.25f, 0, 0});
    animation.rotation.add(1000, turn(90));
    animation.scale.add(1000, {1, 3, 1});
    const LayerSample sample = sample_layer(model, {.texture_animation = 0}, {0, 0, 0});
    const vec3 uv(1, 0.5f, 1);
    CHECK(close_to({glm::dot(sample.u_row, uv), glm::dot(sample.v_row, uv), 0}, {0.75f, 2, 0}));
}

TEST_CASE("animation: choosing the stand") {
    CHECK(stand_among({}) == mdx::none);
    CHECK(stand_among({{"Birth", 0}, {"Death", 0}}) == 0);
    CHECK(stand_among({{"Walk", 0}, {"Stand Ready", 0}, {"Stand - 2", 4}, {"STAND 1", 0}, {"Stand", 0}}) == 3);
    CHECK(stand_among({{"Death", 0}, {"Stand Work", 0}}) == 1);
    const std::vector<std::pair<const char*, float>> hall{{"Birth Upgrade First", 0},
                                                          {"Stand Work Upgrade First", 0},
                                                          {"Stand Upgrade Second", 0},
                                                          {"Stand Upgrade First", 0},
                                                          {"Stand", 0}};
    CHECK(stand_among(hall) == 4);
    CHECK(stand_among(hall, "upgrade,first") == 3);
}

TEST_CASE("animation: poses match independent renderers", "[corpus]") {
    const auto poses = nlohmann::json::parse(test::load_text(test::corpus("poses.json")));
    REQUIRE(poses.size() >= 50);
    for (const auto& pose : poses) {
        INFO(pose.at("model").get<std::string>() << " sequence " << pose.at("sequence").get<int>());
        Warnings warnings;
        const mdx::Model model = mdx::read(test::load(test::corpus(pose.at("model").get<std::string>())), warnings);
        const auto time = pose.at("time").get<float>();
        std::vector<mat4> matrices(model.nodes.size());
        Skeleton(model).pose({pose.at("sequence").get<int>(), time, time}, nullptr, matrices);
        for (const auto& entry : pose.at("nodes").items()) {
            INFO("node " << entry.key());
            const auto node = std::ranges::find(model.nodes, std::stoi(entry.key()), &mdx::Node::object_id);
            REQUIRE((node != model.nodes.end()));
            const auto wanted = entry.value().get<std::array<float, 3>>();
            const vec3 position = moved(matrices[node - model.nodes.begin()], node->pivot);
            CHECK(glm::distance(position, vec3(wanted[0], wanted[1], wanted[2])) < 0.1f);
        }
    }
}
