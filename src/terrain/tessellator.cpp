#include "terrain/tessellator.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>

#include "core/parallel.h"
#include "world/landscape.h"

namespace farsight {
namespace {

using Node = ErrorTree::Node;

// Splits from half a patch down to half a cell.
constexpr int patch_depth = 2 * std::countr_zero(unsigned{patch_side});
constexpr std::size_t most_triangles_per_patch = std::size_t{4} << patch_depth;
// Below this depth, a triangle that straddles the frustum costs less to draw than to test.
constexpr int least_culled_depth = 4;
constexpr std::size_t run_count = 32;
constexpr std::size_t least_triangles_to_prefetch = 32;

// A vertex starts to morph in at this many times the distance by which it must have arrived.
constexpr float morph_start = 1.25f;
// Vertices on their way in have removed part of their error. Summed over all levels, at most this share of the
// bound is used: ln(morph_start) / (morph_start - 1), rounded up.
constexpr float morph_allowance = 0.9f;
// Stands for no error allowed.
constexpr float longest_reach = 1e12f;
// In pixels, the errors tried when the one asked for takes too many triangles.
constexpr float finest_fallback_error = 0.25f;
constexpr float coarsest_error = 1e9f;

// The tests that a triangle has yet to pass: a bit for each plane of the frustum, and these.
constexpr unsigned plane_tests = 0x3F;
constexpr unsigned range_test = 0x40;
constexpr unsigned edge_test = 0x80;

u32 packed(ivec2 half_cells) {
    return static_cast<u32>(half_cells.x) | static_cast<u32>(half_cells.y) << 16;
}

// Both sums are even, so the halves do not disturb each other.
u32 midway(GroundVertex a, GroundVertex b) {
    return static_cast<u32>((u64{a.xy} + b.xy) >> 1);
}

// The view in the mesh's coordinates, and the walk over one patch.
class Walk {
public:
    Walk(const ErrorTree& tree, const GroundView& view, const GroundMesh& mesh)
        : tree_(&tree),
          stride_(tree.stride()),
          first_patch_(mesh.first_sample / patch_side),
          edge_(tree.grid().cells() * 2),
          half_cell_(mesh.half_cell),
          eye_(view.eye - vec3(mesh.origin, 0)),
          range_(view.distance),
          reach_(view.pixel_error > 0 ? std::min(morph_allowance * view.focal / view.pixel_error, longest_reach)
                                      : longest_reach),
          planes_(view.frustum.planes) {
        all_tests_ = (range_ > 0 ? range_test : 0) | (tree.grid().wrap ? 0 : edge_test);
        for (std::size_t i = 0; i < planes_.size(); ++i) {
            planes_[i].w += glm::dot(vec2(planes_[i]), mesh.origin);
            // A plane at infinity has no normal. No sphere would ever count as inside it.
            if (vec3(planes_[i]) != vec3(0)) all_tests_ |= 1U << i;
        }
    }

    // The tests left for a patch, counted from the mesh's origin; nothing if it is out of sight.
    std::optional<unsigned> tests_for(ivec2 patch) {
        enter(patch);
        const auto [south_west, south_east, north_west, north_east] = corners(patch);
        const auto first = tests_left(south_east, north_east, south_west, all_tests_);
        const auto second = tests_left(north_west, south_west, north_east, all_tests_);
        if (!first && !second) return std::nullopt;
        return first.value_or(all_tests_) | second.value_or(all_tests_);
    }

    // The walk jumps between rows, which no hardware prefetcher follows. Only the lowest levels reach the odd rows.
    void prefetch(ivec2 patch) {
        constexpr int nodes_per_cache_line = 64 / sizeof(Node);
        enter(patch);
        const Node* first = nodes_ + index_of(packed(patch * (2 * patch_side)));
        for (int y = 0; y <= patch_side; y += 2) {
            for (int x = 0; x <= patch_side; x += nodes_per_cache_line) __builtin_prefetch(first + y * stride_ + x);
        }
    }

    GroundTriangle* emit(GroundTriangle* out, ivec2 patch, unsigned tests) {
        enter(patch);
        const auto [south_west, south_east, north_west, north_east] = corners(patch);
        out = cull(out, south_east, north_east, south_west, patch_depth, tests);
        return cull(out, north_west, south_west, north_east, patch_depth, tests);
    }

private:
    void enter(ivec2 patch) {
        const ivec2 count = tree_->patches();
        const ivec2 stored = ((first_patch_ + patch) % count + count) % count;
        const ivec2 shift = (stored - patch) * patch_side;
        first_index_ = shift.y * stride_ + shift.x;
        nodes_ = &tree_->node(0, 0);
    }

    std::ptrdiff_t index_of(u32 xy) const { return first_index_ + (xy >> 17) * stride_ + ((xy & 0xFFFF) >> 1); }

    std::array<GroundVertex, 4> corners(ivec2 patch) const {
        std::array<GroundVertex, 4> vertices{};
        for (int i = 0; i < 4; ++i) {
            const u32 xy = packed((patch + ivec2(i & 1, i >> 1)) * (2 * patch_side));
            vertices[i] = {xy, nodes_[index_of(xy)].z};
        }
        return vertices;
    }

    vec3 point(GroundVertex vertex) const { return {vec2(vertex.half_cells()) * half_cell_, vertex.z}; }

    // Decides whether the hypotenuse from `left` to `right` splits at `middle`, and morphs `middle` if it does. It
    // reads nothing of the triangle's own, so both halves of a diamond get the same answer.
    [[gnu::always_inline]] bool splits(GroundVertex left, GroundVertex right, GroundVertex& middle, float error,
                                       float radius) const {
        const float dx = static_cast<float>(static_cast<int>(middle.xy & 0xFFFF)) * half_cell_ - eye_.x;
        const float dy = static_cast<float>(static_cast<int>(middle.xy >> 16)) * half_cell_ - eye_.y;
        const float dz = middle.z - eye_.z;
        const float squared = dx * dx + dy * dy + dz * dz;
        const float needed = error * reach_;
        const float start = needed * morph_start + radius;
        if (squared >= start * start || error == 0) return false;
        const float early = std::sqrt(squared) - radius - needed;
        const float flatness = (early + std::abs(early)) / (needed * (2 * (morph_start - 1)));
        middle.z += flatness * ((left.z + right.z) * 0.5f - middle.z);
        return true;
    }

    // Half a cell.
    template <bool Map>
    [[gnu::always_inline]] GroundTriangle* leaf(GroundTriangle* out, GroundVertex apex, GroundVertex left,
                                                GroundVertex right) const {
        if constexpr (Map) {
            GroundVertex middle{midway(left, right), 0};
            const std::ptrdiff_t cell = index_of(middle.xy);
            if (tree_->holes() != nullptr && tree_->holes()[cell] != 0) return out;
            if (((middle.xy ^ middle.xy >> 16) & 2) == 0) {
                const Node* south = nodes_ + cell;
                const Node* north = south + stride_;
                middle.z = (south[1].z + north[0].z) / 2;
                if (splits(left, right, middle, std::abs(middle.z - (south[0].z + north[1].z) / 2), 0)) {
                    *out++ = {middle, apex, left};
                    *out++ = {middle, right, apex};
                    return out;
                }
            }
        }
        *out = {apex, left, right};
        return out + 1;
    }

    // A copy for each depth: the lowest levels fold into straight code, and each has branches of its own to predict.
    template <bool Map, int Depth>
    GroundTriangle* descend(GroundTriangle* out, GroundVertex apex, GroundVertex left, GroundVertex right) const {
        if constexpr (Depth == 0) {
            return leaf<Map>(out, apex, left, right);
        } else {
            const u32 xy = midway(left, right);
            const Node& node = nodes_[index_of(xy)];
            GroundVertex middle{xy, node.z};
            if (!splits(left, right, middle, node.error(), node.radius())) {
                *out = {apex, left, right};
                return out + 1;
            }
            out = descend<Map, Depth - 1>(out, middle, apex, left);
            return descend<Map, Depth - 1>(out, middle, right, apex);
        }
    }

    template <bool Map, int... Depth>
    static constexpr auto by_depth(std::integer_sequence<int, Depth...> /*depths*/) {
        return std::array{&Walk::descend<Map, Depth>...};
    }

    // Whatever is drawn of a triangle lies within the hull of its corners and its midpoint's sphere.
    std::optional<unsigned> tests_left(GroundVertex apex, GroundVertex left, GroundVertex right, unsigned tests) const {
        if ((tests & edge_test) != 0) {
            const ivec2 low = glm::min(apex.half_cells(), glm::min(left.half_cells(), right.half_cells()));
            const ivec2 high = glm::max(apex.half_cells(), glm::max(left.half_cells(), right.half_cells()));
            if (low.x >= edge_.x || low.y >= edge_.y) return std::nullopt;
            if (high.x <= edge_.x && high.y <= edge_.y) tests &= ~edge_test;
        }
        if ((tests & ~edge_test) == 0) return tests;

        const u32 xy = midway(left, right);
        const Node& node = nodes_[index_of(xy)];
        const vec3 centre = point({xy, node.z});
        const std::array<vec3, 3> points{point(apex), point(left), point(right)};
        if ((tests & range_test) != 0) {
            const float apart = glm::distance(vec2(centre), vec2(eye_));
            const float half_side = glm::distance(vec2(centre), vec2(points[0]));
            if (apart - half_side > range_) return std::nullopt;
            if (apart + half_side < range_) tests &= ~range_test;
        }
        for (unsigned planes = tests & plane_tests; planes != 0; planes &= planes - 1) {
            const int index = std::countr_zero(planes);
            const auto inside = [&](vec3 at) { return glm::dot(vec3(planes_[index]), at) + planes_[index].w; };
            const auto [least, most] = std::minmax({inside(points[0]), inside(points[1]), inside(points[2])});
            if (std::max(most, inside(centre) + node.radius()) < 0) return std::nullopt;
            if (std::min(least, inside(centre) - node.radius()) >= 0) tests &= ~(1U << index);
        }
        return tests;
    }

    // The same walk as descend(), for as long as the triangle may be partly out of sight.
    GroundTriangle* cull(GroundTriangle* out, GroundVertex apex, GroundVertex left, GroundVertex right, int depth,
                         unsigned tests) const {
        static constexpr auto map_walks = by_depth<true>(std::make_integer_sequence<int, patch_depth + 1>());
        static constexpr auto heightmap_walks = by_depth<false>(std::make_integer_sequence<int, patch_depth + 1>());

        const auto remaining = tests_left(apex, left, right, depth < least_culled_depth ? tests & edge_test : tests);
        if (!remaining) return out;
        if (*remaining == 0) {
            const auto& walks = tree_->grid().split == CellSplit::alternating ? heightmap_walks : map_walks;
            return (this->*walks[depth])(out, apex, left, right);
        }
        const u32 xy = midway(left, right);
        const Node& node = nodes_[index_of(xy)];
        GroundVertex middle{xy, node.z};
        if (!splits(left, right, middle, node.error(), node.radius())) {
            *out = {apex, left, right};
            return out + 1;
        }
        out = cull(out, middle, apex, left, depth - 1, *remaining);
        return cull(out, middle, right, apex, depth - 1, *remaining);
    }

    const ErrorTree* tree_;
    const Node* nodes_ = nullptr;
    std::ptrdiff_t stride_;
    std::ptrdiff_t first_index_ = 0; // of the mesh's origin, were it in the period of the current patch
    ivec2 first_patch_;
    ivec2 edge_;
    float half_cell_;
    vec3 eye_;
    float range_;
    float reach_; // an error of 1 shows too much within this distance
    std::array<vec4, 6> planes_;
    unsigned all_tests_ = 0;
};

Rect patches_in_range(const ErrorTree& tree, const GroundView& view) {
    const Heightfield& grid = tree.grid();
    if (!grid.wrap || tree.empty()) return {{0, 0}, tree.patches()};
    const vec2 eye = (vec2(view.eye) - grid.origin) / grid.spacing;
    if (!(glm::length(eye) < 1e9f)) return {};
    const float cells = view.distance / grid.spacing;
    return {ivec2(glm::floor((eye - cells) / float{patch_side})),
            ivec2(glm::floor((eye + cells) / float{patch_side})) + 1};
}

// False if it stopped at the view's limit of triangles.
bool fill(GroundMesh& mesh, const ErrorTree& tree, const GroundView& view, ivec2 patches) {
    struct Visible {
        float distance;
        ivec2 patch;
        unsigned tests;
    };
    std::vector<Visible> visible;
    Walk walk(tree, view, mesh);
    const vec2 eye = (vec2(view.eye) - mesh.origin) / (tree.grid().spacing * patch_side);
    for (int y = 0; y < patches.y; ++y) {
        for (int x = 0; x < patches.x; ++x) {
            if (const auto tests = walk.tests_for({x, y}))
                visible.push_back({glm::distance(vec2(x, y) + 0.5f, eye), {x, y}, *tests});
        }
    }
    std::ranges::sort(visible, {}, &Visible::distance);

    mesh.runs.resize(run_count);
    for (GroundMesh::Run& run : mesh.runs) run.clear();
    // Near patches hold the most triangles, so the early runs take fewer of them.
    const std::size_t runs = std::min(run_count, visible.size());
    const auto first_of = [&](std::size_t run) { return run + (visible.size() - runs) * run * run / (runs * runs); };
    std::atomic<std::size_t> total = 0;
    parallel_for(runs, [&](std::size_t run) {
        Walk own = walk;
        GroundMesh::Run& out = mesh.runs[run];
        // Patches come in order of distance, so one's triangle count foretells the next's.
        std::size_t last_count = least_triangles_to_prefetch;
        for (std::size_t i = first_of(run); i < first_of(run + 1) && total <= view.most_triangles; ++i) {
            if (last_count >= least_triangles_to_prefetch) own.prefetch(visible[i].patch);
            GroundTriangle* const first = out.room_for(most_triangles_per_patch);
            const GroundTriangle* const end = own.emit(first, visible[i].patch, visible[i].tests);
            out.finish(end);
            last_count = end - first;
            total += last_count;
        }
    });
    return total <= view.most_triangles;
}

} // namespace

GroundTriangle* GroundMesh::Run::room_for(std::size_t count) {
    if (size_ + count > capacity_) {
        capacity_ = 2 * size_ + count;
        auto larger = std::make_unique_for_overwrite<GroundTriangle[]>(capacity_);
        std::copy_n(memory_.get(), size_, larger.get());
        memory_ = std::move(larger);
    }
    return memory_.get() + size_;
}

std::size_t GroundMesh::size() const {
    std::size_t count = 0;
    for (const Run& run : runs) count += run.triangles().size();
    return count;
}

void tessellate(const ErrorTree& tree, const GroundView& view, GroundMesh& mesh) {
    const Heightfield& grid = tree.grid();
    GroundView limited = view;
    if (const float most = wrapped_reach * grid.spacing; grid.wrap)
        limited.distance = view.distance > 0 ? std::min(view.distance, most) : most;
    const Rect patches = patches_in_range(tree, limited);
    mesh.first_sample = patches.min * patch_side;
    mesh.origin = grid.position_of(mesh.first_sample);
    mesh.half_cell = grid.spacing / 2;

    while (!fill(mesh, tree, limited, patches.size()) && limited.pixel_error < coarsest_error)
        limited.pixel_error = std::max(2 * limited.pixel_error, finest_fallback_error);
    mesh.pixel_error = limited.pixel_error;
}

} // namespace farsight
