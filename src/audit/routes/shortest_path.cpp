#include "audit/routes/shortest_path.h"

#include <algorithm>
#include <bit>
#include <queue>
#include <utility>

namespace farsight {
namespace {

// 41 / 29 is within 0.03% of the square root of two.
constexpr int straight_cost = 29;
constexpr int diagonal_cost = 41;

int cost_between(ivec2 a, ivec2 b) {
    const ivec2 apart = glm::abs(a - b);
    return straight_cost * std::max(apart.x, apart.y) + (diagonal_cost - straight_cost) * std::min(apart.x, apart.y);
}

// How far along its row the next place lies at which a way opens to the side, or the goal. 0 if a wall comes first.
template <int step>
int jump_in_row(const BitGrid& grid, ivec2 from, ivec2 goal) {
    const auto count = [](u64 bits) { return step > 0 ? std::countr_zero(bits) : std::countl_zero(bits); };
    // Open beside a place, but not beside the one before it.
    const auto openings = [](u64 beside) { return beside & (step > 0 ? ~beside << 1 : ~beside >> 1); };
    const int to_goal = goal.y == from.y ? (goal.x - from.x) * step : 0;
    for (int passed = 0;; passed += 63) {
        const int x = step > 0 ? from.x + passed : from.x - passed - 63;
        const int wall = count(~grid.bits_from({x, from.y}));
        const int turn = count(openings(grid.bits_from({x, from.y - 1})) | openings(grid.bits_from({x, from.y + 1})));
        if (to_goal > 0 && to_goal < passed + std::min(wall, turn)) return to_goal;
        if (turn < wall) return passed + turn;
        if (wall < 64) return 0;
    }
}

int jump_in_row(const BitGrid& grid, ivec2 from, int step, ivec2 goal) {
    return step > 0 ? jump_in_row<1>(grid, from, goal) : jump_in_row<-1>(grid, from, goal);
}

class PathSearch {
public:
    PathSearch(const Clearance& clearance, ivec2 goal) : clearance_(clearance), goal_(goal) {}

    std::vector<ivec2> from(ivec2 start) {
        reach(start, 0, 0);
        while (!open_.empty()) {
            const auto index = static_cast<u32>(open_.top());
            open_.pop();
            if (nodes_[index].place == goal_) return path_to(index);
            if (!std::exchange(nodes_[index].done, true)) expand(index);
        }
        return {};
    }

private:
    struct Node {
        ivec2 place;
        int cost;
        u32 parent;
        bool done = false;
    };

    // One more than the index of the place's node, or 0.
    u32& slot(ivec2 place) {
        for (std::size_t i = (static_cast<u64>(place.y) << 16 | place.x) * 0x9E3779B97F4A7C15 >> 40;; ++i) {
            u32& number = slots_[i & (slots_.size() - 1)];
            if (number == 0 || nodes_[number - 1].place == place) return number;
        }
    }

    void reach(ivec2 place, int cost, u32 parent) {
        if (2 * nodes_.size() > slots_.size()) {
            slots_.assign(4 * slots_.size(), 0);
            for (u32 i = 0; i < nodes_.size(); ++i) slot(nodes_[i].place) = i + 1;
        }
        u32& number = slot(place);
        if (number == 0) {
            nodes_.push_back({place, cost, parent});
            number = static_cast<u32>(nodes_.size());
        } else if (cost < nodes_[number - 1].cost) {
            nodes_[number - 1] = {place, cost, parent};
        } else {
            return;
        }
        open_.push(static_cast<u64>(cost + cost_between(place, goal_)) << 32 | (number - 1));
    }

    int jump_straight(ivec2 from, ivec2 way) const {
        return way.y == 0 ? jump_in_row(clearance_.rows(), from, way.x, goal_)
                          : jump_in_row(clearance_.columns(), {from.y, from.x}, way.y, {goal_.y, goal_.x});
    }

    void go_straight(u32 parent, ivec2 from, int cost, ivec2 way) {
        if (const int steps = jump_straight(from, way)) reach(from + way * steps, cost + steps * straight_cost, parent);
    }

    // The places on a diagonal get no nodes of their own: what is seen from them hangs on its start.
    void go_diagonally(u32 parent, ivec2 at, int cost, ivec2 way) {
        const BitGrid& rows = clearance_.rows();
        while (rows.bit(at + way) && rows.bit({at.x + way.x, at.y}) && rows.bit({at.x, at.y + way.y})) {
            at += way;
            cost += diagonal_cost;
            if (at == goal_) return reach(at, cost, parent);
            go_straight(parent, at, cost, {way.x, 0});
            go_straight(parent, at, cost, {0, way.y});
        }
    }

    // A step from a parent goes diagonally first, and then straight.
    static ivec2 bend_between(ivec2 parent, ivec2 place) {
        const ivec2 apart = glm::abs(place - parent);
        return parent + glm::sign(place - parent) * std::min(apart.x, apart.y);
    }

    void expand(u32 index) {
        const Node node = nodes_[index];
        if (index == 0) {
            for (const ivec2 way : {ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1)}) {
                go_straight(index, node.place, node.cost, way);
                go_diagonally(index, node.place, node.cost, way + ivec2(-way.y, way.x));
            }
            return;
        }
        const ivec2 way = glm::sign(node.place - bend_between(nodes_[node.parent].place, node.place));
        go_straight(index, node.place, node.cost, way);
        for (const ivec2 side : {ivec2(way.y, way.x), -ivec2(way.y, way.x)}) {
            if (!clearance_.fits(node.place + side) || clearance_.fits(node.place + side - way)) continue;
            go_straight(index, node.place, node.cost, side);
            go_diagonally(index, node.place, node.cost, way + side);
        }
    }

    std::vector<ivec2> path_to(u32 index) const {
        std::vector<ivec2> path{nodes_[index].place};
        for (; index != 0; index = nodes_[index].parent) {
            const ivec2 parent = nodes_[nodes_[index].parent].place;
            for (const ivec2 place : {bend_between(parent, path.back()), parent}) {
                if (place != path.back()) path.push_back(place);
            }
        }
        std::ranges::reverse(path);
        return path;
    }

    const Clearance& clearance_;
    ivec2 goal_;
    std::vector<u32> slots_ = std::vector<u32>(4096); // a hash table of the nodes, by place
    std::vector<Node> nodes_;
    std::priority_queue<u64, std::vector<u64>, std::greater<>> open_; // estimate, then node
};

// Whether the unit fits in every cell that the line touches.
bool has_clear_line(const Clearance& clearance, ivec2 from, ivec2 to) {
    const ivec2 way = glm::sign(to - from);
    const ivec2 apart = glm::abs(to - from);
    for (ivec2 done(0); done != apart;) {
        const int lead = (1 + 2 * done.x) * apart.y - (1 + 2 * done.y) * apart.x;
        if (lead == 0 &&
            !(clearance.fits(from + way * (done + ivec2(1, 0))) && clearance.fits(from + way * (done + ivec2(0, 1))))) {
            return false;
        }
        done += ivec2(lead <= 0 ? 1 : 0, lead >= 0 ? 1 : 0);
        if (!clearance.fits(from + way * done)) return false;
    }
    return true;
}

} // namespace

std::vector<ivec2> shortest_path(const Clearance& clearance, ivec2 from, ivec2 to) {
    if (!clearance.fits(from) || clearance.area_at(from) != clearance.area_at(to)) return {};
    return PathSearch(clearance, to).from(from);
}

std::vector<ivec2> straightened(const Clearance& clearance, const std::vector<ivec2>& path) {
    std::vector<ivec2> turns;
    for (std::size_t i = 0; i < path.size(); ++i) {
        if (i == 0 || i + 1 == path.size() || !has_clear_line(clearance, turns.back(), path[i + 1]))
            turns.push_back(path[i]);
    }
    return turns;
}

} // namespace farsight
