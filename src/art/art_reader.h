#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "art/library.h"
#include "formats/image.h"

namespace farsight {

struct Asset;

// Reads the pictures and models that belong to no object: ground, cliffs, water, sky, weather and light. It keeps
// what went wrong until it is asked. Safe to use from many threads at once.
class ArtReader {
public:
    // Whether to report a file that is not there. A damaged one always is.
    enum class Need { optional, expected };

    // `assets` may be null.
    ArtReader(std::shared_ptr<const Assets> assets, ArtMode mode) : assets_(std::move(assets)), mode_(mode) {}

    ArtMode mode() const { return mode_; }
    std::optional<Asset> find_image(const std::string& name) const;
    std::optional<Asset> find_model(const std::string& name) const;
    std::optional<Image> image(const std::string& name, Need need);
    std::shared_ptr<const mdx::Model> model(const std::string& name, Need need);
    void note(AssetProblem problem);

    // Hands over what was met since the last call.
    void report_to(ArtLibrary& library);

private:
    std::shared_ptr<const Assets> assets_;
    ArtMode mode_;
    std::mutex mutex_;
    std::vector<AssetProblem> problems_;
    Warnings damage_;
};

} // namespace farsight
