#include "art/library.h"

#include <fmt/ranges.h>

#include "art/animation.h"
#include "art/art_reader.h"
#include "art/mesh.h"
#include "art/model_textures.h"
#include "art/reposing.h"
#include "core/parallel.h"
#include "core/text.h"
#include "stand_ins/stand_ins.h"
#include "storage/assets.h"

namespace farsight {
namespace {

int stand_of(const mdx::Model& model, const Appearance& appearance) {
    return choose_stand(model, fmt::format("{}", fmt::join(appearance.anim_props, ",")));
}

// What stands in for a dead destructible.
Appearance remains_of(const Appearance& living) {
    const bool tree =
        lower(fmt::format("{}{}", living.name, fmt::join(living.models, ""))).find("tree") != std::string::npos;
    return {.base_type = living.base_type, .models = {tree ? "Stump" : "Rubble"}};
}

} // namespace

struct ArtLibrary::Job {
    const Appearance* appearance = nullptr;
    std::optional<Asset> asset;
    StandIn stand_in;
    std::string key;
    bool dead = false;

    std::string fault;
    std::vector<std::string> warnings;
    std::vector<TextureChoice> textures;
    std::shared_ptr<ArtReader> attached; // set if it names other models
};

ArtLibrary::ArtLibrary(std::shared_ptr<const Assets> assets, ArtMode art, char tileset, std::size_t texture_budget)
    : assets_(std::move(assets)), art_(art), tileset_(tileset), textures_(texture_budget) {}

std::vector<ModelId> ArtLibrary::load(std::span<const ModelRequest> requests, Progress& progress) {
    std::vector<Job> plans(requests.size());
    parallel_for(requests.size(), [&](std::size_t i) { plans[i] = plan(requests[i]); });

    const auto first = static_cast<ModelId>(models_.size());
    std::vector<ModelId> ids;
    std::vector<Job> jobs;
    for (Job& job : plans) {
        const Appearance& appearance = *job.appearance;
        if (!job.asset && !job.stand_in.helper) {
            note({appearance.models.empty() ? "the model of " + appearance.base_type.text() : appearance.models.front(),
                  "", true});
        }
        const auto [entry, added] = model_ids_.emplace(job.key, static_cast<ModelId>(model_ids_.size()));
        ids.push_back(entry->second);
        if (added) jobs.push_back(std::move(job));
    }

    models_.resize(first + jobs.size());
    progress.begin("Loading models", jobs.size());
    parallel_for(jobs.size(), [&](std::size_t i) {
        build(jobs[i], models_[first + i]);
        progress.step();
    });
    for (const Job& job : jobs) {
        if (!job.fault.empty()) note({job.asset->name, job.fault, true});
        if (job.attached) job.attached->report_to(*this);
        for (const std::string& warning : job.warnings) warnings_.add("{}: {}", job.asset->name, warning);
    }
    bind_textures(jobs, first, progress);
    return ids;
}

ArtLibrary::Job ArtLibrary::plan(const ModelRequest& request) {
    const Appearance& appearance = request.appearance;
    Job job{.appearance = &appearance, .stand_in = choose_stand_in(appearance, request.variation, tileset_)};
    job.dead = request.dead;
    if (job.dead && !job.stand_in.helper) job.stand_in = choose_stand_in(remains_of(appearance), 0, tileset_);
    if (assets_) job.asset = assets_->find_first(appearance.models, AssetKind::model, art_);
    // A model of the map's own is there to be seen, whatever type it was derived from.
    if (job.asset && job.asset->imported) job.stand_in.helper = false;
    job.key = job.asset ? fmt::format("{}\n{}\n{}\n{}\n{}{}", job.asset->identity, appearance.replaceable_id,
                                      fold_name(appearance.replaceable_texture), fmt::join(appearance.anim_props, ","),
                                      job.stand_in.helper, job.dead)
                        : fmt::format("\n{}\n{}", job.stand_in.key, job.stand_in.helper);
    return job;
}

void ArtLibrary::repose(Job& job, mdx::Model& model) const {
    if (const int death = job.dead ? death_of(model) : mdx::none; death != mdx::none) hold_at_end(model, death);
    attach_models(model, stand_of(model, *job.appearance), [&](const std::string& path) {
        if (!job.attached) job.attached = std::make_shared<ArtReader>(assets_, art_);
        const auto guest = job.attached->model(path, ArtReader::Need::expected);
        return guest ? std::optional(*guest) : std::nullopt;
    });
}

void ArtLibrary::build(Job& job, ArtModel& model) {
    const Appearance& appearance = *job.appearance;
    if (job.asset) {
        try {
            Warnings warnings;
            mdx::Model source = mdx::read(job.asset->read(), warnings);
            repose(job, source);
            model.source = std::make_shared<mdx::Model>(std::move(source));
            model.name = job.asset->name;
            model.origin = job.asset->origin;
            job.warnings = warnings.messages();
        } catch (const InputError& error) {
            job.fault = error.what();
        }
    }
    if (!model.source) {
        mdx::Model built = build_stand_in(job.stand_in.key);
        mdx::mend(built);
        model.source = std::make_shared<mdx::Model>(std::move(built));
        model.name = job.stand_in.key;
        model.origin = "stand-in";
        model.stand_in = true;
    }
    model.helper = job.stand_in.helper;
    model.stand = stand_of(*model.source, appearance);
    build_mesh(model);
    job.textures =
        choose_textures(*model.source, model.name, appearance, model.stand_in ? nullptr : assets_.get(), art_);
}

void ArtLibrary::bind_textures(std::span<const Job> jobs, ModelId first, Progress& progress) {
    const auto first_texture = static_cast<TextureId>(textures_.size());
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        ArtModel& model = models_[first + i];
        for (const TextureChoice& choice : jobs[i].textures) {
            model.textures.push_back(choice.use);
            if (!choice.request.key.empty()) model.textures.back().id = textures_.request(choice.request);
            if (choice.not_found && !model.stand_in) note({choice.request.name});
        }
    }
    textures_.load_pending(progress);

    for (TextureId id = first_texture; id < textures_.size(); ++id) {
        if (!textures_[id].fault.empty()) note({textures_[id].name, textures_[id].fault});
    }
    parallel_for(jobs.size(), [&](std::size_t i) { learn_textures(models_[first + i], textures_); });
}

void ArtLibrary::note(AssetProblem problem) {
    if (problem_names_.insert(fold_name(problem.name)).second) problems_.push_back(std::move(problem));
}

} // namespace farsight
