#include "world/campaign_objects.h"

#include <algorithm>

#include "formats/wts.h"
#include "storage/assets.h"
#include "storage/provenance.h"

namespace farsight {
namespace {

void resolve_texts(ObjectData& data, const StringTable& strings) {
    for (auto* definitions : {&data.stock, &data.custom}) {
        for (ObjectDefinition& definition : *definitions) {
            for (ObjectChange& change : definition.changes) {
                auto* text = std::get_if<std::string>(&change.value);
                if (!text || !string_number(*text)) continue;
                const std::string* found = strings.find(*string_number(*text));
                *text = found ? *found : "";
            }
        }
    }
}

std::shared_ptr<const CampaignObjects> read_campaign_kinds(const Assets& assets,
                                                           std::initializer_list<ObjectFile> kinds,
                                                           Warnings& warnings) {
    const Source* campaign = assets.own() ? provenance_of(*assets.own()).campaign.get() : nullptr;
    if (!campaign) return nullptr;
    const auto with_file = [&](const std::string& name, const auto& use) {
        Warnings damage;
        try {
            if (const std::optional<Bytes> bytes = campaign->read(name)) use(*bytes, damage);
        } catch (const InputError& error) {
            damage.add_text(error.what());
        }
        warnings.add_from(name, damage);
    };
    StringTable strings;
    with_file("war3campaign.wts", [&](ByteView bytes, Warnings&) { strings = read_wts(bytes); });

    auto objects = std::make_shared<CampaignObjects>();
    for (const ObjectFile file : kinds) {
        std::vector<ObjectData>& layers = objects->files[file];
        for (const char* stem : {"war3campaign", "war3campaignSkin"}) {
            with_file(fmt::format("{}{}", stem, extension_of(file)), [&](ByteView bytes, Warnings& damage) {
                resolve_texts(layers.emplace_back(read_object_data(bytes, file, damage)), strings);
            });
        }
    }
    return objects;
}

} // namespace

std::shared_ptr<const CampaignObjects> read_campaign_objects(const Assets& assets, Warnings& warnings) {
    using enum ObjectFile;
    return read_campaign_kinds(assets, {units, items, destructibles, doodads}, warnings);
}

std::optional<ObjectDefinition> find_campaign_type(const Assets& assets, ObjectFile kind, FourCC id) {
    Warnings ignored;
    const auto objects = read_campaign_kinds(assets, {kind}, ignored);
    if (!objects) return {};
    std::optional<ObjectDefinition> type;
    for (const ObjectData& data : objects->files.at(kind)) {
        const auto found = std::ranges::find(data.custom, id, &ObjectDefinition::id);
        if (found == data.custom.end()) continue;
        if (!type) type = {.base = found->base, .id = id};
        type->changes.insert(type->changes.end(), found->changes.begin(), found->changes.end());
    }
    return type;
}

std::vector<FourCC> campaign_type_ids(const Assets& assets) {
    using enum ObjectFile;
    Warnings ignored;
    const auto objects =
        read_campaign_kinds(assets, {units, items, destructibles, doodads, abilities, buffs, upgrades}, ignored);
    std::vector<FourCC> ids;
    if (!objects) return ids;
    for (const auto& [kind, layers] : objects->files) {
        for (const ObjectData& data : layers)
            std::ranges::transform(data.custom, std::back_inserter(ids), &ObjectDefinition::id);
    }
    return ids;
}

} // namespace farsight
