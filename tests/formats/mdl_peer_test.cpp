// Text models, to and from npm's war3-model.
#include <cstdlib>

#include "formats/model_file.h"
#include "support/full_model.h"
#include "support/test.h"

namespace farsight::mdx {
namespace {

// The numbers of a model that war3-model keeps. Where it departs from other tools they are left out: it turns keyed
// colours round, exchanges an emitter's width and length and two of the DontInherit flags, and has one UV set.
class ModelNumbers {
public:
    explicit ModelNumbers(const Model& model) {
        add(model.version, model.stored_layers, model.cameras.size(), model.bind_pose.size(), model.events.size());
        for (const Sequence& sequence : model.sequences) add(sequence.start, sequence.end, sequence.loops);
        for (const Texture& texture : model.textures)
            add(texture.path.size(), texture.replaceable_id, texture.repeat_u);
        for (const Material& material : model.materials) {
            for (const Layer& layer : material.layers) {
                add(static_cast<int>(layer.shader), static_cast<int>(layer.filter), layer.alpha, layer.uv_set);
                for (const Track<i32>& texture : layer.textures) add(texture);
            }
        }
        for (const Geoset& geoset : model.geosets) {
            add(geoset.positions, geoset.normals, geoset.uv_sets[0], geoset.indices, geoset.groups,
                geoset.vertex_groups, geoset.material, geoset.animation, geoset.lod, geoset.tangents);
            for (const SkinWeights& skin : geoset.skin) add(skin.nodes[0], skin.weights[0], skin.weights[3]);
        }
        for (const GeosetAnimation& animation : model.geoset_animations) add(animation.alpha, animation.colour.times);
        for (const Node& node : model.nodes)
            add(static_cast<int>(node.kind), node.parent, node.pivot, node.translation, node.rotation, node.scale);
        for (const ParticleEmitter& emitter : model.particle_emitters)
            add(emitter.rate, emitter.speed, emitter.life, emitter.colours[0], emitter.sizes[1], emitter.rows);
        for (const Ribbon& ribbon : model.ribbons) add(ribbon.above, ribbon.colour.value, ribbon.material);
    }

    // It prints six decimals.
    std::string difference(const ModelNumbers& other) const {
        for (std::size_t i = 0; i < std::min(values_.size(), other.values_.size()); ++i) {
            if (std::abs(values_[i] - other.values_[i]) > 1e-4 + 1e-6 * std::abs(values_[i]))
                return fmt::format("number {} of {} is {}, not {}", i, values_.size(), values_[i], other.values_[i]);
        }
        return values_.size() == other.values_.size() ? "" : "the counts differ";
    }

private:
    void add(const auto&... values) { (add_one(values), ...); }
    void add_one(double value) { values_.push_back(value); }
    void add_one(const quat& value) { add(value.x, value.y, value.z, value.w); }
    template <glm::length_t Count>
    void add_one(const glm::vec<Count, float>& value) {
        for (int i = 0; i < Count; ++i) add(value[i]);
    }
    template <class T>
    void add_one(const std::vector<T>& values) {
        add(values.size());
        for (const T& value : values) add(value);
    }
    template <class T>
    void add_one(const Track<T>& track) {
        if (!track.animated()) return add(track.value);
        add(static_cast<int>(track.interpolation), track.global_sequence, track.times, track.keys, track.out_tangents);
    }

    std::vector<double> values_;
};

TEST_CASE("mdl: war3-model reads our text, and we read its", "[corpus][linux]") {
    const test::TempFolder folder;
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::corpus("models"))) {
        if (entry.path().extension() != ".mdx" || entry.file_size() > 600'000) continue;
        const Bytes binary = test::load(entry.path());
        Warnings damage;
        const Bytes text = convert_model(binary, ModelForm::text, damage);
        names.push_back(fmt::format("{}_{}", names.size(), entry.path().stem().string()));
        test::save(folder / (names.back() + ".mdx"), binary);
        test::save(folder / (names.back() + ".mdl"), text);
    }
    const std::string command = fmt::format("node tools/peers/text_models.js '{}'", folder.path().string());
    CHECK(std::system(command.c_str()) == 0); // NOLINT(bugprone-command-processor): the test's own paths

    std::size_t compared = 0;
    for (const std::string& name : names) {
        if (!std::filesystem::exists(folder / (name + ".retold"))) continue;
        const ModelNumbers wanted(read_quietly(test::load(folder / (name + ".mdx"))));
        for (const char* extension : {".theirs", ".retold"}) {
            INFO(name << extension);
            std::string difference;
            difference += test::refusal([&] {
                difference = ModelNumbers(read_quietly(test::load(folder / (name + extension)))).difference(wanted);
            });
            CHECK_NONE(difference);
        }
        ++compared;
    }
    CHECK(compared > 20);
}

} // namespace
} // namespace farsight::mdx
