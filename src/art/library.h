#pragma once

#include <deque>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "art/art_model.h"
#include "art/texture_store.h"
#include "core/art_mode.h"
#include "core/error.h"
#include "core/progress.h"
#include "world/appearance.h"

namespace farsight {

class Assets;

struct ModelRequest {
    Appearance appearance;
    int variation = 0;
    bool dead = false; // it holds the end of its death
};

struct AssetProblem {
    std::string name;
    std::string cause; // empty if the file was simply not found
    bool is_model = false;
};

// Turns appearances into models and textures, falling back to stand-ins. Ids and references stay valid.
class ArtLibrary {
public:
    ArtLibrary(std::shared_ptr<const Assets> assets, ArtMode art, char tileset, std::size_t texture_budget);

    // Loads what is new, in parallel. Returns a model for each request.
    std::vector<ModelId> load(std::span<const ModelRequest> requests, Progress& progress);

    ArtMode art() const { return art_; }
    std::size_t model_count() const { return models_.size(); }
    const ArtModel& model(ModelId id) const { return models_[id]; }
    const TextureStore& textures() const { return textures_; }

    // Missing and unreadable files.
    const std::vector<AssetProblem>& problems() const { return problems_; }
    // Damage in files that were used all the same.
    const Warnings& warnings() const { return warnings_; }
    // For art that is read elsewhere, so that all problems are in one list.
    void note(AssetProblem problem);
    void warn(std::string message) { warnings_.add_text(std::move(message)); }

private:
    struct Job;
    Job plan(const ModelRequest& request);
    void build(Job& job, ArtModel& model);
    void bind_textures(std::span<const Job> jobs, ModelId first, Progress& progress);
    void repose(Job& job, mdx::Model& model) const;

    std::shared_ptr<const Assets> assets_;
    ArtMode art_;
    char tileset_;
    std::deque<ArtModel> models_;
    std::map<std::string, ModelId> model_ids_;
    TextureStore textures_;
    std::vector<AssetProblem> problems_;
    std::unordered_set<std::string> problem_names_;
    Warnings warnings_;
};

} // namespace farsight
