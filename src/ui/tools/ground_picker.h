#pragma once

#include <map>

#include "core/bytes.h"
#include "ui/kit/widgets.h"

namespace farsight::ui {

class Workspace;

// Rows of swatches for choosing among a map's kinds of ground or cliff.
class GroundPicker {
public:
    void grounds(Workspace& workspace, int& index);
    void cliffs(Workspace& workspace, int& index);
    void swatches(Workspace& workspace, std::span<const FourCC> ids, bool of_cliffs, int& index);

private:
    std::map<FourCC, Picture> pictures_;
};

} // namespace farsight::ui
