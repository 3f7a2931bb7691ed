#include "scene/effects.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"
#include "core/text.h"

namespace farsight {
namespace {

namespace flag = mdx::node_flag;

constexpr float longest_life = 600; // seconds
// Births considered for one model, whether or not they give a quad.
constexpr std::size_t max_births = 4 * max_quads_per_model;

struct Span {
    float least = 0;
    float most = 0;

    float magnitude() const { return std::max(-least, most); }
};

// Of the keys that play; a curve may overshoot them a little.
Span span_of(const mdx::Model& model, const mdx::Track<float>& track, int sequence) {
    const KeyRange range = key_range(model, track.times, track.global_sequence, sequence);
    if (range.count == 0) return {track.value, track.value};
    const auto [least, most] = std::ranges::minmax(std::span(track.keys).subspan(range.first, range.count));
    return {least, most};
}

float scale_of(const mat4& matrix) {
    return (glm::length(vec3(matrix[0])) + glm::length(vec3(matrix[1])) + glm::length(vec3(matrix[2]))) / 3;
}

u32 packed(vec4 colour) {
    const glm::uvec4 bytes(glm::clamp(colour, 0.0f, 1.0f) * 255.0f + 0.5f);
    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}

vec4 atlas_cell(u64 cell, u32 rows, u32 columns) {
    const vec2 size(1.0f / static_cast<float>(columns), 1.0f / static_cast<float>(rows));
    const vec2 corner = vec2(cell % columns, cell / columns % rows) * size;
    return {corner, corner + size};
}

// A range may run backwards.
u64 cell_at(const mdx::CellRange& range, float progress) {
    const double step = glm::fract(double(progress) * std::max(range.repeats, 1u));
    const auto offset = static_cast<u64>((std::abs(double(range.last) - range.first) + 1) * step);
    return range.last >= range.first ? range.first + offset : range.first - offset;
}

float length_of(const mdx::Model& model, int sequence) {
    const bool playing = static_cast<std::size_t>(sequence) < model.sequences.size();
    return playing ? static_cast<float>(model.sequences[sequence].length()) : 0;
}

// Birth, death and spell sequences start with nothing in the air; the others have been running for ever.
bool starts_empty(const mdx::Model& model, int sequence) {
    if (static_cast<std::size_t>(sequence) >= model.sequences.size()) return false;
    const mdx::Sequence& playing = model.sequences[sequence];
    return !playing.loops && lower(std::string_view(playing.name).substr(0, 5)) != "stand";
}

// A node's matrix at any time, worked out once if it does not move.
class NodePath {
public:
    NodePath(const Skeleton& skeleton, int node, int sequence, const TrackSampler& now, bool follows_history)
        : skeleton_(skeleton),
          node_(node),
          now_(skeleton.pose_of(node, now)),
          moves_(follows_history && skeleton.node_moves(node, sequence)) {}

    mat4 at(const TrackSampler& then) const { return moves_ ? skeleton_.pose_of(node_, then) : now_; }

private:
    const Skeleton& skeleton_;
    int node_;
    mat4 now_;
    bool moves_;
};

class Builder {
public:
    Builder(const mdx::Model& model, const Skeleton& skeleton, const AnimationTime& time,
            std::vector<EffectQuad>& quads, std::vector<EffectBatch>& batches)
        : model_(model),
          skeleton_(skeleton),
          time_(time),
          now_(model, time),
          history_(starts_empty(model, time.sequence) ? std::clamp(time.time / 1000.0, 0.0, double(longest_life))
                                                      : longest_life),
          quads_(quads),
          batches_(batches),
          quad_limit_(quads.size() + max_quads_per_model) {}

    void add_particles(const mdx::ParticleEmitter& emitter, u64 seed) {
        const float peak_rate = span_of(model_, emitter.rate, time_.sequence).most;
        if (spent() || emitter.life <= 0 || peak_rate <= 0 ||
            span_of(model_, emitter.visibility, time_.sequence).most <= 0)
            return;
        const u32 flags = model_.nodes[emitter.node].flags;
        const NodePath path(skeleton_, emitter.node, time_.sequence, now_, !(flags & flag::model_space));
        const int most = emitter.parts == mdx::ParticleParts::both ? max_quads_per_emitter / 2 : max_quads_per_emitter;
        const std::size_t first = quads_.size();
        if (emitter.squirt) {
            add_bursts(emitter, path, most, seed);
        } else {
            add_stream(emitter, path, peak_rate, most, seed);
        }
        finish_batch(first, {.texture = emitter.texture,
                             .replaceable_id = emitter.replaceable_id,
                             .filter = emitter.filter,
                             .flags = (flags & flag::unshaded ? mdx::layer_flag::unshaded : 0u) |
                                      (flags & flag::unfogged ? mdx::layer_flag::unfogged : 0u),
                             .priority_plane = emitter.priority_plane});
    }

    void add_ribbon(const mdx::Ribbon& ribbon) {
        if (spent() || ribbon.material == mdx::none || ribbon.life <= 0 || ribbon.rate == 0) return;
        const mdx::Material& material = model_.materials[ribbon.material];
        if (material.layers.empty() || span_of(model_, ribbon.visibility, time_.sequence).most <= 0) return;
        const mdx::Layer& layer = material.layers.front();
        const u32 colour = packed(vec4(now_(ribbon.colour), now_(ribbon.alpha) * now_(layer.alpha)));
        if (colour >> 24 == 0) return;

        const std::size_t first = quads_.size();
        add_strip(ribbon, colour);
        finish_batch(first, {.texture = now_(layer.textures[mdx::slot::diffuse]),
                             .filter = layer.filter,
                             .flags = layer.flags & ~u32{mdx::layer_flag::sphere_map},
                             .priority_plane = material.priority_plane});
    }

private:
    bool spent() const { return births_ >= max_births || quads_.size() + max_quads_per_emitter > quad_limit_; }

    // Rounding must not move a birth that falls on a key to just before it.
    TrackSampler before(double seconds) const {
        const auto earlier = [&](float ms) { return static_cast<float>(std::round((ms - seconds * 1000) * 16) / 16); };
        return {model_, {time_.sequence, earlier(time_.time), earlier(time_.global)}};
    }

    void finish_batch(std::size_t first, EffectBatch batch) {
        batch.first = static_cast<u32>(first);
        batch.count = static_cast<u32>(quads_.size() - first);
        batch.flags |= mdx::layer_flag::two_sided | mdx::layer_flag::no_depth_write;
        if (batch.count > 0) batches_.push_back(batch);
    }

    // Births are offered at the peak rate, and an even share of them is taken while the rate is lower.
    void add_stream(const mdx::ParticleEmitter& emitter, const NodePath& path, float peak_rate, int most, u64 seed) {
        const double life = std::min(emitter.life, longest_life);
        const double rate = std::min<double>(peak_rate, (most - 1) / life);
        const double slots_passed = time_.time / 1000.0 * rate;
        const double newest = std::floor(slots_passed);
        for (int back = std::min(most - 1, static_cast<int>(life * rate)); back >= 0; --back, ++births_) {
            const double slot = newest - back;
            const double age = (slots_passed - slot) / rate;
            if (age >= life || age > history_) continue;
            const TrackSampler birth = before(age);
            if (!birth.visible(emitter.visibility)) continue;
            if (glm::fract(slot * std::numbers::phi) * peak_rate >= birth(emitter.rate)) continue;
            add_particle(emitter, path.at(birth), birth, static_cast<float>(age),
                         hash_together(seed, std::bit_cast<u64>(slot + 0.0)));
        }
    }

    void add_bursts(const mdx::ParticleEmitter& emitter, const NodePath& path, int most, u64 seed) {
        const mdx::Track<float>& rate = emitter.rate;
        const KeyRange range = key_range(model_, rate.times, rate.global_sequence, time_.sequence);
        const double period = range.end - range.start;
        if (period <= 0) return;
        const double clock = rate.global_sequence == mdx::none ? time_.time : time_.global;
        for (std::size_t key = range.first; key < range.first + range.count && ++births_ < max_births; ++key) {
            if (rate.keys[key] < 1) continue;
            const double offset = double(rate.times[key]) - range.start;
            const double newest = std::floor((clock - offset) / period);
            for (int back = 0; most > 0 && ++births_ < max_births; ++back) {
                const double loop = newest - back;
                const double age = (clock - offset - loop * period) / 1000;
                if (age >= emitter.life || age > history_) break;
                const TrackSampler birth = before(age);
                if (!birth.visible(emitter.visibility)) continue;
                const mat4 matrix = path.at(birth);
                const u64 burst = hash_together(hash_together(seed, key), std::bit_cast<u64>(loop + 0.0));
                const int count = static_cast<int>(std::min(rate.keys[key], static_cast<float>(most)));
                for (int i = 0; i < count; ++i)
                    add_particle(emitter, matrix, birth, static_cast<float>(age), hash_together(burst, i));
                most -= count;
                births_ += count;
            }
        }
    }

    void add_particle(const mdx::ParticleEmitter& emitter, const mat4& matrix, const TrackSampler& birth, float age,
                      u64 seed) {
        const float share = age / emitter.life;
        const int phase = share < emitter.middle || emitter.middle >= 1 ? 0 : 1;
        const float progress = phase == 0 ? share / emitter.middle : (share - emitter.middle) / (1 - emitter.middle);
        const float alpha = glm::mix<float>(emitter.alphas[phase], emitter.alphas[phase + 1], progress) / 255;
        const float scale = scale_of(matrix);
        EffectQuad quad{
            .colour = packed({glm::mix(emitter.colours[phase], emitter.colours[phase + 1], progress), alpha}),
            .half_size = std::abs(glm::mix(emitter.sizes[phase], emitter.sizes[phase + 1], progress)) * scale};
        if (quad.colour >> 24 == 0 || !(quad.half_size > 0)) return;

        const mdx::Node& node = model_.nodes[emitter.node];
        Random random(seed);
        const vec3 offset{birth(emitter.length) * random.between(-0.5f, 0.5f),
                          birth(emitter.width) * random.between(-0.5f, 0.5f), 0};
        const float tilt = glm::radians(birth(emitter.latitude)) * random.between(-1, 1);
        const float azimuth = node.flags & flag::line_emitter ? pi / 2 : random.between(0, pi);
        const vec3 direction{std::sin(tilt) * std::cos(azimuth), std::sin(tilt) * std::sin(azimuth), std::cos(tilt)};
        const float speed = birth(emitter.speed) * (1 + birth(emitter.variation) * random.between(-1, 1));
        const vec3 launch = mat3(matrix) * direction * speed;
        const vec3 fall =
            (node.flags & flag::model_space ? vec3(matrix[2]) : vec3(0, 0, scale)) * -birth(emitter.gravity);
        const vec3 position = vec3(matrix * vec4(node.pivot + offset, 1)) + (launch + fall * (age / 2)) * age;
        const vec3 velocity = launch + fall * age;

        if (emitter.parts != mdx::ParticleParts::tail) {
            EffectQuad& head = quads_.emplace_back(quad);
            head.uv = atlas_cell(cell_at(emitter.head_cells[phase], progress), emitter.rows, emitter.columns);
            head.corners[0] = position;
            if (node.flags & flag::xy_quad) lay_flat(head, velocity);
        }
        if (emitter.parts != mdx::ParticleParts::head) {
            quad.kind = QuadKind::tail;
            quad.uv = atlas_cell(cell_at(emitter.tail_cells[phase], progress), emitter.rows, emitter.columns);
            quad.corners = {position, position - velocity * emitter.tail_length};
            quads_.push_back(quad);
        }
    }

    // The top of the picture points along the velocity.
    static void lay_flat(EffectQuad& head, vec3 velocity) {
        const float heading = std::atan2(velocity.y, velocity.x);
        const vec3 up = vec3(std::cos(heading), std::sin(heading), 0) * head.half_size;
        const vec3 right(up.y, -up.x, 0);
        const vec3 centre = head.corners[0];
        head.kind = QuadKind::fixed;
        head.corners = {centre - right + up, centre - right - up, centre + right + up, centre + right - up};
    }

    // The strip starts at the node itself and ends at exactly its life, so that it glides between edges.
    void add_strip(const mdx::Ribbon& ribbon, u32 colour) {
        const NodePath path(skeleton_, ribbon.node, time_.sequence, now_, true);
        const vec3 pivot = model_.nodes[ribbon.node].pivot;
        const vec4 cell = atlas_cell(static_cast<u32>(now_(ribbon.cell)), ribbon.rows, ribbon.columns);
        const double life = std::min(ribbon.life, longest_life);
        const double oldest = std::min(life, history_);
        const double rate = std::min<double>(ribbon.rate, (max_quads_per_emitter - 2) / life);
        const double phase = glm::fract(time_.time / 1000.0 * rate);

        EffectQuad quad{.uv = cell, .colour = colour, .kind = QuadKind::fixed};
        bool joined = false;
        double age = 0;
        for (int edge = 0;; ++edge, ++births_) {
            const TrackSampler birth = before(age);
            const bool visible = birth.visible(ribbon.visibility);
            if (visible) {
                const mat4 matrix = path.at(birth);
                const vec3 drop(0, 0, ribbon.gravity * age * age);
                quad.corners = {quad.corners[2], quad.corners[3],
                                vec3(matrix * vec4(pivot + vec3(0, birth(ribbon.above), 0), 1)) - drop,
                                vec3(matrix * vec4(pivot - vec3(0, birth(ribbon.below), 0), 1)) - drop};
                quad.uv.x = quad.uv.z;
                quad.uv.z = glm::mix(cell.x, cell.z, static_cast<float>(age / life));
                const bool has_length = quad.corners[0] != quad.corners[2] || quad.corners[1] != quad.corners[3];
                if (joined && has_length) quads_.push_back(quad);
            }
            joined = visible;
            if (age >= oldest) break;
            age = std::min((phase + edge) / rate, oldest);
        }
    }

    const mdx::Model& model_;
    const Skeleton& skeleton_;
    AnimationTime time_;
    TrackSampler now_;
    double history_; // seconds for which emitters have run
    std::vector<EffectQuad>& quads_;
    std::vector<EffectBatch>& batches_;
    std::size_t quad_limit_;
    std::size_t births_ = 0;
};

// What an emitter can reach, about its pivot.
struct Reach {
    Box local;
    float size = 0;
    Span drop; // along -Z
};

Reach reach_of(const mdx::Model& model, const mdx::ParticleEmitter& emitter, int sequence) {
    const auto span = [&](const mdx::Track<float>& track) { return span_of(model, track, sequence); };
    if (emitter.life <= 0 || span(emitter.rate).most <= 0 || span(emitter.visibility).most <= 0) return {};
    const float life = std::min(emitter.life, longest_life);
    const float tail = emitter.parts == mdx::ParticleParts::head ? 0 : std::abs(emitter.tail_length);
    const float variation = span(emitter.variation).magnitude();
    const float latitude = glm::radians(std::min(span(emitter.latitude).magnitude(), 180.0f));
    const Span speed = span(emitter.speed);
    const float fastest = speed.magnitude() * (1 + variation);
    const float furthest = fastest * (life + tail);
    const bool reverses = speed.least < 0 || variation > 1;
    const float behind = reverses ? furthest : fastest * tail + furthest * std::max(0.0f, -std::cos(latitude));
    const vec2 across = vec2(span(emitter.length).magnitude(), span(emitter.width).magnitude()) / 2.0f +
                        furthest * std::sin(std::min(latitude, pi / 2));

    Reach reach{{vec3(-across, -behind), vec3(across, furthest)}};
    for (const float size : emitter.sizes)
        reach.size = std::max(reach.size, std::abs(size) * std::numbers::sqrt2_v<float>);
    const Span gravity = span(emitter.gravity);
    const float tail_drop = gravity.magnitude() * life * tail;
    reach.drop = {std::min(gravity.least, 0.0f) * life * life / 2 - tail_drop,
                  std::max(gravity.most, 0.0f) * life * life / 2 + tail_drop};
    if (model.nodes[emitter.node].flags & flag::model_space) {
        reach.local.min.z -= reach.drop.most;
        reach.local.max.z -= reach.drop.least;
        reach.drop = {};
    }
    return reach;
}

Reach reach_of(const mdx::Model& model, const mdx::Ribbon& ribbon, int sequence) {
    if (ribbon.life <= 0 || span_of(model, ribbon.visibility, sequence).most <= 0) return {};
    const float height = std::max(span_of(model, ribbon.above, sequence).magnitude(),
                                  span_of(model, ribbon.below, sequence).magnitude());
    const float life = std::min(ribbon.life, longest_life);
    const float drop = ribbon.gravity * life * life;
    return {{{0, -height, 0}, {0, height, 0}}, 0, {std::min(drop, 0.0f), std::max(drop, 0.0f)}};
}

} // namespace

void build_effects(const mdx::Model& model, const Skeleton& skeleton, const AnimationTime& time, u64 seed,
                   std::vector<EffectQuad>& quads, std::vector<EffectBatch>& batches) {
    const std::size_t first = batches.size();
    Builder builder(model, skeleton, time, quads, batches);
    for (std::size_t index = 0; index < model.particle_emitters.size(); ++index)
        builder.add_particles(model.particle_emitters[index], hash_together(seed, index));
    for (const mdx::Ribbon& ribbon : model.ribbons) builder.add_ribbon(ribbon);
    std::ranges::sort(std::span(batches).subspan(first), {},
                      [](const EffectBatch& batch) { return std::pair(batch.priority_plane, batch.first); });
}

Box effect_bounds(const mdx::Model& model, const Skeleton& skeleton, int sequence) {
    constexpr int steps = 96;
    const float length = length_of(model, sequence);
    const float longest_global =
        model.global_sequences.empty() ? 0 : static_cast<float>(std::ranges::max(model.global_sequences));

    Box bounds;
    const auto add = [&](const auto& source) {
        const Reach reach = reach_of(model, source, sequence);
        if (reach.local.empty()) return;
        const vec3 pivot = model.nodes[source.node].pivot;
        const int last = skeleton.node_moves(source.node, sequence) ? steps : 0;
        for (int step = 0; step <= last; ++step) {
            // The two clocks are independent, so the global one is swept in a scattered order.
            const float global = glm::fract(static_cast<float>(step) * std::numbers::phi_v<float>) * longest_global;
            const TrackSampler at(model, {sequence, length * static_cast<float>(step) / steps, global});
            const mat4 matrix = skeleton.pose_of(source.node, at);
            const float scale = scale_of(matrix);
            const float drop_scale = std::max(scale, 1.0f);
            const Box box = Box{reach.local.min + pivot, reach.local.max + pivot}.transformed(matrix);
            bounds.add(box.min - reach.size * scale - vec3(0, 0, reach.drop.most * drop_scale));
            bounds.add(box.max + reach.size * scale - vec3(0, 0, reach.drop.least * drop_scale));
        }
    };
    for (const mdx::ParticleEmitter& emitter : model.particle_emitters) add(emitter);
    for (const mdx::Ribbon& ribbon : model.ribbons) add(ribbon);
    if (bounds.empty()) return bounds;
    const float margin = bounds.radius() * 0.1f; // for what happens between steps and keys
    return {bounds.min - margin, bounds.max + margin};
}

Box effect_bulk(const mdx::Model& model, const Skeleton& skeleton, int sequence) {
    constexpr int steps = 8;
    std::vector<EffectQuad> quads;
    std::vector<EffectBatch> batches;
    for (int step = 1; step <= steps; ++step) {
        const float time = length_of(model, sequence) * static_cast<float>(step) / steps;
        build_effects(model, skeleton, {sequence, time, time}, step, quads, batches);
    }
    if (quads.empty()) return {};

    Box bulk;
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<float> edges;
        for (const EffectQuad& quad : quads) {
            const int corners = quad.kind == QuadKind::fixed ? 4 : quad.kind == QuadKind::tail ? 2 : 1;
            for (const vec3& corner : std::span(quad.corners).first(corners))
                edges.insert(edges.end(), {corner[axis] - quad.half_size, corner[axis] + quad.half_size});
        }
        std::ranges::sort(edges);
        const std::size_t strays = edges.size() / 20;
        bulk.min[axis] = edges[strays];
        bulk.max[axis] = edges[edges.size() - 1 - strays];
    }
    return bulk;
}

} // namespace farsight
