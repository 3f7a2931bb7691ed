#include "stand_ins/kit/mesh_builder.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

namespace farsight {

vec3 polar(float degrees, float radius, float height) {
    return {std::cos(glm::radians(degrees)) * radius, std::sin(glm::radians(degrees)) * radius, height};
}

MeshBuilder::Scope::Scope(MeshBuilder& builder)
    : builder_(builder),
      frame_(builder.frame_),
      shades_(builder.shades_),
      warmth_(builder.warmth_),
      joint_(builder.joint_) {}

MeshBuilder::Scope::~Scope() {
    builder_.frame_ = frame_;
    builder_.shades_ = shades_;
    builder_.warmth_ = warmth_;
    builder_.joint_ = joint_;
}

vec3 MeshBuilder::around(float least, float most) {
    const float angle = between(0, 360);
    return polar(angle, glm::mix(least, most, std::sqrt(between(0, 1))));
}

void MeshBuilder::move(vec3 offset, float yaw) {
    frame_ = glm::translate(frame_, offset);
    turn(yaw, {0, 0, 1});
}

void MeshBuilder::turn(float degrees, vec3 axis) {
    frame_ = glm::rotate(frame_, glm::radians(degrees), axis);
}

void MeshBuilder::scale(vec3 factors) {
    frame_ = glm::scale(frame_, factors);
}

void MeshBuilder::animate(Joint joint) {
    const vec3 axis = mat3(frame_) * joint.axis;
    if (joint.motion == Joint::Motion::slide) joint.amount *= glm::length(axis);
    joint.pivot = placed(joint.pivot);
    joint.axis = glm::normalize(axis);
    joint.parent = joint_;
    joint_ = static_cast<int>(joints_.size());
    joints_.push_back(joint);
}

void MeshBuilder::emit(Emission::Kind kind, Paint paint, vec3 position, float size) {
    emissions_.push_back({kind, paint, placed(position), size * glm::length(vec3(frame_[2])), joint_});
}

void MeshBuilder::add_polygon(Paint paint, std::span<const vec3> corners) {
    const auto first = static_cast<u32>(vertices_.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (corners[i] == corners[(i + 1) % corners.size()]) continue;
        vertices_.push_back({placed(corners[i]), {}, 0, paint, static_cast<u8>(joint_)});
    }
    const std::span<Vertex> added = std::span(vertices_).subspan(first);
    vec3 normal(0);
    for (std::size_t i = 2; i < added.size(); ++i) {
        normal += glm::cross(added[i - 1].position - added[0].position, added[i].position - added[0].position);
    }
    const bool buried = normal.z < 0 && std::ranges::all_of(added, [](const Vertex& v) { return v.position.z <= 0; });
    if (buried || glm::length(normal) < 1e-4f) {
        vertices_.resize(first);
        return;
    }
    const float facet = between(-0.04f, 0.04f);
    for (Vertex& vertex : added) {
        vertex.normal = glm::normalize(normal);
        vertex.shade = facet;
    }
    for (u32 i = 2; i < added.size(); ++i) indices_.insert(indices_.end(), {first, first + i - 1, first + i});
}

void MeshBuilder::add_smooth_rows(Paint paint, std::span<const vec3> points, int sides) {
    const std::size_t first = vertices_.size();
    std::vector<u32> vertex_of;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (i % sides == 0 || points[i] != points[i - 1]) {
            vertices_.push_back({placed(points[i]), vec3(0), between(-0.04f, 0.04f), paint, static_cast<u8>(joint_)});
        }
        vertex_of.push_back(static_cast<u32>(vertices_.size() - 1));
    }
    const auto triangle = [&](u32 a, u32 b, u32 c) {
        if (a == b || b == c || c == a) return;
        const vec3 normal =
            glm::cross(vertices_[b].position - vertices_[a].position, vertices_[c].position - vertices_[a].position);
        for (const u32 corner : {a, b, c}) {
            vertices_[corner].normal += normal;
            indices_.push_back(corner);
        }
    };
    for (std::size_t i = 0; i + sides < points.size(); ++i) {
        const std::size_t next = i - i % sides + (i + 1) % sides;
        triangle(vertex_of[i], vertex_of[next], vertex_of[i + sides]);
        triangle(vertex_of[next], vertex_of[next + sides], vertex_of[i + sides]);
    }
    for (Vertex& vertex : std::span(vertices_).subspan(first)) {
        vertex.normal = glm::length(vertex.normal) > 0 ? glm::normalize(vertex.normal) : vec3(0, 0, 1);
    }
}

void MeshBuilder::add_rows(Paint paint, std::span<const vec3> points, int sides, Edges edges) {
    const std::size_t first = vertices_.size();
    if (edges == Edges::smooth) {
        add_smooth_rows(paint, points, sides);
    } else {
        for (std::size_t i = 0; i + sides < points.size(); ++i) {
            const std::size_t next = i - i % sides + (i + 1) % sides;
            const std::array quad{points[i], points[next], points[next + sides], points[i + sides]};
            const vec3 normal = glm::cross(quad[1] - quad[0], quad[3] - quad[0]);
            if (std::abs(glm::dot(normal, quad[2] - quad[0])) <= 0.01f * glm::length(normal)) {
                add_polygon(paint, quad);
            } else {
                add_polygon(paint, std::array{quad[0], quad[1], quad[3]});
                add_polygon(paint, std::array{quad[1], quad[2], quad[3]});
            }
        }
    }
    add_polygon(paint, points.last(sides));
    add_polygon(paint, std::vector(points.rend() - sides, points.rend()));
    shade_from(first);
}

void MeshBuilder::shade_from(std::size_t first) {
    const std::span<Vertex> added = std::span(vertices_).subspan(first);
    Box bounds;
    for (const Vertex& vertex : added) bounds.add(vertex.position);
    for (Vertex& vertex : added) {
        const float height = bounds.size().z > 0.5f ? (vertex.position.z - bounds.min.z) / bounds.size().z : 0.7f;
        vertex.shade += glm::mix(shades_.x, shades_.y, height);
        vertex.warmth = warmth_;
    }
}

void MeshBuilder::box(Paint paint, vec3 base, vec3 size, float taper) {
    std::vector<vec3> points;
    for (const vec3 row : {vec3(0.5f, 0.5f, 0), vec3(0.5f * taper, 0.5f * taper, 1)}) {
        for (const vec2 corner : {vec2(1, -1), vec2(1, 1), vec2(-1, 1), vec2(-1, -1)}) {
            points.push_back(base + vec3(corner, 1) * row * size);
        }
    }
    add_rows(paint, points, 4, Edges::sharp);
}

void MeshBuilder::lathe(Paint paint, vec3 base, std::initializer_list<vec2> profile, int sides, Edges edges) {
    std::vector<vec3> points;
    for (const vec2 row : profile) {
        for (int i = 0; i < sides; ++i) points.push_back(base + polar((i + 0.5f) * 360 / sides, row.x, row.y));
    }
    add_rows(paint, points, sides, edges);
}

void MeshBuilder::limb(Paint paint, vec3 from, vec3 to, float from_radius, float to_radius, int sides) {
    const Scope scope(*this);
    const vec3 along = glm::normalize(to - from);
    const vec3 side = glm::normalize(glm::cross(std::abs(along.z) > 0.99f ? vec3(0, 1, 0) : vec3(0, 0, 1), along));
    frame_ *= mat4(vec4(side, 0), vec4(glm::cross(along, side), 0), vec4(along, 0), vec4(from, 1));
    lathe(paint, {}, {{from_radius, 0}, {to_radius, glm::distance(from, to)}}, sides,
          sides > 4 ? Edges::smooth : Edges::sharp);
}

void MeshBuilder::blob(Paint paint, vec3 centre, vec3 radii, int sides, float roughness, Edges edges) {
    const int rows = sides / 2;
    const float start = roughness > 0 ? between(0, 360) : 0;
    // A rough one is flattened at the poles, where a point would look like a gem.
    const vec3 pole(0, 0, radii.z * (roughness > 0 ? 0.88f : 1.0f));
    std::vector<vec3> points(sides, centre - pole);
    for (int row = 0; row < rows; ++row) {
        const float latitude = pi * ((row + 0.9f) / (rows + 0.8f) - 0.5f);
        for (int i = 0; i < sides; ++i) {
            const vec3 direction =
                polar(start + (i + row * 0.5f) * 360 / sides, std::cos(latitude), std::sin(latitude));
            points.push_back(centre + direction * radii * between(1 - roughness, 1 + roughness));
        }
    }
    points.insert(points.end(), sides, centre + pole);
    add_rows(paint, points, sides, edges);
}

void MeshBuilder::crag(Paint paint, vec3 base, vec3 size, int sides) {
    const float start = between(0, 360);
    const vec3 lean = around(0.05f, 0.16f);
    const vec3 slope = around(0.1f, 0.3f);
    std::vector<vec3> outline;
    for (int i = 0; i < sides; ++i) {
        const float angle = start + (i + between(-0.28f, 0.28f)) * 360 / sides;
        outline.push_back(polar(angle, between(0.42f, 0.56f)));
    }
    std::vector<vec3> points;
    for (const vec3 out : outline) points.push_back(out - vec3(0, 0, 0.25f));
    for (const vec3 out : outline) points.push_back(out * 0.92f + lean * 0.5f + vec3(0, 0, between(0.4f, 0.72f)));
    for (const vec3 out : outline) {
        const vec3 rim = out * between(0.4f, 0.66f);
        points.push_back(rim + lean + vec3(0, 0, 0.95f + glm::dot(rim, slope)));
    }
    for (vec3& point : points) point = base + point * size;
    add_rows(paint, points, sides, Edges::sharp);
}

void MeshBuilder::skirt(Paint paint, vec3 base, float radius, float height, int points, std::optional<Paint> cover) {
    const std::size_t first = vertices_.size();
    const float start = between(0, 360);
    std::vector<vec3> hem;
    for (int i = 0; i < points * 2; ++i) {
        const float reach = i % 2 == 0 ? between(0.88f, 1.1f) : 0.66f;
        hem.push_back(base + polar(start + i * 180.0f / points, radius * reach, height * (0.95f - reach) * 0.5f));
    }
    const vec3 apex = base + vec3(0, 0, height);
    for (std::size_t i = 0; i < hem.size(); ++i)
        add_polygon(paint, std::array{hem[i], hem[(i + 1) % hem.size()], apex});
    shade_from(first);
    if (!cover) return;
    const Scope scope(*this);
    shade(1, 0.55f);
    warm(0);
    const std::size_t covering = vertices_.size();
    const vec3 depth(0, 0, height * 0.06f);
    for (vec3& point : hem) point = glm::mix(point, apex, between(0.1f, 0.26f)) + depth;
    for (std::size_t i = 0; i < hem.size(); ++i)
        add_polygon(*cover, std::array{hem[i], hem[(i + 1) % hem.size()], apex + depth});
    shade_from(covering);
}

void MeshBuilder::roof(Paint paint, Paint gable, vec3 base, vec3 size, float hip) {
    const std::size_t first = vertices_.size();
    const auto edge = [&](float x, float y, float height, float lift = 0) {
        return base + vec3(x * size.x / 2 * (1 - height), y * (size.y / 2 - hip * height), size.z * height + lift);
    };
    constexpr int courses = 4;
    const float lip = std::min(4.0f, size.z * 0.06f);
    for (const float side : {1.0f, -1.0f}) {
        for (int course = 0; course < courses; ++course) {
            const float low = static_cast<float>(course) / courses;
            const float high = low + 1.0f / courses;
            const std::size_t strip = vertices_.size();
            add_polygon(paint, std::array{edge(side, -side, low, lip), edge(side, side, low, lip),
                                          edge(side, side, high), edge(side, -side, high)});
            // Lighter at the lip than under the next course, which draws the rows.
            for (std::size_t i = strip; i < vertices_.size(); ++i) vertices_[i].shade += i - strip < 2 ? 0.12f : -0.16f;
            add_polygon(paint, std::array{edge(side, -side, low), edge(side, side, low), edge(side, side, low, lip),
                                          edge(side, -side, low, lip)});
        }
        add_polygon(gable, std::array{edge(side, side, 0), edge(-side, side, 0), edge(0, side, 1)});
    }
    add_polygon(paint, std::array{edge(1, 1, 0), edge(1, -1, 0), edge(-1, -1, 0), edge(-1, 1, 0)});
    shade_from(first);
}

void MeshBuilder::blade(Paint paint, vec3 root, vec3 tip, float width, float arch) {
    const auto first = static_cast<u32>(vertices_.size());
    const vec3 out = glm::normalize(vec3(tip.x - root.x + 0.01f, tip.y - root.y, 0));
    const vec3 side = vec3(-out.y, out.x, 0) * width / 2.0f;
    const vec3 middle = glm::mix(root, tip, 0.5f) + vec3(0, 0, arch);
    const vec3 normal = glm::normalize(glm::normalize(mat3(frame_) * out) * 0.35f + vec3(0, 0, 1));
    const float tone = between(-0.1f, 0.1f);
    const auto add = [&](vec3 point, float along) {
        vertices_.push_back({placed(point), normal, glm::mix(shades_.x, shades_.y, along) + tone, paint,
                             static_cast<u8>(joint_), warmth_});
    };
    // Each side has its own vertices: a closed mesh without volume would be simplified to nothing.
    for (int face = 0; face < 2; ++face) {
        add(root, 0);
        add(middle - side, 0.55f);
        add(middle + side, 0.75f);
        add(tip, 1);
    }
    for (const u32 corner : {0, 1, 2, 2, 1, 3, 4, 6, 5, 5, 6, 7}) indices_.push_back(first + corner);
}

void MeshBuilder::face(Paint paint, std::initializer_list<vec3> corners) {
    const std::size_t first = vertices_.size();
    add_polygon(paint, {corners.begin(), corners.size()});
    shade_from(first);
}

void MeshBuilder::sheet(Paint paint, std::initializer_list<vec3> corners) {
    const std::size_t first = vertices_.size();
    add_polygon(paint, {corners.begin(), corners.size()});
    add_polygon(paint, std::vector(std::rbegin(corners), std::rend(corners)));
    shade_from(first);
}

void MeshBuilder::ring(Paint paint, vec3 centre, float inner, float outer, int sides) {
    const std::size_t first = vertices_.size();
    std::vector<vec3> points;
    for (const float radius : {outer, inner}) {
        for (int i = 0; i < sides; ++i) points.push_back(centre + polar((i + 0.5f) * 360 / sides, radius));
    }
    add_smooth_rows(paint, points, sides);
    shade_from(first);
}

} // namespace farsight
