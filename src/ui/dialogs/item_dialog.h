#pragma once

#include <functional>
#include <string>

#include "core/bytes.h"

namespace farsight {
struct Document;
}

namespace farsight::ui {

class Workspace;

// Also for the ids that stand for a random item, such as YiI3.
std::string item_name(const Document& map, FourCC type);
enum class ItemClick { none, choose, remove };
// A row with an item's name, or an empty one for none, and a button that takes the item away.
ItemClick item_row(const std::string& label, const std::string& name);
// Lets the user search the item types. With `random_too`, any item of a class and a level can be chosen as well.
void choose_item(Workspace& workspace, bool random_too, std::function<void(FourCC)> chosen);

} // namespace farsight::ui
