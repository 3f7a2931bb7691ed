#pragma once

#include "stand_ins/ground/canvas.h"
#include "world/ground_looks.h"

namespace farsight::ground {

void paint(Canvas& canvas, const Look& look);
// What would show as a pattern if it came back often: flowers, stones, stains. It keeps clear of the edges.
void paint_details(Canvas& canvas, const Look& look, Random& random);

// How a ground ends: fading into its neighbour, or crisply and with a shadow.
struct Edge {
    float sharpness = 3;
    float shadow = 0;
};
Edge edge_of(Kind kind);

} // namespace farsight::ground
