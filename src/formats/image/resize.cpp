#include <algorithm>
#include <cmath>

#include "formats/image.h"
#include "formats/resample.h"

namespace farsight {
namespace {

// For each output pixel along one axis, `count` source pixels and their weights.
struct Taps {
    int count = 0;
    std::vector<int> sources;
    std::vector<float> weights;
};

// Each output pixel averages the span it covers. A span is at least one source pixel, so enlarging is bilinear.
Taps box_taps(int from, int to) {
    const float scale = static_cast<float>(from) / static_cast<float>(to);
    const float span = std::max(scale, 1.0f);
    Taps taps{static_cast<int>(std::ceil(span)) + 1};
    for (int i = 0; i < to; ++i) {
        const float start = (static_cast<float>(i) + 0.5f) * scale - span * 0.5f;
        for (int tap = 0; tap < taps.count; ++tap) {
            const float left = std::floor(start) + static_cast<float>(tap);
            taps.sources.push_back(std::clamp(static_cast<int>(left), 0, from - 1));
            taps.weights.push_back(std::max(std::min(left + 1, start + span) - std::max(left, start), 0.0f) / span);
        }
    }
    return taps;
}

// A tent around each output value, widened when corners shrink.
Taps tent_taps(int from, int to, bool tiling) {
    const double step = tiling ? static_cast<double>(from) / to : static_cast<double>(from - 1) / std::max(to - 1, 1);
    const double reach = tiling ? 1 : std::max(step, 1.0);
    Taps taps{static_cast<int>(std::ceil(2 * reach))};
    std::vector<double> weights(taps.count);
    for (int i = 0; i < to; ++i) {
        const double centre = i * step;
        double total = 0;
        for (int tap = 0; tap < taps.count; ++tap) {
            const int source = static_cast<int>(std::floor(centre - reach)) + 1 + tap;
            const bool inside = tiling || (source >= 0 && source < from);
            total += weights[tap] = inside ? std::max(1 - std::abs(source - centre) / reach, 0.0) : 0;
            taps.sources.push_back(inside ? source % from : 0);
        }
        for (const double weight : weights) taps.weights.push_back(static_cast<float>(weight / total));
    }
    return taps;
}

// Sums in `Sum`, beginning at `bias`, and calls store(sum) for each output value in order.
template <class Sum, class Value>
void resample(const Value* values, ivec2 from, ivec2 to, GridKind kind, Sum bias, auto&& store) {
    const auto taps_along = [&](int axis) {
        return kind == GridKind::pixels ? box_taps(from[axis], to[axis])
                                        : tent_taps(from[axis], to[axis], kind == GridKind::tiling);
    };
    const Taps across = taps_along(0);
    const Taps down = taps_along(1);
    std::vector<Sum> row(from.x);
    for (int y = 0; y < to.y; ++y) {
        std::ranges::fill(row, Sum(0));
        for (int tap = y * down.count; tap < (y + 1) * down.count; ++tap) {
            const float weight = down.weights[tap];
            const Value* source = values + static_cast<std::size_t>(down.sources[tap]) * from.x;
            for (int x = 0; weight > 0 && x < from.x; ++x) row[x] += Sum(source[x]) * weight;
        }
        for (int x = 0; x < to.x; ++x) {
            Sum sum = bias;
            for (int tap = x * across.count; tap < (x + 1) * across.count; ++tap)
                sum += row[across.sources[tap]] * across.weights[tap];
            store(sum);
        }
    }
}

std::vector<float> resampled_numbers(const auto* values, ivec2 from, ivec2 to, GridKind kind) {
    std::vector<float> result;
    result.reserve(static_cast<std::size_t>(to.x) * to.y);
    resample(values, from, to, kind, 0.0, [&](double sum) { result.push_back(static_cast<float>(sum)); });
    return result;
}

// The rounded mean of four pixels, two channels at a time.
Rgba mean_of(Rgba a, Rgba b, Rgba c, Rgba d) {
    constexpr u32 lanes = 0x00FF00FF;
    u32 even = 0x00020002;
    u32 odd = 0x00020002;
    for (const Rgba pixel : {a, b, c, d}) {
        const auto packed = std::bit_cast<u32>(pixel);
        even += packed & lanes;
        odd += packed >> 8 & lanes;
    }
    return std::bit_cast<Rgba>((even >> 2 & lanes) | (odd >> 2 & lanes) << 8);
}

} // namespace

Image resized(const Image& image, int width, int height) {
    if (width == image.width && height == image.height) return image;
    Image result = Image::filled(width, height);
    Rgba* next = result.pixels.data();
    resample(image.pixels.data(), {image.width, image.height}, {width, height}, GridKind::pixels, vec4(0.5f),
             [&](vec4 sum) { *next++ = Rgba(glm::min(sum, 255.0f)); });
    return result;
}

std::vector<float> resampled(std::span<const float> values, ivec2 from, ivec2 to, GridKind kind) {
    return resampled_numbers(values.data(), from, to, kind);
}

std::vector<float> resampled(std::span<const u16> values, ivec2 from, ivec2 to, GridKind kind) {
    return resampled_numbers(values.data(), from, to, kind);
}

Image halved(const Image& image) {
    const int width = level_side(image.width, 1);
    const int height = level_side(image.height, 1);
    if (image.width % 2 != 0 || image.height % 2 != 0) return resized(image, width, height);
    Image result = Image::filled(width, height);
    for (int y = 0; y < height; ++y) {
        const Rgba* upper = &image.at(0, 2 * y);
        const Rgba* lower = &image.at(0, 2 * y + 1);
        for (int x = 0; x < width; ++x)
            result.at(x, y) = mean_of(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]);
    }
    return result;
}

} // namespace farsight
