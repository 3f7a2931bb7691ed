#include "world/heightfield.h"

#include <algorithm>
#include <cmath>

namespace farsight {
namespace {

constexpr double periods_searched = 4;

bool splits_to_north_east(const Heightfield& ground, ivec2 cell) {
    return ground.split == CellSplit::alternating && ((cell.x + cell.y) & 1) == 0;
}

// `at` runs from (0, 0) to (1, 1) over the cell.
template <class Real>
Real height_in_cell(const Heightfield& ground, ivec2 cell, glm::vec<2, Real> at) {
    const Real south_west = ground.sample(cell);
    const Real south_east = ground.sample(cell + ivec2(1, 0));
    const Real north_west = ground.sample(cell + ivec2(0, 1));
    const Real north_east = ground.sample(cell + 1);
    if (splits_to_north_east(ground, cell)) {
        return at.x >= at.y ? south_west + at.x * (south_east - south_west) + at.y * (north_east - south_east)
                            : south_west + at.y * (north_west - south_west) + at.x * (north_east - north_west);
    }
    return at.x + at.y <= 1
               ? south_west + at.x * (south_east - south_west) + at.y * (north_west - south_west)
               : north_east + (1 - at.x) * (north_west - north_east) + (1 - at.y) * (south_east - north_east);
}

// Counts cells, within the first period. Nothing on empty ground, or for a position that is no number.
std::optional<vec2> place_on(const Heightfield& ground, vec2 position) {
    const vec2 cells(ground.cells());
    vec2 at = (position - ground.origin) / ground.spacing;
    if (ground.empty() || !std::isfinite(at.x + at.y)) return std::nullopt;
    if (ground.wrap) at -= glm::floor(at / cells) * cells;
    return glm::clamp(at, vec2(0), cells);
}

// A ray whose x and y count cells.
struct GridRay {
    glm::dvec3 origin;
    glm::dvec3 direction;
};

// Between the cell's border and its diagonal the ray's clearance is linear, so a change of sign locates the hit.
std::optional<double> hit_in_cell(const Heightfield& ground, const GridRay& ray, ivec2 cell, double enter,
                                  double leave) {
    const auto local = [&](double t) { return glm::dvec2(ray.origin + ray.direction * t) - glm::dvec2(cell); };
    const auto clearance = [&](double t) {
        return ray.origin.z + ray.direction.z * t - height_in_cell<double>(ground, cell, local(t));
    };
    const auto side = [&](double t) {
        const glm::dvec2 at = local(t);
        return splits_to_north_east(ground, cell) ? at.x - at.y : at.x + at.y - 1;
    };
    const double side_in = side(enter);
    const double side_out = side(leave);
    const double diagonal = side_in * side_out < 0 ? std::lerp(enter, leave, side_in / (side_in - side_out)) : leave;
    for (const auto& [from, to] : {std::pair(enter, diagonal), std::pair(diagonal, leave)}) {
        const double before = clearance(from);
        const double after = clearance(to);
        if (before * after <= 0) return before == after ? from : std::lerp(from, to, before / (before - after));
    }
    return std::nullopt;
}

std::vector<std::pair<int, int>> wrapped_spans(int begin, int end, int size) {
    if (end - begin >= size) return {{0, size}};
    const int first = (begin % size + size) % size;
    const int last = first + (end - begin);
    if (last <= size) return {{first, last}};
    return {{first, size}, {0, last - size}};
}

} // namespace

Box Heightfield::bounds() const {
    if (empty()) return {};
    const auto [low, high] = std::ranges::minmax(heights);
    return {vec3(origin, low), vec3(origin + period(), high)};
}

float surface_height(const Heightfield& ground, vec2 position) {
    const std::optional<vec2> at = place_on(ground, position);
    return at ? height_in_cell<float>(ground, ivec2(*at), glm::fract(*at)) : 0;
}

float ground_height(const Heightfield& ground, vec2 position) {
    if (ground.split == CellSplit::alternating) return surface_height(ground, position);
    const std::optional<vec2> at = place_on(ground, position);
    if (!at) return 0;
    const ivec2 cell(*at);
    const vec2 part = glm::fract(*at);
    const auto along_row = [&](ivec2 west) {
        return std::lerp(ground.sample(west), ground.sample(west + ivec2(1, 0)), part.x);
    };
    return std::lerp(along_row(cell), along_row(cell + ivec2(0, 1)), part.y);
}

vec3 ground_normal(const Heightfield& ground, vec2 position) {
    const auto fall = [&](vec2 step) {
        return ground_height(ground, position - step) - ground_height(ground, position + step);
    };
    return glm::normalize(vec3(fall({ground.spacing, 0}), fall({0, ground.spacing}), 2 * ground.spacing));
}

// Walks the cells under the ray (Amanatides and Woo, 1987).
std::optional<vec3> pick_ground(const Heightfield& ground, const Ray& ray) {
    if (ground.empty()) return std::nullopt;
    const glm::dvec3 to_cells(1.0 / ground.spacing, 1.0 / ground.spacing, 1);
    const GridRay grid{(glm::dvec3(ray.origin) - glm::dvec3(ground.origin, 0)) * to_cells,
                       glm::dvec3(ray.direction) * to_cells};
    if (!(glm::length(grid.origin) < 1e9) || !std::isfinite(glm::length(grid.direction))) return std::nullopt;

    const glm::dvec2 cells(ground.cells());
    const double speed = glm::length(glm::dvec2(grid.direction));
    double enter = 0;
    double end = std::numeric_limits<double>::infinity();
    if (ground.wrap && speed > 0) end = periods_searched * std::max(cells.x, cells.y) / speed;
    for (int axis = 0; axis < 2 && !ground.wrap; ++axis) {
        if (grid.direction[axis] == 0) {
            if (grid.origin[axis] < 0 || grid.origin[axis] > cells[axis]) return std::nullopt;
            continue;
        }
        const double low = -grid.origin[axis] / grid.direction[axis];
        const double high = (cells[axis] - grid.origin[axis]) / grid.direction[axis];
        enter = std::max(enter, std::min(low, high));
        end = std::min(end, std::max(low, high));
    }
    if (enter > end) return std::nullopt;
    if (speed == 0) {
        const vec3 below(vec2(ray.origin), ground_height(ground, vec2(ray.origin)));
        if (ray.direction.z == 0 || (below.z - ray.origin.z) * ray.direction.z < 0) return std::nullopt;
        return below;
    }

    ivec2 cell(glm::floor(glm::dvec2(grid.origin + grid.direction * enter)));
    if (!ground.wrap) cell = glm::clamp(cell, ivec2(0), ground.cells() - 1);
    while (true) {
        glm::dvec2 border(std::numeric_limits<double>::infinity());
        for (int axis = 0; axis < 2; ++axis) {
            if (grid.direction[axis] == 0) continue;
            border[axis] = (cell[axis] + (grid.direction[axis] > 0 ? 1 : 0) - grid.origin[axis]) / grid.direction[axis];
        }
        const int axis = border.x < border.y ? 0 : 1;
        const double leave = std::min(border[axis], end);
        if (const auto t = hit_in_cell(ground, grid, cell, enter, leave))
            return vec3(glm::dvec3(ray.origin) + glm::dvec3(ray.direction) * *t);
        if (leave >= end) return std::nullopt;
        enter = leave;
        cell[axis] += grid.direction[axis] > 0 ? 1 : -1;
    }
}

std::vector<Rect> stored_parts(Rect area, ivec2 size, bool wrap) {
    if (!wrap) area = area.clipped({{0, 0}, size});
    if (area.empty() || size.x <= 0 || size.y <= 0) return {};
    std::vector<Rect> parts;
    for (const auto& [south, north] : wrapped_spans(area.min.y, area.max.y, size.y)) {
        for (const auto& [west, east] : wrapped_spans(area.min.x, area.max.x, size.x))
            parts.push_back({{west, south}, {east, north}});
    }
    return parts;
}

} // namespace farsight
