#include "world/campaign_objects.h"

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

} // namespace

std::shared_ptr<const CampaignObjects> read_campaign_objects(const Assets& assets, Warnings& warnings) {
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
    using enum ObjectFile;
    for (const ObjectFile file : {units, items, destructibles, doodads}) {
        std::vector<ObjectData>& layers = objects->files[file];
        for (const char* stem : {"war3campaign", "war3campaignSkin"}) {
            with_file(fmt::format("{}{}", stem, extension_of(file)), [&](ByteView bytes, Warnings& damage) {
                resolve_texts(layers.emplace_back(read_object_data(bytes, file, damage)), strings);
            });
        }
    }
    return objects;
}

} // namespace farsight
