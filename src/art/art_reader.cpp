#include "art/art_reader.h"

#include <algorithm>

#include "formats/mdx.h"
#include "storage/assets.h"

namespace farsight {

std::optional<Asset> ArtReader::find_image(const std::string& name) const {
    return assets_ ? assets_->find(name, AssetKind::texture, mode_) : std::nullopt;
}

std::optional<Asset> ArtReader::find_model(const std::string& name) const {
    return assets_ ? assets_->find(name, AssetKind::model, mode_) : std::nullopt;
}

std::optional<Image> ArtReader::image(const std::string& name, Need need) {
    const std::optional<Asset> asset = find_image(name);
    try {
        if (asset) return read_image(asset->read());
        if (need == Need::expected && !name.empty()) note({name});
    } catch (const InputError& error) {
        note({asset->name, error.what()});
    }
    return std::nullopt;
}

std::shared_ptr<const mdx::Model> ArtReader::model(const std::string& name, Need need) {
    const std::optional<Asset> asset = find_model(name);
    if (!asset) {
        if (need == Need::expected && !name.empty()) note({name, "", true});
        return nullptr;
    }
    try {
        Warnings damage;
        auto model = std::make_shared<const mdx::Model>(mdx::read(asset->read(), damage));
        damage_.add_from(asset->name, damage);
        return model;
    } catch (const InputError& error) {
        note({asset->name, error.what(), true});
        return nullptr;
    }
}

void ArtReader::note(AssetProblem problem) {
    const std::lock_guard lock(mutex_);
    problems_.push_back(std::move(problem));
}

void ArtReader::report_to(ArtLibrary& library) {
    const std::lock_guard lock(mutex_);
    // Threads met them in any order.
    std::ranges::sort(problems_, {}, &AssetProblem::name);
    for (AssetProblem& problem : std::exchange(problems_, {})) library.note(std::move(problem));
    for (std::string& message : damage_.messages()) library.warn(std::move(message));
}

} // namespace farsight
