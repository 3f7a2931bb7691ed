#include "art/simplifier.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>
#include <queue>
#include <utility>

namespace farsight {
namespace {

using glm::dvec2;
using glm::dvec3;
using glm::dvec4;

// What each kind of error counts for, beside a squared distance from the surface.
constexpr double slide_weight = 0.5;
constexpr double normal_weight = 0.02;
constexpr double skin_weight = 0.05;
constexpr double border_weight = 2;
constexpr double seam_weight = 0.3;
// How firmly a point is held to its place while it settles on the planes that it stands for.
constexpr double stiffness = 0.05;

constexpr u32 no_index = ~0U;
constexpr float never = std::numeric_limits<float>::max();

// A weighted sum of squares of linear functions of a point.
struct Quadric {
    dvec3 squares{0};  // xx, yy, zz
    dvec3 products{0}; // xy, yz, zx
    dvec3 linear{0};
    double constant = 0;

    void add(dvec3 gradient, double offset, double weight) {
        squares += gradient * gradient * weight;
        products += gradient * dvec3(gradient.y, gradient.z, gradient.x) * weight;
        linear += gradient * (offset * weight);
        constant += offset * offset * weight;
    }
    void operator+=(const Quadric& other) {
        squares += other.squares;
        products += other.products;
        linear += other.linear;
        constant += other.constant;
    }
    double at(dvec3 p) const {
        return glm::dot(p, squares * p + 2.0 * (products * dvec3(p.y, p.z, p.x) + linear)) + constant;
    }
    // The least point of this plus `pull` times the squared distance from `anchor`.
    dvec3 least(dvec3 anchor, double pull) const {
        const glm::dmat3 matrix(squares.x + pull, products.x, products.z, products.x, squares.y + pull, products.y,
                                products.z, products.y, squares.z + pull);
        return glm::inverse(matrix) * (anchor * pull - linear);
    }
};

// The squared distance over the surface between a UV's true place and a point that is given that UV.
struct SlideQuadric {
    Quadric predicted;
    std::array<dvec4, 2> planes{dvec4(0), dvec4(0)};
    double weight = 0;

    void operator+=(const SlideQuadric& other) {
        predicted += other.predicted;
        planes[0] += other.planes[0];
        planes[1] += other.planes[1];
        weight += other.weight;
    }
    double at(dvec3 p, dvec2 uv) const {
        const dvec2 sums(glm::dot(planes[0], dvec4(p, 1)), glm::dot(planes[1], dvec4(p, 1)));
        return predicted.at(p) + glm::dot(uv, uv * weight - 2.0 * sums);
    }
};

// A place on the surface. Along seams it has several wedges.
struct SurfacePoint {
    dvec3 position{0};
    Quadric planes;
    double area = 0;
    u32 vertex = 0; // has its position and skin
    u32 first_corner = no_index;
    u32 version = 0;
};

// A UV and a normal, shared by some of the triangles around a point.
struct Wedge {
    SlideQuadric slide;
    dvec3 normal_sum{0}; // by area
    double area = 0;
    vec3 normal{0};
    u32 vertex = 0;
    u32 point = 0;
};

// 0 if two vertices follow the same joints alike, and 1 if they share none.
double skin_gap(const ModelVertex& a, const ModelVertex& b) {
    u32 shared = 0;
    for (int i = 0; i < 4 && a.weights >> (8 * i) != 0; ++i) {
        for (int k = 0; k < 4 && b.weights >> (8 * k) != 0; ++k) {
            if (a.joints[i] == b.joints[k]) shared += std::min(a.weights >> (8 * i) & 255, b.weights >> (8 * k) & 255);
        }
    }
    return std::max(1 - shared / 255.0, 0.0);
}

u32 corner_after(u32 corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

} // namespace

class Simplifier::Collapser {
public:
    Collapser(std::span<const ModelVertex> vertices, std::span<const u32> indices) : vertices_(vertices) {
        weld(indices);
        Box box;
        for (const ModelVertex& vertex : vertices) box.add(vertex.position);
        for (u32 corner = 0; corner < corners_.size(); corner += 3) add_triangle(corner, 8 * box.radius());
        add_edges();
    }

    float open_share() const { return open_share_; }

    std::size_t reduce(float tolerance) {
        const float limit = tolerance * tolerance;
        // A point that was hemmed in may have come free.
        for (const u32 point : std::exchange(waiting_, {})) {
            if (points_[point].first_corner != no_index) queue_.push({0, point, ++points_[point].version});
        }
        while (!queue_.empty() && queue_.top().cost <= limit) {
            const Entry entry = queue_.top();
            queue_.pop();
            if (entry.version != points_[entry.point].version) continue;
            const auto [cost, target] = cheapest(entry.point);
            if (target == no_index) {
                waiting_.push_back(entry.point);
            } else if (cost > entry.cost) {
                queue_.push({cost, entry.point, entry.version});
            } else {
                collapse(entry.point, target);
                queue_.push({entry.cost, target, ++points_[target].version});
            }
        }
        return triangle_count_;
    }

    Triangles result() const {
        Triangles result;
        result.indices.reserve(3 * triangle_count_);
        result.vertices.reserve(std::min(wedges_.size(), 3 * triangle_count_));
        std::vector<u32> written(wedges_.size(), no_index);
        for (const u32 wedge : corners_) {
            if (wedge == no_index) continue;
            if (written[wedge] == no_index) {
                written[wedge] = static_cast<u32>(result.vertices.size());
                result.vertices.push_back(vertex_of(wedges_[wedge]));
            }
            result.indices.push_back(written[wedge]);
        }
        return result;
    }

private:
    struct Entry {
        float cost; // what it was when last looked at
        u32 point;
        u32 version;

        bool operator<(const Entry& other) const { return std::tie(other.cost, other.point) < std::tie(cost, point); }
    };
    // A triangle at the point being looked at: that point's wedge, then the other two.
    struct Fan {
        u32 corner;
        u32 own;
        std::array<u32, 2> wedges;
        std::array<u32, 2> points;
    };

    void weld(std::span<const u32> indices) {
        std::vector<ModelVertex> places(vertices_.begin(), vertices_.end());
        for (ModelVertex& place : places)
            place = {.position = place.position + 0.0f, .weights = place.weights, .joints = place.joints};
        const auto alike = [&](std::span<const ModelVertex> vertices, std::vector<u32>& numbers) {
            numbers.resize(vertices.size());
            return meshopt_generateVertexRemap(numbers.data(), indices.data(), indices.size(), vertices.data(),
                                               vertices.size(), sizeof(ModelVertex));
        };
        std::vector<u32> point_of, wedge_of;
        points_.resize(alike(places, point_of));
        wedges_.resize(alike(vertices_, wedge_of));
        for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
            const u32 a = point_of[indices[i]], b = point_of[indices[i + 1]], c = point_of[indices[i + 2]];
            if (a == b || b == c || c == a) continue;
            ++triangle_count_;
            for (const u32 vertex : indices.subspan(i, 3)) {
                SurfacePoint& point = points_[point_of[vertex]];
                point.position = vertices_[vertex].position;
                point.vertex = vertex;
                Wedge& wedge = wedges_[wedge_of[vertex]];
                wedge.normal = normal_of(vertices_[vertex]);
                wedge.vertex = vertex;
                wedge.point = point_of[vertex];
                next_corner_.push_back(std::exchange(point.first_corner, static_cast<u32>(corners_.size())));
                corners_.push_back(wedge_of[vertex]);
            }
        }
        waiting_.resize(points_.size());
        std::iota(waiting_.begin(), waiting_.end(), 0);
    }

    dvec3 place_of(u32 corner) const { return points_[wedges_[corners_[corner]].point].position; }
    dvec2 uv_of(u32 wedge) const { return vertices_[wedges_[wedge].vertex].uv; }

    // `widest` caps the distance that one unit of UV is taken to span, since a palette's UVs span nothing.
    void add_triangle(u32 first, double widest) {
        const dvec3 origin = place_of(first), a = place_of(first + 1) - origin, b = place_of(first + 2) - origin;
        const dvec3 across = glm::cross(a, b);
        const double area = glm::length(across);
        if (!(area > 0)) return;
        const dvec3 normal = across / area;
        Quadric plane;
        plane.add(normal, -glm::dot(normal, origin), area);

        const dvec2 uv = uv_of(corners_[first]), along_a = uv_of(corners_[first + 1]) - uv,
                    along_b = uv_of(corners_[first + 2]) - uv;
        const double uv_area = std::abs(along_a.x * along_b.y - along_a.y * along_b.x);
        std::array<dvec3, 2> gradients;
        for (int axis = 0; axis < 2; ++axis)
            gradients[axis] = glm::cross(b * along_a[axis] - a * along_b[axis], normal) / area;
        const double steepness = (glm::dot(gradients[0], gradients[0]) + glm::dot(gradients[1], gradients[1])) / 2;
        SlideQuadric slide{.weight = area / std::max({uv_area / area, steepness, 1 / (widest * widest)})};
        for (int axis = 0; axis < 2; ++axis) {
            const double offset = uv[axis] - glm::dot(gradients[axis], origin);
            slide.predicted.add(gradients[axis], offset, slide.weight);
            slide.planes[axis] = dvec4(gradients[axis], offset) * slide.weight;
        }
        for (u32 corner = first; corner < first + 3; ++corner) {
            Wedge& wedge = wedges_[corners_[corner]];
            wedge.slide += slide;
            wedge.normal_sum += dvec3(wedge.normal) * area;
            wedge.area += area;
            points_[wedge.point].planes += plane;
            points_[wedge.point].area += area;
        }
    }

    dvec3 facing(u32 point, const Fan& fan) const {
        const dvec3 from = points_[point].position;
        const dvec3 across = glm::cross(points_[fan.points[0]].position - from, points_[fan.points[1]].position - from);
        return across / std::max(glm::length(across), 1e-30);
    }

    // Borders and seams are held in line by planes that stand upright on them.
    void add_edges() {
        std::size_t open = 0;
        for (u32 point = 0; point < points_.size(); ++point) {
            gather(point);
            for (const Fan& own : fan_) {
                // Two sheets that lie back to back share their edges, which does not make them neighbours.
                const auto twin = std::ranges::find_if(fan_, [&](const Fan& other) {
                    return other.points[1] == own.points[0] &&
                           glm::dot(facing(point, own), facing(point, other)) >= -0.9;
                });
                const bool border = twin == fan_.end();
                open += border ? 1 : 0;
                if (!border && uv_of(twin->own) == uv_of(own.own) && uv_of(twin->wedges[1]) == uv_of(own.wedges[0]))
                    continue;
                const dvec3 from = points_[point].position, edge = points_[own.points[0]].position - from;
                const dvec3 outward = glm::cross(edge, facing(point, own));
                if (!(glm::length(outward) > 0)) continue;
                const dvec3 normal = glm::normalize(outward);
                for (const u32 end : {point, own.points[0]}) {
                    points_[end].planes.add(normal, -glm::dot(normal, from),
                                            glm::dot(edge, edge) * (border ? border_weight : seam_weight));
                }
            }
        }
        open_share_ =
            2 * static_cast<float>(open) / static_cast<float>(std::max<std::size_t>(corners_.size() + open, 1));
    }

    // Fills `fan_`, and drops dead triangles from the point's list. A hub is left without a fan, and so stays: the
    // work on a fan grows with the square of its size.
    void gather(u32 point) {
        constexpr std::size_t largest_fan = 48;
        fan_.clear();
        for (u32* link = &points_[point].first_corner; *link != no_index;) {
            const u32 corner = *link;
            if (corners_[corner] == no_index) {
                *link = next_corner_[corner];
                continue;
            }
            if (fan_.size() == largest_fan) return fan_.clear();
            const u32 a = corners_[corner_after(corner)], b = corners_[corner_after(corner_after(corner))];
            fan_.push_back({corner, corners_[corner], {a, b}, {wedges_[a].point, wedges_[b].point}});
            link = &next_corner_[corner];
        }
    }

    // The target's wedge that shares a triangle with this one. If there is none, the wedge moves as it is.
    u32 successor(u32 wedge, u32 target) const {
        for (const Fan& fan : fan_) {
            if (fan.own != wedge) continue;
            if (fan.points[0] == target) return fan.wedges[0];
            if (fan.points[1] == target) return fan.wedges[1];
        }
        return wedge;
    }

    double cost_of(const SurfacePoint& from, u32 target) const {
        const SurfacePoint& to = points_[target];
        double slide = 0, turn = 0;
        for (const u32 index : own_wedges_) {
            const Wedge& wedge = wedges_[index];
            const u32 next = successor(index, target);
            slide += wedge.slide.at(to.position, uv_of(next));
            turn += wedge.area - glm::dot(wedge.normal_sum, dvec3(wedges_[next].normal));
        }
        const dvec3 edge = to.position - from.position;
        return (from.planes.at(to.position) + slide_weight * slide) / std::max(from.area, 1e-30) +
               normal_weight * std::max(turn, 0.0) +
               skin_weight * skin_gap(vertices_[from.vertex], vertices_[to.vertex]) * glm::dot(edge, edge);
    }

    bool folds(dvec3 from, u32 target) const {
        const dvec3 to = points_[target].position;
        return std::ranges::any_of(fan_, [&](const Fan& fan) {
            if (fan.points[0] == target || fan.points[1] == target) return false;
            const dvec3 a = points_[fan.points[0]].position, b = points_[fan.points[1]].position;
            return glm::dot(glm::cross(a - from, b - from), glm::cross(a - to, b - to)) < 0;
        });
    }

    std::pair<float, u32> cheapest(u32 point) {
        gather(point);
        own_wedges_.clear();
        targets_.clear();
        const auto note = [](std::vector<u32>& list, u32 value) {
            if (std::ranges::find(list, value) == list.end()) list.push_back(value);
        };
        for (const Fan& fan : fan_) {
            note(own_wedges_, fan.own);
            note(targets_, fan.points[0]);
            note(targets_, fan.points[1]);
        }
        std::pair best(never, no_index);
        for (const u32 target : targets_) {
            const auto cost = static_cast<float>(cost_of(points_[point], target));
            if (cost < best.first && !folds(points_[point].position, target)) best = {cost, target};
        }
        return best;
    }

    // Right after cheapest(point).
    void collapse(u32 point, u32 target) {
        SurfacePoint& from = points_[point];
        SurfacePoint& to = points_[target];
        for (const u32 index : own_wedges_) {
            Wedge& wedge = wedges_[index];
            Wedge& next = wedges_[successor(index, target)];
            wedge.point = target;
            if (&next == &wedge) continue;
            next.slide += wedge.slide;
            next.normal_sum += wedge.normal_sum;
            next.area += wedge.area;
        }
        for (const Fan& fan : fan_) {
            if (fan.points[0] == target || fan.points[1] == target) {
                std::fill_n(&corners_[fan.corner - fan.corner % 3], 3, no_index);
                --triangle_count_;
            } else {
                corners_[fan.corner] = successor(fan.own, target);
                next_corner_[fan.corner] = std::exchange(to.first_corner, fan.corner);
            }
        }
        to.planes += from.planes;
        to.area += from.area;
        from.first_corner = no_index;
    }

    // A chord lies inside a curved surface, so each point moves to where the planes it stands for meet, which is
    // outside it. Otherwise distant figures would grow thin.
    ModelVertex vertex_of(const Wedge& wedge) const {
        const SurfacePoint& point = points_[wedge.point];
        ModelVertex vertex = vertices_[point.vertex];
        if (point.area > 0) vertex.position = point.planes.least(point.position, stiffness * point.area);
        const ModelVertex& own = vertices_[wedge.vertex];
        vertex.uv = own.uv;
        vertex.normal = own.normal;
        vertex.tangent = own.tangent;
        if (glm::length(wedge.normal_sum) > 0.1 * wedge.area)
            vertex.normal = packed_normal(glm::normalize(wedge.normal_sum));
        return vertex;
    }

    std::span<const ModelVertex> vertices_;
    std::vector<SurfacePoint> points_;
    std::vector<Wedge> wedges_;
    std::vector<u32> corners_;     // wedges, three to a triangle; no_index once it is gone
    std::vector<u32> next_corner_; // at the same point
    std::size_t triangle_count_ = 0;
    float open_share_ = 0;
    std::priority_queue<Entry> queue_;
    std::vector<u32> waiting_;

    std::vector<Fan> fan_;
    std::vector<u32> own_wedges_, targets_;
};

Simplifier::Simplifier(std::span<const ModelVertex> vertices, std::span<const u32> indices)
    : collapser_(std::make_unique<Collapser>(vertices, indices)) {}

Simplifier::~Simplifier() = default;

float Simplifier::open_share() const {
    return collapser_->open_share();
}

std::size_t Simplifier::reduce(float tolerance) {
    return collapser_->reduce(tolerance);
}

Triangles Simplifier::result() const {
    return collapser_->result();
}

} // namespace farsight
