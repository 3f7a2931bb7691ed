#pragma once

#include <string>

#include "ui/kit/widgets.h"

namespace farsight::ui {

class Workspace;

struct ImportPreview {
    Picture picture;     // empty unless the file is a model or a texture that can be read
    std::string caption; // what it is, or why it cannot be read
};

ImportPreview preview_of_import(Workspace& workspace, const std::string& name);

} // namespace farsight::ui
