#pragma once

#include <memory>
#include <span>
#include <vector>

#include "art/art_model.h"

namespace farsight {

struct Triangles {
    std::vector<ModelVertex> vertices;
    std::vector<u32> indices;
};

// Edge collapses in order of quadric error (Garland and Heckbert, 1997), with Hoppe's terms (1999) for how far the
// texture slides. Unlike meshoptimizer 0.18, it weighs normals and skin, and collapses across seams, of which an HD
// model has so many that keeping them all would keep most of its triangles.
class Simplifier {
public:
    Simplifier(std::span<const ModelVertex> vertices, std::span<const u32> indices);
    ~Simplifier();

    // The share of edges that are borders. It is high for cards of leaves or hair.
    float open_share() const;
    // Goes on until any further collapse would stray by more than `tolerance`, as a root mean square over the
    // surface it replaces. Returns the number of triangles left.
    std::size_t reduce(float tolerance);
    Triangles result() const;

private:
    class Collapser;
    std::unique_ptr<Collapser> collapser_;
};

} // namespace farsight
