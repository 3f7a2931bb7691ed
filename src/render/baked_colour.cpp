#include "render/baked_colour.h"

#include <algorithm>
#include <thread>

#include "core/parallel.h"
#include "core/stopwatch.h"
#include "terrain/colour_patch.h"
#include "world/document.h"

namespace farsight {
namespace {

constexpr double frame_budget_ms = 8;
constexpr Rgba unbaked{110, 125, 95, 0};

} // namespace

void BakedColour::start_over(ivec2 patches) {
    patches_ = patches;
    stale_.assign(static_cast<std::size_t>(patches.x) * patches.y, true);
    texture_ = gl::make_texture({.size = patches * patch_side,
                                 .levels = patch_levels,
                                 .wrap = static_cast<GLenum>(document_->ground.wrap ? GL_REPEAT : GL_CLAMP_TO_EDGE),
                                 .anisotropy = 8});
    for (int level = 0; level < patch_levels; ++level)
        glClearTexImage(texture_.id(), level, GL_RGBA, GL_UNSIGNED_BYTE, &unbaked);
}

void BakedColour::apply(const Changes& changes) {
    if (colour_patches(document_->ground, *document_->landscape()) != patches_) return;
    for (const Rect& area : patches_touched(document_->ground, *document_->landscape(), to_sun_, changes)) {
        for (int y = area.min.y; y < area.max.y; ++y)
            std::fill_n(stale_.begin() + y * patches_.x + area.min.x, area.size().x, true);
    }
}

std::vector<ivec2> BakedColour::stale_patches(vec2 eye) const {
    std::vector<ivec2> patches;
    for (int i = 0; i < std::ssize(stale_); ++i) {
        if (stale_[i]) patches.emplace_back(i % patches_.x, i / patches_.x);
    }
    const Heightfield& ground = document_->ground;
    const vec2 share = (eye - ground.origin) / ground.period();
    std::ranges::sort(patches, {}, [&](ivec2 patch) {
        const vec2 apart = (vec2(patch) + 0.5f) / vec2(patches_) - share;
        return glm::length(ground.wrap ? apart - glm::round(apart) : apart);
    });
    return patches;
}

GLuint BakedColour::refresh(const Frame& frame) {
    const Heightfield& ground = document_->ground;
    const Landscape& landscape = *document_->landscape();
    if (const ivec2 patches = colour_patches(ground, landscape); patches != patches_) start_over(patches);
    if (const vec3 to_sun = frame.atmosphere.sun.direction(); to_sun != to_sun_) {
        to_sun_ = to_sun;
        stale_.assign(stale_.size(), true);
    }

    const Stopwatch stopwatch;
    const std::vector<ivec2> stale = stale_patches(vec2(frame.view.eye));
    const std::size_t batch = frame.complete ? 256 : std::max(2U, std::thread::hardware_concurrency());
    for (std::size_t first = 0; first < stale.size(); first += batch) {
        if (!frame.complete && first > 0 && stopwatch.ms() > frame_budget_ms) {
            frame.stats.unfinished = true;
            break;
        }
        std::vector<TextureData> baked(std::min(batch, stale.size() - first));
        parallel_for(baked.size(), [&](std::size_t i) {
            baked[i] = with_mips(bake_patch(ground, landscape, to_sun_, stale[first + i]), TextureFormat::rgba8);
        });
        for (std::size_t i = 0; i < baked.size(); ++i) {
            const ivec2 patch = stale[first + i];
            for (int level = 0; level < patch_levels; ++level) {
                const int side = patch_side >> level;
                frame.device.upload(texture_, level, -1, {patch * side, (patch + 1) * side}, GL_RGBA, GL_UNSIGNED_BYTE,
                                    baked[i].levels[level].data());
            }
            stale_[patch.y * patches_.x + patch.x] = false;
        }
    }
    return texture_.id();
}

} // namespace farsight
