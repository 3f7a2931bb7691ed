#include "art/reposing.h"

#include <algorithm>
#include <iterator>

#include "art/animation.h"
#include "core/text.h"
#include "formats/mdx_layout.h"

namespace farsight {
namespace {

using mdx::none;

constexpr float least_attached_visibility = 0.1f;
constexpr std::size_t most_attached_models = 16;

// Those of everything that is drawn.
void for_each_track(mdx::Model& model, const auto& visit) {
    const auto of_all = [&](auto& records) {
        for (auto& record : records) mdx::tracks(record, [&](auto, auto& track) { visit(track); });
    };
    of_all(model.nodes);
    of_all(model.texture_animations);
    of_all(model.geoset_animations);
    of_all(model.particle_emitters);
    of_all(model.ribbons);
    of_all(model.lights);
    of_all(model.attachments);
    for (mdx::Material& material : model.materials) {
        of_all(material.layers);
        for (mdx::Layer& layer : material.layers) std::ranges::for_each(layer.textures, visit);
    }
}

template <class T>
void keep_keys(mdx::Track<T>& track, const KeyRange& range) {
    const auto keep = [&](auto& values) {
        if (values.empty()) return;
        values.resize(range.first + range.count);
        values.erase(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(range.first));
    };
    keep(track.times);
    keep(track.keys);
    keep(track.in_tangents);
    keep(track.out_tangents);
}

// The first sequence becomes a global one, which plays whatever the host does.
void loop_first_sequence(mdx::Model& guest) {
    const int loop = static_cast<int>(guest.global_sequences.size());
    guest.global_sequences.push_back(guest.sequences.empty() ? 0 : guest.sequences[0].length());
    for_each_track(guest, [&](auto& track) {
        if (track.global_sequence != none) return;
        const KeyRange range = key_range(guest, track.times, none, 0);
        keep_keys(track, range);
        for (i32& time : track.times) time -= range.start;
        if (track.animated()) track.global_sequence = loop;
    });
}

// 1 while the attachment shows, else 0.
template <class T>
mdx::Track<T> switch_of(const mdx::Track<float>& visibility) {
    mdx::Track<T> track{
        .value = T(1), .interpolation = mdx::Interpolation::step, .global_sequence = visibility.global_sequence};
    for (std::size_t i = 0; i < visibility.keys.size(); ++i)
        track.add(visibility.times[i], T(visibility.keys[i] > least_attached_visibility ? 1 : 0));
    return track;
}

bool shows_in(const mdx::Model& model, const mdx::Track<float>& visibility, int sequence) {
    const KeyRange range = key_range(model, visibility.times, visibility.global_sequence, sequence);
    const auto shows = [](float value) { return value > least_attached_visibility; };
    return range.count == 0 || std::ranges::any_of(std::span(visibility.keys).subspan(range.first, range.count), shows);
}

std::size_t record_count(const mdx::Model& model) {
    std::size_t count = model.nodes.size() + model.textures.size() + model.materials.size() + 1;
    for (const mdx::Geoset& geoset : model.geosets)
        count += 1 + (geoset.material == none ? 0 : model.materials[geoset.material].layers.size());
    return count;
}

void attach(mdx::Model& host, const mdx::Attachment& point, mdx::Model guest) {
    const auto after = [](int& index, const auto& hosts) {
        if (index != none) index += static_cast<int>(hosts.size());
    };
    loop_first_sequence(guest);
    for_each_track(guest, [&](auto& track) { after(track.global_sequence, host.global_sequences); });

    // This node hides the guest by shrinking it to nothing.
    const vec3 pivot = host.nodes[point.node].pivot;
    const int holder = static_cast<int>(host.nodes.size());
    host.nodes.push_back({.name = point.path,
                          .kind = mdx::NodeKind::helper,
                          .parent = point.node,
                          .pivot = pivot,
                          .scale = switch_of<vec3>(point.visibility)});
    for (mdx::Node& node : guest.nodes) {
        after(node.parent, host.nodes);
        if (node.parent == none) node.parent = holder;
        node.pivot += pivot;
    }
    for (mdx::Geoset& geoset : guest.geosets) {
        for (vec3& position : geoset.positions) position += pivot;
        for (std::vector<int>& group : geoset.groups) {
            for (int& node : group) after(node, host.nodes);
            if (group.empty()) group = {holder};
        }
        for (mdx::SkinWeights& skin : geoset.skin) {
            for (u16& node : skin.nodes) node = static_cast<u16>(node + host.nodes.size());
        }
        after(geoset.material, host.materials);
        after(geoset.animation, host.geoset_animations);
    }
    for (mdx::Material& material : guest.materials) {
        for (mdx::Layer& layer : material.layers) {
            after(layer.texture_animation, host.texture_animations);
            for (mdx::Track<i32>& texture : layer.textures) {
                after(texture.value, host.textures);
                for (i32& key : texture.keys) after(key, host.textures);
            }
        }
    }
    const auto carry = [&](auto& records) {
        for (auto& record : records) {
            after(record.node, host.nodes);
            if (!record.visibility.animated()) record.visibility = switch_of<float>(point.visibility);
        }
    };
    carry(guest.particle_emitters);
    carry(guest.ribbons);
    carry(guest.lights);
    for (mdx::ParticleEmitter& emitter : guest.particle_emitters) after(emitter.texture, host.textures);
    for (mdx::Ribbon& ribbon : guest.ribbons) after(ribbon.material, host.materials);

    const auto join = [&](auto... lists) { (std::ranges::move(guest.*lists, std::back_inserter(host.*lists)), ...); };
    using mdx::Model;
    join(&Model::global_sequences, &Model::textures, &Model::materials, &Model::texture_animations, &Model::geosets,
         &Model::geoset_animations, &Model::nodes, &Model::particle_emitters, &Model::ribbons, &Model::lights);
}

} // namespace

int death_of(const mdx::Model& model) {
    const auto found = std::ranges::find_if(
        model.sequences, [](const mdx::Sequence& sequence) { return lower(trim(sequence.name)).starts_with("death"); });
    return found == model.sequences.end() ? none : static_cast<int>(found - model.sequences.begin());
}

void hold_at_end(mdx::Model& model, int sequence) {
    model.particle_emitters.clear();
    model.ribbons.clear();
    const int still = static_cast<int>(model.global_sequences.size());
    model.global_sequences.push_back(0);
    for_each_track(model, [&](auto& track) {
        if (track.global_sequence != none) return;
        // Sampling at the very end would begin to curve back to the first key.
        KeyRange range = key_range(model, track.times, none, sequence);
        if (range.count > 0) range = {.first = range.first + range.count - 1, .count = 1};
        keep_keys(track, range);
        if (!track.animated()) return;
        track.times = {0};
        track.global_sequence = still;
    });
}

void attach_models(mdx::Model& model, int sequence,
                   const std::function<std::optional<mdx::Model>(const std::string& path)>& load) {
    std::size_t tried = 0;
    for (const mdx::Attachment& point : model.attachments) {
        if (trim(point.path).empty() || !shows_in(model, point.visibility, sequence)) continue;
        if (++tried > most_attached_models) break;
        std::optional<mdx::Model> guest = load(point.path);
        if (guest && record_count(model) + record_count(*guest) <= mdx::max_records)
            attach(model, point, std::move(*guest));
    }
    if (tried > 0) mdx::mend(model);
}

} // namespace farsight
