#include "save/script/former_types.h"

#include "world/catalogue.h"
#include "world/map_types.h"

namespace farsight {

std::optional<Document> with_former_types(const Document& map, const ScriptLink& link) {
    Map former{.content = map.map()->content, .script = map.map()->script};
    bool changed = false;
    for (const ObjectFile kind : {ObjectFile::units, ObjectFile::abilities}) {
        for (const std::string& file : object_files_of(kind)) {
            if (link.content.find<ObjectData>(file) == map.part<ObjectData>(file)) continue;
            const Part* part = link.content.part(file);
            former.content.put(part ? *part : Part{.name = file});
            changed = true;
        }
    }
    if (!changed || !map.catalogue) return {};
    Document document;
    document.catalogue = std::make_shared<Catalogue>(*map.catalogue, former.content);
    document.body = std::move(former);
    return document;
}

} // namespace farsight
