#pragma once

#include <functional>
#include <optional>
#include <string>

#include "formats/mdx.h"

// Changes to a model as it is loaded, after which it is drawn like any other.
namespace farsight {

// The first sequence whose name starts with "Death", or none.
int death_of(const mdx::Model& model);

// Makes every sequence show the last moment of this one, without its particles and ribbons.
void hold_at_end(mdx::Model& model, int sequence);

// Merges in the models that its attachment points name, if they show while `sequence` plays. Each follows its node
// and loops its own first sequence. Their own attachments are left out, as is any that would pass mdx::max_records.
void attach_models(mdx::Model& model, int sequence,
                   const std::function<std::optional<mdx::Model>(const std::string& path)>& load);

} // namespace farsight
